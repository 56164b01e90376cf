"""Reduces any text to ASCII, for terminals that can show nothing else."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len, split_graphemes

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
        "▂": "_",
        "▒": ":",
        "←‹": "<",
        "↑": "^",
        "↓": "v",
        "×": "x",
        "•★": "*",
    }.items()
    for char in chars
}


@lru_cache(maxsize=1024)
def to_ascii(text: str) -> str:
    """Return the nearest ASCII text that takes up the same number of cells."""
    if text.isascii():
        return text
    text = re.sub(r"→(?= [-?\d])", "=", text)  # "> 99" would read as "over 99"
    return "".join(_stand_in(text[start:end]) for start, end, _ in split_graphemes(text)[0])


def _stand_in(letter: str) -> str:
    width = cell_len(letter)
    bare = _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return bare[:width].ljust(width, "?")
