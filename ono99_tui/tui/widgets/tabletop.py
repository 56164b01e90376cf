"""Lays out the table's widgets on the felt, and draws the cards that fly between them."""

import math
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.widget import Widget

from ono99_tui.app.choosing import Tone
from ono99_tui.app.moments import Moment
from ono99_tui.engine import Card, events
from ono99_tui.engine.turn import Turn
from ono99_tui.i18n import _
from ono99_tui.tui.art import draw_card
from ono99_tui.tui.background import BACKGROUND_MOVES_IN, background_colour, draw_shading, heat_of
from ono99_tui.tui.canvas import HEAVY, ROUND, Canvas
from ono99_tui.tui.context import app_context
from ono99_tui.tui.feed import Beat, Feed
from ono99_tui.tui.floor_plan import NOWHERE, FloorPlan, floor_plan, spectator_plan
from ono99_tui.tui.widgets.briefing import arrange, briefing_for
from ono99_tui.tui.widgets.captions import GameLog, Gone, Narration, Prompt, TitleBar
from ono99_tui.tui.widgets.feed_widget import FeedWidget
from ono99_tui.tui.widgets.hand import Hand
from ono99_tui.tui.widgets.pile_counter import PileCounter
from ono99_tui.tui.widgets.seat import SeatPanel, TokenDisplay, token_area

_HEAVY = str.maketrans(ROUND, HEAVY)
_PULSE_IN = (Moment.COUNT, Moment.DRAW)
"""These are the moments in which a pulse moves along the rail of a hot table.

It rests between plays, so that a waiting table paints nothing.
"""
_PULSE = ("flame",) * 3 + ("spark",) * 3 + ("flame",) * 2 + ("ember",) * 10


class Felt(FeedWidget):
    """The `Felt` draws the table's background, and the rail whose arrows show the direction of play."""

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
        """Draw a highlight that circles the rail once in the new direction, from the seat that reversed."""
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
        """Return the straight, visible pieces of the rail that are long enough for an arrow."""
        hidden = [*self.plan.seats, self.plan.hand.grow((0, 4, 0, 4)), self.plan.gone]
        stretches: list[list[_Cell]] = [[]]
        for each in rail:
            if not each[2] or any(area.contains(*each[0]) for area in hidden):
                stretches.append([])
            else:
                stretches[-1].append(each)
        return [stretch for stretch in stretches if len(stretch) >= 3]


_Cell = tuple[Offset, str, str]
"""A cell of the rail has a position, a line character, and a clockwise and an anticlockwise arrow.

A corner has no arrows.
"""


def _cells(rail: Region) -> list[_Cell]:
    """Return the rail's cells, clockwise from the top left. A rail of one row is a straight line."""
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


_SMALL_CARD, _TOKEN = Size(5, 3), Size(3, 1)


class Trip(NamedTuple):
    """A `Trip` describes the flight of a card or a token from one area of the table to another."""

    size: Size
    start: Region
    end: Region
    card: Card | None = None
    """This is the card in the air, or `None` for a card that is face down and for a token."""
    lob: int = 0
    """This is how many rows the card or token rises on the way."""


class Flyer(FeedWidget):
    """The `Flyer` draws the card or token that is moving across the table, and hides when there is none."""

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
        """Return the flight that this beat shows, or `None` if nothing flies in it."""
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
        # A 99 hangs in the air and then drops. Anything else starts fast and slows down.
        along = progress**2 if trip.card is Card.NINETY_NINE else 1 - (1 - progress) ** 2
        (x, y), (end_x, end_y) = trip.start.center, trip.end.center
        x += (end_x - x) * along - trip.size.width / 2
        y += (end_y - y) * along - trip.size.height / 2 - trip.lob * math.sin(math.pi * progress)
        return Region(*Offset(round(x), round(y)), *trip.size).translate_inside(self.plan.felt)

    def card_place(self, seat: int, slot: int) -> Region:
        """Return where this card is shown: its slot in the hand widget, or else its owner's seat."""
        return self.plan.card(slot) if self._has_the_hand(seat) else self._seat(seat)

    def _has_the_hand(self, seat: int) -> bool:
        return seat == self.feed.holder and bool(self.plan.hand)

    def _seat(self, seat: int) -> Region:
        return self.plan.seats[self.feed.place_of(seat)]


_INKS = {Tone.INVITING: "accent", Tone.PLAIN: "ink", Tone.ADVICE: "calm", Tone.WARNING: "risky"}


