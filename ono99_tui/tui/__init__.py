"""Holds the full screen, a Textual app that follows a link, paces its events and draws them."""
