"""A played card on its way to the pile."""

from textual.geometry import Offset, Region
from textual.reactive import var

from ono99_tui.engine import Card
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

FLIGHT_SECONDS = 0.22


class FlyingCard(CanvasWidget):
    flight = var(1.0)
    _card: Card | None = None
    _start = Offset()
    _pile = Region()

    def throw(self, card: Card, source: Region, pile: Region, tempo: float) -> None:
        self._card, self._pile = card, pile
        self._start = Offset(
            source.x + (source.width - pile.width) // 2, source.y + (source.height - pile.height) // 2
        )
        self.start_progress("flight", FLIGHT_SECONDS * tempo)
        self.refresh()

    def watch_flight(self, flight: float) -> None:
        self.display = flight < 1
        if self.display:
            eased = 1 - (1 - flight) ** 2
            self.place(Region(*self._start.blend(self._pile.offset, eased), *self._pile.size))

    def draw(self, canvas: Canvas) -> None:
        draw_card(canvas, canvas.area, self._card)
