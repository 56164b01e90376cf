"""Keeps Textual from importing its command palette, which the game does not use.

That saves about 5% of the launch, which is at its budget in docs/performance.md.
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