class Tabletop(Widget):
    """A `Tabletop` holds all the table's widgets, and places them by the floor plan for the window.

    With `spectating`, it uses the plan that has no hand.
    """

    DEFAULT_CSS = """
    Tabletop {
        height: 1fr;
        background: $felt;
        layers: felt things above air;
        overflow: hidden;

        & > CanvasWidget, & > Showdown {
            position: absolute;
            layer: things;
        }
        & > Showdown {
            width: 0;
            height: 0;
        }
        & > Felt {
            layer: felt;
        }
        & > TokenDisplay, & > CardSlot, & > Narration {
            layer: above;
        }
        & > Flyer {
            layer: air;
        }
    }
    """

    def __init__(
        self, feed: Feed, label: str, *, spectating: bool = False, flyer: Flyer | None = None
    ) -> None:
        super().__init__()
        self.feed, self._spectating = feed, spectating
        seats = range(len(feed.seats))
        self.felt = Felt(feed)
        self.title = TitleBar(feed, label)
        self.seats = [SeatPanel(feed, seat) for seat in seats]
        self.tokens = [TokenDisplay(feed, seat) for seat in seats]
        self.pile = PileCounter(feed)
        self.gone = Gone(feed)
        self.briefing = briefing_for(feed)
        self.narration = Narration(feed)
        self.hand = Hand(feed, self.show_choice)
        self.prompt = Prompt(feed)
        self.side_log = GameLog(feed)
        self.flyer = flyer or Flyer(feed)
        self._arranged: FloorPlan | None = None
        feed.subscribe(self._hear)

    @property
    def plan(self) -> FloorPlan:
        window = self.app.size
        room = Size(window.width, window.height - 1)
        if self._spectating:
            return spectator_plan(room, len(self.seats))
        portraits = app_context(self).look.portraits
        return floor_plan(room, len(self.seats), showdown=self.feed.scene.showdown, portraits=portraits)

    def alert(self, words: str) -> None:
        """Say why play is held up. A spectator's plan with no prompt line says it in the narration."""
        if words != self.prompt.alert:
            self.prompt.alert = words
            if self._spectating:
                self.narration.override = "" if self.plan.prompt else words

    def compose(self) -> ComposeResult:
        self._arrange()  # The first frame would otherwise show all the widgets on top of each other.
        yield from (self.felt, self.title, *self.seats, *self.tokens, self.pile, self.gone, self.narration)
        yield from self.briefing
        yield from (self.hand, *self.hand.slots, self.prompt, self.side_log, self.flyer)

    def on_resize(self) -> None:
        self._arrange()

    def _hear(self, beat: Beat) -> None:
        if self.is_attached and (beat.event is None or beat.before.showdown != self.feed.scene.showdown):
            self._arrange()

    def _arrange(self) -> None:
        plan, feed = self.plan, self.feed
        if self._arranged == plan:
            return
        self._arranged = plan
        for seat, (panel, tokens) in enumerate(zip(self.seats, self.tokens, strict=True)):
            area = plan.seats[feed.place_of(seat)]
            panel.place(plan, area)
            tokens.place(plan, token_area(area, feed.scene.rules.tokens_of(seat)))
        arrange(self.briefing, plan)
        for each in self.hand.slots:
            card = plan.card(each.slot)
            each.place(
                plan, Region(card.x, plan.hand.y, card.width, plan.hand.height) if plan.hand else NOWHERE
            )
        for widget, area in (
            (self.felt, plan.felt),
            (self.title, plan.title),
            (self.pile, plan.middle),
            (self.gone, plan.gone),
            (self.narration, plan.narration),
            (self.hand, plan.hand),
            (self.prompt, plan.prompt),
            (self.side_log, plan.log),
            (self.flyer, NOWHERE),
        ):
            widget.place(plan, area)

    def show_choice(self) -> None:
        """Make the prompt, the narration and the preview of the total match the choice in the hand."""
        choice, slot = self.hand.choice, self.hand.selected
        if choice is None:
            self.narration.override, self.pile.preview = "", None
            self.prompt.say("")
            return
        self.narration.override = choice.lesson
        if choice.ranking:
            key = choice.context.keys.cards[choice.view.hand.index(choice.ranking.best)]
            self.narration.override = _("Best: key {key}. Chances to survive:").format(key=key)
        self.prompt.say(choice.remark.words, _INKS[choice.remark.tone])
        shown = slot is not None and not choice.context.sums
        self.pile.preview = choice.view.total_after(choice.view.hand[slot or 0]) if shown else None
