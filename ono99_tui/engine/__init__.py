"""Implements the rules of the game. It is synchronous, uses only the standard library, and does no I/O.

The four names here are public, and bots may rely on them. The modules are private.
"""

from ono99_tui.engine.cards import Card
from ono99_tui.engine.round import Round
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.view import View

__all__ = ["Card", "Round", "Rules", "View"]
