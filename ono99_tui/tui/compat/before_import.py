"""Holds the workarounds that must be in place before Textual is imported."""

import os
import sys
from types import ModuleType


def tidy_environment() -> None:
    """Remove the environment variables that Textual would misread.

    Textual trusts a stale COLUMNS or LINES over the terminal, and so draws the game at the wrong size. It
    also turns colour off for an empty NO_COLOR, which by convention means the same as an unset one.
    """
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
    """Stands in for every class of Textual's command palette, and says that the palette is closed."""

    @staticmethod
    def is_open(_app: object) -> bool:
        return False


class _StandIn(ModuleType):
    """Stands in for the module `textual.command`, and gives `_Unused` for each name imported from it."""

    def __getattr__(self, name: str) -> type[_Unused]:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unused


def leave_out_the_command_palette() -> None:
    """Keep Textual from importing its command palette, which the game does not use.

    That saves about 5% of the launch, which is at its budget in docs/performance.md. Call this before
    importing `textual.app`, and only in a process that runs nothing but the game.
    """
    sys.modules.setdefault("textual.command", _StandIn("textual.command"))
