"""Large lettering. A pixel is one cell wide and half a cell tall."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.fonts import LARGE, SMALL


class Lettering(NamedTuple):
    heavy: bool
    scale: int


_BLOCKS = {(".", "."): " ", (".", "#"): "▄", ("#", "."): "▀", ("#", "#"): "█"}
SMALLEST = Lettering(False, 1)
_LARGEST_FIRST = [
    Lettering(True, 4),
    Lettering(True, 3),
    Lettering(True, 2),
    Lettering(False, 2),
    Lettering(True, 1),
    SMALLEST,
]


@lru_cache(maxsize=512)
def picture(text: str, lettering: Lettering) -> tuple[str, ...]:
    """The text as rows of block characters."""
    font, scale = LARGE if lettering.heavy else SMALL, lettering.scale
    gap = scale if len(text) < 3 else (scale + 1) // 2
    rows = [""] * len(font[text[0]])
    for before, char in zip(" " + text, text, strict=False):
        space = "." * gap if rows[0] and before + char != "-1" else ""  # a minus tucks under the flag of a 1
        widened = ("".join(dot * scale for dot in part) for part in font[char])
        rows = [row + space + part for row, part in zip(rows, widened, strict=True)]
    dots = [row for row in rows for _ in range(scale)]
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue="." * len(dots[0]))
    return tuple("".join(map(_BLOCKS.__getitem__, zip(top, bottom, strict=True))) for top, bottom in pairs)


def largest(texts: Iterable[str], room: Size, canvas: Canvas) -> Lettering | None:
    """The largest lettering in which each text fits. Without half blocks there are no odd scales."""
    texts = list(texts)
    if not all(text and set(text) <= LARGE.keys() for text in texts):
        return None
    for lettering in _LARGEST_FIRST:
        font, scale = LARGE if lettering.heavy else SMALL, lettering.scale
        if len(font["0"]) * scale > 2 * room.height or (scale % 2 and not canvas.look.half_blocks):
            continue  # skip it before rendering, which would delay the first frame
        pictures = (picture(text, lettering) for text in texts)
        if all(len(rows) <= room.height and len(rows[0]) <= room.width for rows in pictures):
            return lettering
    return None


def draw_pixels(canvas: Canvas, area: Region, text: str, lettering: Lettering, ink: str) -> None:
    rows = picture(text, lettering)
    left = area.x + (area.width - len(rows[0])) // 2
    for y, row in enumerate(rows, area.y + (area.height - len(rows) + 1) // 2):
        canvas.text(left, y, row, ink)


def draw_large(canvas: Canvas, area: Region, text: str, ink: str, like: Iterable[str] = ()) -> None:
    """Draw text in the largest lettering that also fits each text in `like`, or else in reverse video."""
    if lettering := largest([text, *like], area.size, canvas):
        draw_pixels(canvas, area, text, lettering, ink)
        return
    middle = area.y + (area.height - 1) // 2
    for y in (middle - 1, middle, middle + 1) if area.height > 2 else (middle,):
        canvas.centre(y, f"  {text if y == middle else ' ' * cell_len(text)}  ", ink, "bold reverse", area)
