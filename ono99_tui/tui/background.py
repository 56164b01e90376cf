"""Draws the table's background, which grows hotter as the total nears the limit, and the effects on it."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ono99_tui.app.moments import Moment
from ono99_tui.engine.rules import TWISTS
from ono99_tui.text.narrator import Danger, danger
from ono99_tui.tui.canvas import HEAVY, Canvas
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.floor_plan import FloorPlan

_LEAST_FELT = Size(80, 23)
"""A felt that is smaller than this has no glow, because the glow would reach the total."""


class Heat(NamedTuple):
    """A `Heat` holds the colour roles of the felt, its lines and its glow at one level of danger."""

    felt: str
    lines: str = "line"
    glow: tuple[str, ...] = ()
    """The colours go from the edge of the felt inwards. A table that does not glow has none."""


_HOTTEST = Heat("felt-brink", "ember", ("glow-5", "glow-4", "glow-3", "glow-2", "glow-1"))
_TWISTED_FELTS = ("felt-plum", "felt-sea", "felt-moss")
_HEATS = {
    Danger.FAR: Heat("felt"),
    Danger.NEAR: Heat("felt-wary"),
    Danger.CLOSE: Heat("felt-risky", "ember", ("glow-3", "glow-2", "glow-1")),
}


def heat_of(feed: Feed) -> Heat:
    """Return the colours for the current danger. Far from the limit, a twist sets the felt's colour."""
    scene = feed.settled_scene
    level = Danger.FAR if scene.winner is not None else danger(scene.total, scene.rules.limit)
    if level is Danger.FAR and (twist := scene.rules.twist):
        return Heat(_TWISTED_FELTS[list(TWISTS).index(twist) % len(_TWISTED_FELTS)])
    return _HEATS.get(level, _HOTTEST)


def draw_glow(canvas: Canvas, feed: Feed, felt: Size, origin: Offset) -> None:
    """Colour the edges of a hot table, on a canvas whose top left corner is at `origin` on the table."""
    if (glow := _glow_of(feed, felt)) and _can_glow(canvas):
        for piece, colour in _pieces_in(canvas.area.translate(origin), felt, glow):
            canvas.fill(piece, colour)


def draw_shading(canvas: Canvas, feed: Feed) -> None:
    """Shade the edges of a hot table with characters, if the palette lacks the colours to glow.

    The canvas must cover the whole felt.
    """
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
    """Return whether the palette has a glow colour that differs from the felt's."""
    return canvas.look.colours[_HOTTEST.glow[0]] != canvas.look.colours[_HOTTEST.felt]


@lru_cache(maxsize=32)
def _pieces_in(area: Region, felt: Size, glow: tuple[str, ...]) -> list[tuple[Region, str]]:
    """Return the pieces of the glow that lie in the area, relative to it, each with its colour."""
    return [
        (piece.intersection(area).translate(-area.offset), colour)
        for colour, ring in zip(glow, _rings(felt), strict=False)
        for piece in ring
        if piece.overlaps(area)
    ]


@lru_cache(maxsize=1)
def _rings(felt: Size) -> list[list[Region]]:
    """Return rings with round corners, from the edge inwards. Each is a list of pieces one row high."""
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


BACKGROUND_MOVES_IN = (Moment.SLAM, Moment.FINALE)
"""These are the moments in which the background changes with every frame."""

_CONFETTI = ("hold", "reverse", "double", "minus", "gold", "gold")


def background_colour(feed: Feed) -> str:
    """Return the felt's colour role. It follows the heat, and flashes once for a bust."""
    return "felt-bust" if feed.beat.moment is Moment.FLASH else heat_of(feed).felt


def decorate(canvas: Canvas, feed: Feed, plan: FloorPlan, origin: Offset) -> None:
    """Draw the 99's shock wave and the confetti, on a canvas that starts at `origin` on the table."""
    if (spread := feed.during(Moment.SLAM)) is not None:
        card = (plan.discards or plan.total_area).translate(-origin)
        for reach in (1 + round(spread * plan.felt.height / 3), 1 + round(spread * plan.felt.height / 6)):
            canvas.box(card.grow((reach, 2 * reach, reach, 2 * reach)), "ninety-nine", HEAVY)
    if (fallen := feed.during(Moment.FINALE)) is not None and feed.narrator.cheers(feed.scene):
        for x, start, speed, glyph, colour in _confetti(plan.felt.size):
            drift = round(2 * ((start + fallen * speed * 3) % 1))
            y = int((start - 1 + fallen * speed) * plan.felt.height)
            canvas.text(x + drift - origin.x, y - origin.y, glyph, colour, "bold")


@lru_cache(maxsize=1)
def _confetti(felt: Size) -> list[tuple[int, float, float, str, str]]:
    """Return the column, start, speed, character and colour of each piece of confetti.

    Each piece starts above the table, and has fallen off it when the moment ends.
    """
    scatter = Random(99)
    return [
        (
            scatter.randrange(felt.width),
            scatter.uniform(-1, 1),
            scatter.uniform(3, 4),
            scatter.choice("●*+•"),
            scatter.choice(_CONFETTI),
        )
        for _ in range(int(felt.area**0.75))
    ]
