"""Provides a grid of cells to draw on. Text on it is never markup, and wide characters keep their width."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from ono99_tui.text.fitting import shorten, wrap
from ono99_tui.tui.palette import Look

ROUND, DOUBLE, HEAVY = "╭╮╰╯─│", "╔╗╚╝═║", "┏┓┗┛━┃"
"""Each of these border styles has the four corners, then the horizontal and the vertical line."""

_Stroke = tuple[int, str, str, str, str | None]
"""A stroke has a column, a text, an ink, attributes such as "bold", and a background or `None`."""
_HOLLOW = {"█": " ", "▀": "▄"}
"""These blocks are drawn as their inverse in reverse video, because fonts leave gaps between blocks."""


class Canvas:
    """A `Canvas` records the drawing calls for each row, and renders them later.

    That lets identical rows come from a cache.

    Colours are roles in the palette: `ink` is the foreground, and `ground` or `on` is the background. The
    `attributes` are words such as "bold".
    """

    def __init__(self, width: int, height: int, ground: str, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.area = Region(0, 0, width, height)
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        self._ground = ground
        self._rows: list[list[_Stroke]] = [[] for _ in range(height)]

    def text(
        self, x: int, y: int, text: str, ink: str = "ink", attributes: str = "", on: str | None = None
    ) -> int:
        """Write text, and return the column after it. The background is kept unless `on` is given."""
        if 0 <= y < self.height:
            self._rows[y].append((x, text, ink, attributes, on))
        return x + len(_cells(text, attributes)[0])

    def centre(
        self, y: int, text: str, ink: str = "ink", attributes: str = "", within: Region | None = None
    ) -> None:
        """Write text centred in `within` or else in the canvas, and shorten it if it does not fit."""
        left, _, width, _ = within or self.area
        text = shorten(text, width)
        self.text(left + (width - cell_len(text)) // 2, y, text, ink, attributes)

    def right(self, end: int, y: int, text: str, ink: str = "ink", attributes: str = "") -> int:
        """Write text that ends before column `end`, and return its first column."""
        self.text(end - cell_len(text), y, text, ink, attributes)
        return end - cell_len(text)

    def badge(self, x: int, y: int, text: str, colour: str, ink: str = "ground") -> int:
        """Write text on a block of colour, and return the column after it.

        It uses reverse video, so that it stands out without colour too.
        """
        return self.text(x, y, text, colour, "bold reverse", on=ink)

    def paragraph(self, text: str, ink: str = "ink", attributes: str = "") -> None:
        """Write text centred and wrapped over the canvas's rows. Any excess is cut from the last row."""
        lines = wrap(text, self.width)
        lines[self.height - 1 :] = [" ".join(lines[self.height - 1 :])]
        for y, line in enumerate(lines):
            self.centre(y, line, ink, attributes)

    def fill(self, area: Region, ground: str) -> None:
        for y in area.intersection(self.area).line_range:
            self._rows[y].append((area.x, " " * area.width, "ink", "", ground))

    def box(self, area: Region, ink: str, lines: str = ROUND, attributes: str = "") -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(lines)
        middle = across * (area.width - 2)
        self.text(area.x, area.y, top_left + middle + top_right, ink, attributes)
        self.text(area.x, area.bottom - 1, bottom_left + middle + bottom_right, ink, attributes)
        for y in range(max(area.y + 1, 0), min(area.bottom - 1, self.height)):
            self.text(area.x, y, down, ink, attributes)
            self.text(area.right - 1, y, down, ink, attributes)

    def hotspot(self, area: Region, action: Callable[[], object]) -> None:
        """Have a click in this area call `action`. Where hotspots overlap, the first one wins."""
        self.hotspots.append((area, action))

    def strip(self, y: int) -> Strip:
        """Render row `y` for Textual."""
        strokes = tuple(self._rows[y]) if y < self.height else ()
        return Strip(_painted(strokes, self.width, self._ground, self.look), self.width)


@lru_cache(maxsize=256)
def _cells(text: str, attributes: str) -> tuple[list[str], list[str]]:
    """Return each cell's character and attributes. A wide character is followed by an empty cell."""
    cells = list(text)
    if not text.isascii() and not all(char < "\u0300" or "\u2010" <= char <= "\u25cf" for char in set(text)):
        graphemes, _width = split_graphemes(text)
        cells = ["" if half else text[start:end] for start, end, width in graphemes for half in range(width)]
    return [_HOLLOW.get(cell, cell) for cell in cells], [
        "reverse" if cell in _HOLLOW else attributes for cell in cells
    ]


@lru_cache(maxsize=128)
def _painted(strokes: tuple[_Stroke, ...], width: int, ground: str, look: Look) -> list[Segment]:
    """Render one row by applying its strokes in order.

    A `Strip` is not cached, as it holds on to too much.
    """
    chars, inks, attributes, grounds = ([each] * width for each in (" ", "ink", "", ground))
    for x, text, ink, wanted, on in strokes:
        cells, styles = _cells(text, wanted)
        start, end = max(x, 0), min(x + len(cells), width)
        if start < end:
            chars[start:end], attributes[start:end] = cells[start - x : end - x], styles[start - x : end - x]
            inks[start:end] = [ink] * (end - start)
            if on:
                grounds[start:end] = [on] * (end - start)
    segments, start = [], 0
    for pen, run in groupby(zip(inks, attributes, grounds, strict=True)):
        end = start + len(list(run))
        segments.append(Segment("".join(chars[start:end]), _style(*pen, look)))
        start = end
    return segments


@cache
def _style(ink: str, attributes: str, ground: str, look: Look) -> Style:
    return Style.parse(f"{attributes} {look.colours[ink]} on {look.colours[ground]}")
