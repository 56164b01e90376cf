"""A grid of cells to draw on. Text on it is never markup, and wide characters keep their width."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from ono99_tui.text.names import shorten
from ono99_tui.ui.look import Look

ROUND, DOUBLE, HEAVY = "╭╮╰╯─│", "╔╗╚╝═║", "┏┓┗┛━┃"

Pen = tuple[str, str, str]
"""The roles of ink and ground in the palette, and attributes such as "bold"."""


class Canvas:
    def __init__(self, width: int, height: int, ground: str, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.area = Region(0, 0, width, height)
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        blank: tuple[str, Pen] = (" ", ("ink", ground, ""))
        self._rows = [[blank] * width for _ in range(height)]

    def text(self, x: int, y: int, text: str, ink: str = "ink", look: str = "", on: str | None = None) -> int:
        """Write on whatever ground is there, and return the column after the text."""
        cells = _cells(text)
        if 0 <= y < self.height:
            row, start = self._rows[y], max(x, 0)
            shown = zip(cells[start - x :], row[start : start + len(cells)], strict=False)
            written = [(cell, (ink, on or pen[1], look)) for cell, (_, pen) in shown]
            if "█" in text or "▀" in text:
                written = [_as_background(*each) for each in written]
            row[start : start + len(written)] = written
        return x + len(cells)

    def centre(
        self, y: int, text: str, ink: str = "ink", look: str = "", within: Region | None = None
    ) -> None:
        left, _, width, _ = within or self.area
        text = shorten(text, width)
        self.text(left + (width - cell_len(text)) // 2, y, text, ink, look)

    def right(self, end: int, y: int, text: str, ink: str = "ink", look: str = "") -> int:
        """Write text that ends before column `end`, and return its first column."""
        self.text(end - cell_len(text), y, text, ink, look)
        return end - cell_len(text)

    def badge(self, x: int, y: int, text: str, colour: str, ink: str = "ground") -> int:
        """Text on a block of colour. It is reverse video, so it stands out without colour too."""
        return self.text(x, y, text, colour, "bold reverse", on=ink)

    def paragraph(self, text: str, ink: str = "ink", look: str = "") -> None:
        """Centred, and wrapped over the canvas's rows."""
        lines = wrap(text, self.width)
        lines[self.height - 1 :] = [" ".join(lines[self.height - 1 :])]
        for y, line in enumerate(lines):
            self.centre(y, line, ink, look)

    def fill(self, area: Region, ground: str) -> None:
        area = area.intersection(self.area)
        blanks = [(" ", ("ink", ground, ""))] * area.width
        for y in area.line_range:
            self._rows[y][area.x : area.right] = blanks

    def box(self, area: Region, ink: str, lines: str = ROUND, look: str = "") -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(lines)
        middle = across * (area.width - 2)
        self.text(area.x, area.y, top_left + middle + top_right, ink, look)
        self.text(area.x, area.bottom - 1, bottom_left + middle + bottom_right, ink, look)
        for y in range(max(area.y + 1, 0), min(area.bottom - 1, self.height)):
            self.text(area.x, y, down, ink, look)
            self.text(area.right - 1, y, down, ink, look)

    def hotspot(self, area: Region, action: Callable[[], object]) -> None:
        self.hotspots.append((area, action))

    def strips(self) -> list[Strip]:
        return [Strip(_segments(row, self.look), self.width) for row in self._rows]


def _as_background(cell: str, pen: Pen) -> tuple[str, Pen]:
    """Fonts leave seams between block characters, and a cell's background leaves none."""
    hollow = {"█": " ", "▀": "▄"}.get(cell)
    return (hollow, (pen[0], pen[1], "reverse")) if hollow else (cell, pen)


def wrap(text: str, width: int) -> list[str]:
    """Like `textwrap.wrap`, but by cells, so that wide characters fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += " " + word
        else:
            lines += chop_cells(word, max(width, 2))
    return lines


@lru_cache(maxsize=512)
def _cells(text: str) -> str | list[str]:
    """One item for each cell: a wide character is followed by an empty one."""
    if text.isascii() or all(char < "\u0300" or "\u2010" <= char <= "\u25cf" for char in set(text)):
        return text
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            cells += [text[start:end]] + [""] * (width - 1)
    return cells


def _segments(row: Iterable[tuple[str, Pen]], look: Look) -> list[Segment]:
    return [
        Segment("".join(map(itemgetter(0), run)), _style(pen, look))
        for pen, run in groupby(row, key=itemgetter(1))
    ]


@cache
def _style(pen: Pen, look: Look) -> Style:
    ink, ground, attributes = pen
    return Style.parse(f"{attributes} {look.colours[ink]} on {look.colours[ground]}")
