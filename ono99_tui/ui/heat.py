"""How hot the table looks. Near the limit the felt darkens to an ember, and its edges glow."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ono99_tui.engine.twists import TWISTS
from ono99_tui.frontend.moments import Moment
from ono99_tui.text.narrator import Danger, danger
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.feed import Feed

_LEAST_FELT = Size(80, 23)
"""On a smaller felt the total would lie in the glow."""


class Heat(NamedTuple):
    """Colour roles."""

    felt: str
    lines: str = "line"
    glow: tuple[str, ...] = ()
    """From the very edge inwards."""


_HOTTEST = Heat("felt-brink", "ember", ("glow-5", "glow-4", "glow-3", "glow-2", "glow-1"))
_TWISTED_FELTS = ("felt-plum", "felt-sea", "felt-moss")
_HEATS = {
    Danger.FAR: Heat("felt"),
    Danger.NEAR: Heat("felt-wary"),
    Danger.CLOSE: Heat("felt-risky", "ember", ("glow-3", "glow-2", "glow-1")),
}


def heat_of(feed: Feed) -> Heat:
    scene = feed.settled_scene
    level = Danger.FAR if scene.winner is not None else danger(scene.total, scene.rules.limit)
    if level is Danger.FAR and (twist := scene.rules.twist):
        return Heat(_TWISTED_FELTS[list(TWISTS).index(twist) % len(_TWISTED_FELTS)])
    return _HEATS.get(level, _HOTTEST)


def draw_glow(canvas: Canvas, feed: Feed, felt: Size, origin: Offset) -> None:
    """Colour the background. The canvas covers the table from `origin` on."""
    if (glow := _glow_of(feed, felt)) and _can_glow(canvas):
        for piece, colour in _pieces_in(canvas.area.translate(origin), felt, glow):
            canvas.fill(piece, colour)


def draw_shading(canvas: Canvas, feed: Feed) -> None:
    """For a palette that lacks the colours to glow, shade the edges of a canvas that is the whole felt."""
    if (glow := _glow_of(feed, canvas.area.size)) and not _can_glow(canvas):
        for shade, ring in zip(
            "▒▒░░" if glow == _HOTTEST.glow else "░░", _rings(canvas.area.size), strict=False
        ):
            for piece in ring:
                canvas.text(*piece.offset, shade * piece.width, "ember")


def _glow_of(feed: Feed, felt: Size) -> tuple[str, ...]:
    fits = felt.width >= _LEAST_FELT.width and felt.height >= _LEAST_FELT.height
    return heat_of(feed).glow if fits and feed.beat.moment is not Moment.FLASH else ()


def _can_glow(canvas: Canvas) -> bool:
    return canvas.look.colours[_HOTTEST.glow[0]] != canvas.look.colours[_HOTTEST.felt]


@lru_cache(maxsize=32)
def _pieces_in(area: Region, felt: Size, glow: tuple[str, ...]) -> list[tuple[Region, str]]:
    return [
        (piece.intersection(area).translate(-area.offset), colour)
        for colour, ring in zip(glow, _rings(felt), strict=False)
        for piece in ring
        if piece.overlaps(area)
    ]


@lru_cache(maxsize=1)
def _rings(felt: Size) -> list[list[Region]]:
    """Rings with round corners, from the edge inwards. Each is a list of pieces that are one row high."""
    rings: list[list[Region]] = [[] for _ in _HOTTEST.glow]
    half = felt.width / 2
    for y in range(felt.height):
        up, start = abs(2 * (y + 0.5) / felt.height - 1), 0
        for ring, pieces in enumerate(rings):
            reach = 1.05 - 0.07 * ring
            end = round(half * (1 - max(0, reach**4 - up**4) ** 0.25))
            if end > start:
                pieces += [Region(x, y, end - start, 1) for x in (start, felt.width - end)]
                start = end
    return rings
