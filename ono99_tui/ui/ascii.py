"""ASCII mode: one filter on all that the app draws, so no widget can forget it."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    char: stand_in
    for chars, stand_in in {
        "╭╮╰╯┏┓┗┛├┤┬┴┼": "+",
        "╔╗╚╝║█▀▄": "#",
        "─–": "-",
        "━═": "=",
        "│┃": "|",
        "●": "@",
        "○": "o",
        "░·…": ".",
        "→›": ">",
        "←‹": "<",
        "↑": "^",
        "↓": "v",
        "×": "x",
        "•": "*",
    }.items()
    for char in chars
}


@lru_cache(maxsize=1024)
def to_ascii(text: str) -> str:
    """The nearest ASCII that takes up the same cells."""
    if text.isascii():
        return text
    return "".join(_stand_in(text[start:end]) for start, end, _ in split_graphemes(text)[0])


def _stand_in(letter: str) -> str:
    width = cell_len(letter)
    bare = _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return bare[:width].ljust(width, "?")


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
