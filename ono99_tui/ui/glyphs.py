"""The characters that a terminal's font can be trusted with."""

import os
from enum import StrEnum, auto

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from ono99_tui.text.ascii import to_ascii

_ON_THE_CONSOLE = str.maketrans("╭╮╰╯┏┓┗┛━┃●○▀▄★", "┌┐└┘╔╗╚╝═║•o══*")


class Glyphs(StrEnum):
    ALL = auto()
    CONSOLE = auto()
    """The Linux console, whose fonts have no half blocks, round corners or heavy lines."""
    ASCII = auto()

    @classmethod
    def here(cls, *, ascii_only: bool) -> "Glyphs":
        if ascii_only:
            return cls.ASCII
        return cls.CONSOLE if os.environ.get("TERM", "").startswith("linux") else cls.ALL


class StandIns(LineFilter):
    """One filter on all that the app draws, so that no widget can forget it."""

    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__()
        self._replace = to_ascii if glyphs is Glyphs.ASCII else _for_the_console

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._replace(text), style, control) for text, style, control in segments]


def _for_the_console(text: str) -> str:
    return text.translate(_ON_THE_CONSOLE)
