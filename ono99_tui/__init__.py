"""O'NO 99 in the terminal."""

__version__ = "1.2.0"
