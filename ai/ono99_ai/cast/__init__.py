"""Twelve opponents with names. `characters` describes them without loading any of them."""
