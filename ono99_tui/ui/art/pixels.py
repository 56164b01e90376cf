"""Large lettering, from two pixel fonts. A pixel is one cell wide and half a cell tall."""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.ui.art.canvas import Canvas

PAUSE, TURN_ABOUT, CUP = "|", "↔", "Y"


def _font(characters: str, picture: str) -> dict[str, tuple[str, ...]]:
    glyphs = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    return dict(zip(characters, glyphs, strict=True))


_FONTS = {
    "small": _font(
        "0123456789-×ON" + PAUSE + TURN_ABOUT,
        """
        ### .# ### ### #.# ### ### ### ### ### .. ... #### #..# ##.## ..#...#..
        #.# ## ..# ..# #.# #.. #.. ..# #.# #.# .. #.# #..# ##.# ##.## .#.....#.
        #.# .# ### ### ### ### ### ..# ### ### ## .#. #..# #.## ##.## #########
        #.# .# #.. ..# ..# ..# #.# ..# #.# ..# .. #.# #..# #..# ##.## .#.....#.
        ### .# ### ### ..# ### ### ..# ### ### .. ... #### #..# ##.## ..#...#..
        """,
    ),
    "large": _font(
        "0123456789",
        """
        .###. .## .###. ####. ##.## ##### .###. ##### .###. .###.
        ##.## ### ##.## ...## ##.## ##... ##... ...## ##.## ##.##
        ##.## .## ...## ...## ##.## ####. ##... ...## ##.## ##.##
        ##.## .## ..##. .###. ##### ...## ####. ..##. .###. .####
        ##.## .## .##.. ...## ...## ...## ##.## ..##. ##.## ...##
        ##.## .## ##... ...## ...## ##.## ##.## .##.. ##.## ...##
        .###. .## ##### ####. ...## .###. .###. .##.. .###. .###.
        """,
    )
    | _font(
        "-×ON" + PAUSE + TURN_ABOUT + CUP,
        """
        ... ..... .####. ##..## ###..### ...#.....#... ###########
        ... ..... ##..## ###.## ###..### ..##.....##.. #.#######.#
        ... ##.## ##..## ###### ###..### .##.......##. .#########.
        ### .###. ##..## ##.### ###..### ############# ...#####...
        ... .###. ##..## ##..## ###..### .##.......##. .....#.....
        ... ##.## ##..## ##..## ###..### ..##.....##.. ....###....
        ... ..... .####. ##..## ###..### ...#.....#... ..#######..
        """,
    ),
}


class Lettering(NamedTuple):
    font: str
    scale: int


_LARGEST_FIRST = [
    Lettering("large", 4),
    Lettering("large", 3),
    Lettering("large", 2),
    Lettering("small", 2),
    Lettering("large", 1),
    Lettering("small", 1),
]


@cache
def picture(text: str, lettering: Lettering) -> tuple[str, ...]:
    """The text as rows of block characters."""
    font, scale = lettering
    rows = [".".join(parts) for parts in zip(*(_FONTS[font][char] for char in text), strict=True)]
    dots = [[dot == "#" for dot in row for _ in range(scale)] for row in rows for _ in range(scale)]
    return tuple(
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(dots[::2], dots[1::2], fillvalue=[False] * len(dots[0]))
    )


def largest(texts: Iterable[str], room: Size, canvas: Canvas) -> Lettering | None:
    """The largest lettering in which each text fits. ASCII has no half blocks, so no odd scales."""
    texts = list(texts)
    for lettering in _LARGEST_FIRST:
        pictures = [picture(text, lettering) for text in texts]
        fits = all(len(rows) <= room.height and len(rows[0]) <= room.width for rows in pictures)
        if fits and (canvas.look.half_blocks or lettering.scale % 2 == 0):
            return lettering
    return None


def draw_pixels(canvas: Canvas, area: Region, text: str, lettering: Lettering, ink: str) -> None:
    rows = picture(text, lettering)
    left = area.x + (area.width - len(rows[0])) // 2
    for y, row in enumerate(rows, area.y + (area.height - len(rows) + 1) // 2):
        canvas.text(left, y, row, ink)
