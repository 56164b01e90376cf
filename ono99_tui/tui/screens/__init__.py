"""Holds the core's screens and dialogs.

Each is imported when it first opens, so that the first frame comes sooner.
"""
