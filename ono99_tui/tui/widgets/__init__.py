"""Holds the core's widgets, which draw what they are told and report what the player does."""
