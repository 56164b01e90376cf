"""The table's background: its colour, and the effects that are drawn on it."""

from functools import lru_cache
from random import Random

from textual.geometry import Offset, Size

from ono99_tui.frontend.moments import Moment
from ono99_tui.ui.art.canvas import HEAVY, Canvas
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.heat import heat_of

BACKGROUND_MOVES_IN = (Moment.SLAM, Moment.FINALE)

_CONFETTI = ("hold", "reverse", "double", "minus", "gold", "gold")


def background_colour(feed: Feed) -> str:
    """The felt's colour role. It follows the heat, and flashes once for a bust."""
    return "felt-bust" if feed.beat.moment is Moment.FLASH else heat_of(feed).felt


def decorate(canvas: Canvas, feed: Feed, plan: FloorPlan, origin: Offset) -> None:
    """Draw the 99's shock wave and the confetti. The canvas covers the table from `origin` on."""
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
    """Each piece starts above the table, and has fallen off it when the moment ends."""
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
