"""Textual imports its command palette, and a tree, a menu and more for it, even if the app has no palette.
That is a tenth of the time to the first frame.
"""

import sys
from types import ModuleType


class _Unused:
    @staticmethod
    def is_open(_app: object) -> bool:
        return False


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> type[_Unused]:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unused


def leave_out_the_palette() -> None:
    """Call this before importing `textual.app`, and only in a process that runs nothing but the game."""
    sys.modules.setdefault("textual.command", _StandIn("textual.command"))
