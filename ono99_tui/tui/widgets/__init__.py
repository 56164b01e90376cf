"""Widgets draw what they are told, and post messages."""
