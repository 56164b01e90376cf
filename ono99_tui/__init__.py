"""This package is the card game O'NO 99, played in the terminal."""

__version__ = "1.3.0"
