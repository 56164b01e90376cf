"""What the game knows of the characters."""

from ono99_ai.cast.characters import CHARACTERS, Character

__all__ = ["CHARACTERS", "Character"]
