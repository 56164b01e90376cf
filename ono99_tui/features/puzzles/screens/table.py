"""The game's table, laid out for a puzzle."""

from itertools import chain

from textual.app import ComposeResult
from textual.geometry import Region, Size

from ono99_tui.engine.events import Drew
from ono99_tui.features.puzzles import words
from ono99_tui.features.puzzles.position import ORLA, YOU
from ono99_tui.features.puzzles.referee import RULES, SEATS
from ono99_tui.features.puzzles.screens.open_cards import Goal, Lanes, Opponent, Outlook
from ono99_tui.features.puzzles.screens.plan import Plan, plan_for
from ono99_tui.features.puzzles.sitting import Sitting
from ono99_tui.frontend.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.frontend.moments import Moment
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.pacer import Pacer
from ono99_tui.ui.widgets.flyer import Flyer, Trip
from ono99_tui.ui.widgets.tabletop import Tabletop


class PuzzleChoice(CardChoice):
    """A card that busts is not played, so a slip of the finger is no miss."""

    def __init__(self, context: TurnContext, sitting: Sitting) -> None:
        super().__init__(context)
        self._position, self.lesson = sitting.position, words.lesson(sitting)
        self.remark = PromptText(words.your_turn(sitting), Tone.INVITING)

    def pick(self, slot: int) -> bool:
        if (card := self.view.hand[slot]) not in self.view.safe:
            self.remark = PromptText(words.too_high(self._position, card), Tone.WARNING)
        return card in self.view.safe


class OpenFlyer(Flyer):
    """A drawn card flies face up, from its place in the lanes. Orla's cards have places of their own."""

    def __init__(self, lanes: Lanes) -> None:
        super().__init__(lanes.feed)
        self._lanes = lanes

    def trip_in(self, beat: Beat) -> Trip | None:
        if beat.moment is Moment.DRAW and isinstance(drew := beat.event, Drew):
            start = self._lanes.place_of(self._lanes.drawn - 1, drew.seat)
            size = Size(max(start.width, 6), max(start.height, 3))
            return Trip(size, start, self.card_place(drew.seat, drew.slot), drew.card)
        return super().trip_in(beat)

    def card_place(self, seat: int, slot: int) -> Region:
        return self._lanes.places.her_card(slot) if seat == ORLA else super().card_place(seat, slot)


class PuzzleTable(Tabletop):
    def __init__(self, sitting: Sitting) -> None:
        feed = Feed(RULES, SEATS, [YOU], remarks=False)
        feed.jump(sitting.events[0])
        feed.caption = ""  # the plays that led to the total are no part of the puzzle
        self._open = Goal(feed, sitting), Opponent(feed, sitting), (lanes := Lanes(feed, sitting))
        super().__init__(feed, "", flyer=OpenFlyer(lanes))
        self.pacer = Pacer(feed, lambda: sitting.visit.session.settings)
        self._sitting = sitting
        self.shown = 0
        """How many of the sitting's steps the table has reached."""

    @property
    def places(self) -> Plan:
        return plan_for(self.app.size - Size(0, 1))

    @property
    def plan(self) -> FloorPlan:
        return self.places.floor

    def compose(self) -> ComposeResult:
        self.on_resize()
        replaced = (self.title, *self.seats, *self.tokens)
        yield from (widget for widget in super().compose() if widget not in replaced)
        yield from self._open

    def on_resize(self) -> None:
        places = self.places
        for widget, area in zip(self._open, (places.floor.title, places.opponent, places.lanes), strict=True):
            widget.places = places
            widget.place(places.floor, area)

    async def show_next_step(self) -> None:
        step = self._sitting.steps[self.shown]
        self._look(Outlook(step.before, step.card))
        self.shown += 1
        for event in self._sitting.events[self.shown]:
            await self.pacer.show(event)
        self._look(Outlook(step.after))

    def go_to(self, steps: int) -> None:
        self.shown = steps
        self.feed.jump(chain(*self._sitting.events[: steps + 1]))
        self.feed.caption = self.feed.caption if steps else ""
        self._look(Outlook(self._sitting.at(steps)))

    def say(self, words: str, ink: str, aside: str = "") -> None:
        """A small table has no narration, so there the aside follows the words."""
        self.narration.aside = aside
        self.prompt.say(words if self.plan.narration else f"{words} {aside}", ink)

    def show_choice(self) -> None:
        super().show_choice()
        if choice := self.hand.choice:
            slot = self.hand.selected
            self._look(Outlook(self._sitting.position, None if slot is None else choice.view.hand[slot]))
            self.say(*self.prompt.words, choice.lesson if slot is None or self.plan.narration else "")

    def _look(self, outlook: Outlook) -> None:
        for widget in self._open:
            widget.outlook = outlook
