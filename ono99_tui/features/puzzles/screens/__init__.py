"""Puzzles in the full screen."""
