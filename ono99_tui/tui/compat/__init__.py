"""Holds the workarounds for Textual, and every use of a private name of Textual or Rich.

The tests in tests/tui/test_compat.py fail once Textual no longer needs a workaround.
"""
