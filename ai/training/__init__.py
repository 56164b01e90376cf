"""Trains the expert by self-play. This package is not shipped. docs/bots.md describes the method."""
