"""Holds the workarounds that must be in place before Textual is imported.

It trusts a stale COLUMNS or LINES over the terminal, and so draws the game at the wrong size. It also turns
colour off for an empty NO_COLOR, which by convention means the same as none.

That saves about 5% of the launch, which is at its budget in docs/performance.md.
"""

import os
import sys
from types import ModuleType


def tidy_environment() -> None:
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]
    try:
        knows_its_size = all(os.get_terminal_size(1))
    except OSError:
        knows_its_size = False
    if knows_its_size:
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)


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
