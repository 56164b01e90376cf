"""The game itself: standard library only, synchronous, no I/O.

The three names here are the public ones, which bots may rely on. The modules are private.
"""

from ono99_tui.engine.cards import Card
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.view import View

__all__ = ["Card", "Rules", "View"]
