"""Decides everything that the full screen and line mode have in common, so that they only show it."""
