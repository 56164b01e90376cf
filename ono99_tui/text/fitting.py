"""Fits text into a number of terminal cells."""

import re

from rich.cells import cell_len, chop_cells, set_cell_size


def shorten(text: str, width: int) -> str:
    """Return the text in at most `width` cells, with an ellipsis if it was cut."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def first_clauses(text: str, room: int) -> str:
    """Return as much of the text as fits in `room` cells, cut between clauses if possible."""
    starts = [
        text,
        *(text[: cut.start()] + "…" * (cut[0] == ", ") for cut in re.finditer(r", | · |(?<=[.?]) ", text)),
    ]
    return max((each for each in starts if cell_len(each) <= room), key=len, default=shorten(text, room))


def wrap(text: str, width: int) -> list[str]:
    """Wrap text like `textwrap.wrap`, but measure it in cells, so that wide characters fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, max(width, 2))
    return lines
