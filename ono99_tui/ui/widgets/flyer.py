"""Whatever is in the air: a card on its way to or from a pile, a Double Play, or a lost token."""

import math
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ono99_tui.engine import Card, events
from ono99_tui.engine.turn import Turn
from ono99_tui.frontend.moments import Moment
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.floor_plan import NOWHERE
from ono99_tui.ui.widgets.feed_widget import FeedWidget

_SMALL_CARD, _TOKEN = Size(5, 3), Size(3, 1)


class Trip(NamedTuple):
    size: Size
    start: Region
    end: Region
    card: Card | None = None
    lob: int = 0
    """How many rows it rises on the way."""


class Flyer(FeedWidget):
    glows = False
    _trip: Trip | None = None

    def hear(self, beat: Beat) -> None:
        trip = self.trip_in(beat) if self.is_mounted else None
        if trip != self._trip:
            self._trip = trip
            self.refresh()
        area = self._position(trip, self.feed.progress) if trip else NOWHERE
        if area != self.area:
            self.move_to(area)

    def draw(self, canvas: Canvas) -> None:
        if self._trip and self._trip.size == _TOKEN:
            canvas.badge(0, 0, " ● ", "gold")
        elif self._trip:
            draw_card(canvas, canvas.area, self._trip.card)

    def trip_in(self, beat: Beat) -> Trip | None:
        plan = self.plan
        discards = plan.discards or plan.total_area
        size = plan.discards.size if plan.discards else Size(9, 3)
        match beat.moment, beat.event:
            case Moment.FLIGHT, events.Played(seat, slot, card):
                lob = plan.felt.height // 5 if card is Card.NINETY_NINE else 0
                return Trip(size, self.card_place(seat, slot), discards, card, lob)
            case Moment.DRAW, events.Drew(seat, slot):
                size = size if self._has_the_hand(seat) else _SMALL_CARD
                return Trip(size, plan.draws or plan.total_area, self.card_place(seat, slot))
            case Moment.DOUBLING, Turn(seat):
                return Trip(_SMALL_CARD, discards, self._seat(seat), Card.DOUBLE, lob=1)
            case Moment.TOKEN, events.TokenLost(seat):
                return Trip(_TOKEN, self._seat(seat), plan.total_area, lob=plan.felt.height // 6)
        return None

    def _position(self, trip: Trip, progress: float) -> Region:
        # A 99 hangs in the air and then drops. Anything else is off at once, and slows down.
        along = progress**2 if trip.card is Card.NINETY_NINE else 1 - (1 - progress) ** 2
        (x, y), (end_x, end_y) = trip.start.center, trip.end.center
        x += (end_x - x) * along - trip.size.width / 2
        y += (end_y - y) * along - trip.size.height / 2 - trip.lob * math.sin(math.pi * progress)
        return Region(*Offset(round(x), round(y)), *trip.size).translate_inside(self.plan.felt)

    def card_place(self, seat: int, slot: int) -> Region:
        return self.plan.card(slot) if self._has_the_hand(seat) else self._seat(seat)

    def _has_the_hand(self, seat: int) -> bool:
        return seat == self.feed.holder and bool(self.plan.hand)

    def _seat(self, seat: int) -> Region:
        return self.plan.seats[self.feed.place_of(seat)]
