"""The cloth, with a rail that shows which way play goes."""

from random import Random

from textual.geometry import Region
from textual.reactive import var

from ono99_tui.engine import Card, events
from ono99_tui.engine.turn import Turn
from ono99_tui.ui.art.canvas import HEAVY, ROUND, Canvas
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.widgets.canvas_widget import FeedWidget

_CONFETTI = ("hold", "reverse", "double", "minus", "ninety-nine", "accent")
_FRAMES = 12


class Felt(FeedWidget):
    rail = Region()
    covered: list[Region] = []
    """What other widgets hide. Arrows go on the stretches of rail between them."""
    moment = var(1.0)
    _glow = "accent"

    def hear(self, beat: Beat) -> None:
        turned = beat.before.turn.direction != self.feed.scene.turn.direction
        match beat.event:
            case events.Played(card=Card.NINETY_NINE):
                self._light_up("wary", 0.9 * beat.tempo)
            case events.Busted():
                self._light_up("danger", 1.0 * beat.tempo)
            case events.Won():
                self._light_up("accent", 1.6 * beat.tempo)
            case Turn() if turned:
                self._light_up("reverse", 0.5 * beat.tempo)
            case _ if turned or beat.event is None:
                self.refresh()

    def _light_up(self, colour: str, seconds: float) -> None:
        self._glow = colour
        self.start_progress("moment", seconds)
        self.refresh()

    def watch_moment(self, before: float, now: float) -> None:
        # The cloth is large, so it is repainted a few times a moment rather than at every frame.
        if int(before * _FRAMES) != int(now * _FRAMES):
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        lit = self.moment < 1
        if lit and self.feed.scene.winner is not None:
            draw_confetti(canvas, canvas.area, self.moment)
        canvas.box(self.rail, self._glow if lit else "line", HEAVY if lit else ROUND)
        x, y, right, bottom = self.rail.corners
        across, down = range(x + 1, right - 1), range(y + 1, bottom - 1)
        sides = (
            [(column, y) for column in across],
            [(right - 1, row) for row in down],
            [(column, bottom - 1) for column in across],
            [(x, row) for row in down],
        )
        arrows = "→↓←↑" if self.feed.scene.turn.direction > 0 else "←↑→↓"
        for side, arrow in zip(sides, arrows, strict=True):
            for column, row in self._middles(side):
                padded = f" {arrow} " if arrow in "→←" else arrow
                canvas.text(column - len(padded) // 2, row, padded, self._glow if lit else "ink", "bold")

    def _middles(self, side: list[tuple[int, int]]) -> list[tuple[int, int]]:
        stretches: list[list[tuple[int, int]]] = [[]]
        for cell in side:
            if any(area.contains(*cell) for area in self.covered):
                stretches.append([])
            else:
                stretches[-1].append(cell)
        return [cells[len(cells) // 2] for cells in stretches if len(cells) >= 3]


def draw_confetti(canvas: Canvas, area: Region, fallen: float = 0) -> None:
    scatter = Random(99)
    for _ in range(int(area.area**0.7)):
        x, y = scatter.random() * area.width, (scatter.random() + fallen * scatter.uniform(0.5, 1.5)) % 1
        canvas.text(
            area.x + int(x), area.y + int(y * area.height), scatter.choice("•*+•"), scatter.choice(_CONFETTI)
        )
