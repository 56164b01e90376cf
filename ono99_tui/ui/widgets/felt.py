"""The felt, with a rail that shows which way play goes."""

from textual.geometry import Offset, Region

from ono99_tui.frontend.moments import Moment
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.background import BACKGROUND_MOVES_IN, background_colour
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.heat import draw_shading, heat_of
from ono99_tui.ui.widgets.feed_widget import FeedWidget

_HEAVY = str.maketrans("╭╮╰╯─│", "┏┓┗┛━┃")
_PULSE_IN = (Moment.COUNT, Moment.DRAW)
"""Each play pushes the pulse along a hot rail. It rests in between: a waiting table paints nothing."""
_PULSE = ("flame",) * 3 + ("spark",) * 3 + ("flame",) * 2 + ("ember",) * 10


class Felt(FeedWidget):
    _shown: object = None

    def hear(self, beat: Beat) -> None:
        # The felt is large, so it is repainted only when it has changed.
        moving = beat.moment in (Moment.REVERSAL, *BACKGROUND_MOVES_IN) or (
            beat.moment in _PULSE_IN and bool(heat_of(self.feed).glow)
        )
        shown = (background_colour(self.feed), self.feed.scene.turn.direction, moving and self.feed.progress)
        if shown != self._shown or moving:
            self._shown = shown if not moving else None
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        draw_shading(canvas, self.feed)
        if not self.plan.rail:
            return
        direction, rail = self.feed.scene.turn.direction, _cells(self.plan.rail)
        if heat_of(self.feed).glow:
            self._draw_hot_rail(canvas, rail[::direction])
        else:
            for cell, line, _arrows in rail:
                canvas.text(*cell, line, "line")
        for stretch in self._stretches(rail):
            cell, _line, arrows = stretch[len(stretch) // 2]
            arrow = arrows[direction < 0]
            padded = f" {arrow} " if arrow in "→←" and len(stretch) > 4 else arrow
            canvas.text(cell.x - len(padded) // 2, cell.y, padded, "ink", "bold")
        if (progress := self.feed.during(Moment.REVERSAL)) is not None:
            self._draw_comet(canvas, rail[::direction], progress)

    def _draw_hot_rail(self, canvas: Canvas, rail: list["_Cell"]) -> None:
        moved = int(self.feed.progress * len(_PULSE)) if self.feed.beat.moment in _PULSE_IN else 0
        for step, (cell, line, _arrows) in enumerate(rail):
            canvas.text(*cell, line.translate(_HEAVY), _PULSE[(step - moved) % len(_PULSE)])

    def _draw_comet(self, canvas: Canvas, rail: list["_Cell"], progress: float) -> None:
        """Draw a highlight that goes once round the rail, the new way, from the seat that reversed."""
        feed = self.feed
        seat = self.plan.seats[feed.place_of(feed.beat.before.turn.seat)]
        centre = Offset(*map(int, seat.center))
        start = min(range(len(rail)), key=lambda index: rail[index][0].get_distance_to(centre))
        head = round(progress * len(rail))
        for step in range(max(0, head - len(rail) // 3), head + 1):
            cell, line, arrows = rail[(start + step) % len(rail)]
            pointed = arrows and (head - step) % 4 == 0
            glyph = arrows[feed.scene.turn.direction < 0] if pointed else line.translate(_HEAVY)
            canvas.text(*cell, glyph, "turning", "bold")

    def _stretches(self, rail: list["_Cell"]) -> list[list["_Cell"]]:
        """The straight pieces that nothing hides."""
        hidden = [*self.plan.seats, self.plan.hand.grow((0, 4, 0, 4)), self.plan.gone]
        stretches: list[list[_Cell]] = [[]]
        for each in rail:
            if not each[2] or any(area.contains(*each[0]) for area in hidden):
                stretches.append([])
            else:
                stretches[-1].append(each)
        return [stretch for stretch in stretches if len(stretch) >= 3]


_Cell = tuple[Offset, str, str]
"""A place on the rail, its line, and its arrows: clockwise and anticlockwise. A corner has none."""


def _cells(rail: Region) -> list[_Cell]:
    """Clockwise from the top left. A rail of one row is a straight line."""
    left, top, right, bottom = rail.x, rail.y, rail.right - 1, rail.bottom - 1
    if top == bottom:
        return [(Offset(x, top), "─", "→←") for x in rail.column_range]
    return [
        (Offset(left, top), "╭", ""),
        *((Offset(x, top), "─", "→←") for x in range(left + 1, right)),
        (Offset(right, top), "╮", ""),
        *((Offset(right, y), "│", "↓↑") for y in range(top + 1, bottom)),
        (Offset(right, bottom), "╯", ""),
        *((Offset(x, bottom), "─", "←→") for x in range(right - 1, left, -1)),
        (Offset(left, bottom), "╰", ""),
        *((Offset(left, y), "│", "↑↓") for y in range(bottom - 1, top, -1)),
    ]
