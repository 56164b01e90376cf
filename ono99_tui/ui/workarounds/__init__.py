"""Each module here works round one fault in Textual. tests/ui/test_workarounds.py says when it can go."""
