"""Follows a link, and decides what to show and whom to ask. A `Display` does the showing and asking."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Protocol

from ono99_tui.app.choosing import CardChoice, Sum, TurnContext, TurnKeys
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import DEFAULT_LEVEL
from ono99_tui.engine import View
from ono99_tui.engine.events import Charmed, Drew, Event, Played, Reshuffled, RoundEnded, Swapped, seen_by
from ono99_tui.engine.record import Record, Seat, last_person_is_out
from ono99_tui.host.link import (
    Finished,
    Happened,
    Introduced,
    Link,
    PlayCard,
    Refused,
    Shown,
    StoodIn,
    Update,
    UsedHelp,
)
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import first_of
from ono99_tui.i18n import translate
from ono99_tui.storage.problems import CannotSave
from ono99_tui.text.narrator import Narrator

LATE_KEY_SECONDS = 0.8
"""This is how many seconds a hosted game holds a turn back after the last one ended unexpectedly.

No dialog waits between turns there, so a key that was meant for the last turn would otherwise play a card.
"""


class Display(Protocol):
    """A `Display` is a front end's table, as the presenter uses it.

    It gets only the cards of the person at the keyboard. With open hands, it gets those of everyone who
    shares the keyboard.
    """

    @property
    def turn_keys(self) -> TurnKeys: ...

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        """Show the table. Play these events out if the deal is `fresh`, or else jump to their outcome."""

    async def show(self, event: Event) -> None: ...

    async def end_round(self, *, lost_here: bool) -> None:
        """Pause while the hands lie face up. `lost_here` says whether someone at this keyboard lost."""

    def reseat(self, seats: Sequence[Seat]) -> None:
        """Take the new list of seats, after a bot has taken over one of them."""

    def introduce(self, seat: int, face: str) -> None:
        """Take the face that a seat has announced for itself."""

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        """Wait until this person has the keyboard. `seen` is the game so far, as they saw it."""

    async def turn_to(self, seat: int) -> None:
        """Bring this person's cards to the front. With open hands, this replaces `hand_over`."""

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        """Hide the hand at a shared keyboard. `seen` is the game so far, without anyone's hidden cards."""

    async def choose(self, choice: CardChoice) -> int:
        """Ask for cards until `choice.pick` accepts one, and return its slot."""

    async def call_sum(self, sum: Sum) -> None:
        """Ask for the new total until the sum is over. Only the solution may wait for a key, not praise."""

    async def offer_to_skip(self) -> None:
        """Offer to skip to the end of the game, now that only bots are left."""

    async def wait_before_next_play(self) -> None:
        """Return when the player is ready to see someone else's play."""


class Presenter:
    """A `Presenter` shows a link's updates on a `Display`, and sends the player's cards back."""

    def __init__(
        self,
        link: Link,
        display: Display,
        session: Session,
        choice: Callable[[TurnContext], CardChoice] = CardChoice,
    ) -> None:
        self._link, self._display = link, display
        self._session, self._choice = session, choice
        welcome = link.welcome
        self._hint_cost = session.features.mode_of(welcome.kind).hint_cost
        self._own, self._seats = welcome.own_seats, list(welcome.seats)
        self._narrator = Narrator(welcome.seats, welcome.own_seats)
        self._events: list[Event] = []
        self._pending_update: Update | None = None
        self._scene = Scene.empty(welcome.rules, len(welcome.seats))
        self._hands_over = len(self._own) > 1 and not session.settings.open_hands
        self._at_keyboard = () if self._hands_over else welcome.face_up
        self._asked_in_round, self._ready_at = 0, 0.0
        """These are the round of the last turn finished here, and when a turn in another round may start."""
        self.stars = Counter[int]()
        """This counts each seat's right answers in sums mode."""
        self.watching = not self._own
        """This is true if the link has no seat, or if its people are out and were offered a skip."""

    @property
    def lost(self) -> bool:
        """Return whether the last person is out, so that only bots are left."""
        return last_person_is_out(self._seats, self._scene.out)

    @property
    def behind(self) -> bool:
        """Return whether the host is more than a lap of the table ahead, so the display should catch up."""
        return self._link.latest_move - self._scene.move > self._scene.players + 2 and not self.lost

    async def follow_game(self) -> Record:
        """Follow the link to the end of the game, and return the game's record."""
        while True:
            if record := await self._follow_update(stop_after_round=False):
                return record

    async def follow_round(self) -> None:
        """Follow the link until a round ends."""
        while not (self._events and isinstance(self._events[-1], RoundEnded)):
            await self._follow_update(stop_after_round=True)

    async def follow_turn(self) -> None:
        """Show the table and ask for one card. It must already be this player's turn in the game."""
        while not self._events:
            await self._follow_update(stop_after_round=True)

    async def _follow_update(self, *, stop_after_round: bool) -> Record | None:
        """Handle the link's next update. Return the record if that update ends the game."""
        update, self._pending_update = self._pending_update or await self._link.receive(), None
        match update:
            case Finished(record):
                return record
            case Happened(move, events) if not self._events:
                if self._link.welcome.hosted and (recap := self._narrator.recap(events, self._scene)):
                    self._session.notices.say(recap)
                self._events, self._scene = list(events), self._scene.after_all(events)
                await self._display.open(self._seen(), fresh=move == 0)
                await self._next_turn()
            case Happened(_, events):
                await self._show(events, stop_after_round)
                await self._next_turn()
            case Refused():
                await self._next_turn()
            case _:
                self._take_note(update)
        return None

    def _take_note(self, update: Update) -> None:
        """Handle an update that is not a play: a failure to save, a stand-in bot or a bot's drawn face."""
        match update:
            case CannotSave() as problem:
                self._session.notices.report(problem)
            case StoodIn(seat) as stood_in:
                self._seats[seat] = self._seats[seat]._replace(bot=DEFAULT_LEVEL)
                self._display.reseat(self._seats)
                self._session.notices.say(self._narrator.stand_in(stood_in))
            case Introduced(seat, face):
                self._display.introduce(seat, face)

    async def _show(self, events: Sequence[Event], stop_after_round: bool) -> None:
        before, after = self._scene, self._scene.after_all(events)
        plays_again = after.in_play and (after.turn.seat, after.round) == (before.turn.seat, before.round)
        keeps_hand = plays_again or set(self._own) <= {*self._at_keyboard, *after.out}
        for event in events:
            # At a shared keyboard the player sees their new card, and then the hand is hidden.
            play_is_over = not isinstance(event, Played | Charmed | Swapped | Reshuffled | Drew)
            if self._hands_over and self._at_keyboard and play_is_over and not keeps_hand:
                self._at_keyboard = ()
                await self._display.put_hand_down(self._seen())
            self._events.append(event)
            self._scene = self._scene.after(event)
            await self._display.show(seen_by(event, self._at_keyboard))
            if isinstance(event, RoundEnded):
                await self._display.end_round(
                    lost_here=self._scene.loser in self._own and not self._link.welcome.hosted
                )
                if stop_after_round:
                    return

    async def _next_turn(self) -> None:
        """Ask for a card if the turn is at this keyboard, or else tell the host that play may go on."""
        scene = self._scene
        if not scene.in_play:
            return
        if scene.turn.seat in self._own:
            turn = self._own_turn(scene.view(scene.turn.seat))
            await (first_of(self._wait_for_stand_in(), turn) if self._link.welcome.hosted else turn)
            return
        if self.lost and not self.watching:
            self.watching = True
            await self._display.offer_to_skip()
        await self._display.wait_before_next_play()
        self._link.send(Shown(scene.move))

    async def _wait_for_stand_in(self) -> None:
        """Wait until a bot has played in this person's place, so that they are no longer asked.

        The update that says so is kept for `_follow_update`.
        """
        while not isinstance(update := await self._link.receive(), Happened | Finished):
            self._take_note(update)
        self._pending_update = update
        self._asked_in_round, self._ready_at = 0, monotonic() + LATE_KEY_SECONDS

    async def _own_turn(self, view: View) -> None:
        """Hand over the keyboard if needed, ask the person for a card, and send it to the host."""
        if self._link.welcome.hosted:
            if view.round != self._asked_in_round:
                await asyncio.sleep(self._ready_at - monotonic())
            self._link.send(Shown(view.move))
        if view.seat not in self._at_keyboard:
            self._at_keyboard = (view.seat,)
            await self._display.hand_over(view.seat, self._seen())
        elif len(self._at_keyboard) > 1:
            await self._display.turn_to(view.seat)
        settings = self._session.settings.for_person(self._session.person_at(self._seats[view.seat]))
        used_help = partial(self._used_help, view.seat)
        keys, hints = self._display.turn_keys, self._link.welcome.hints
        tutor = settings.tutor and hints
        coach = self._session.features.coach
        cost = "" if tutor else translate(self._hint_cost)
        context = TurnContext(view, self._narrator, keys, coach, tutor, settings.sums, used_help, hints, cost)
        choice = self._choice(context)
        slot = await self._display.choose(choice)
        if choice.context.sums:
            await self._call_sum(view, slot)
        self._link.send(PlayCard(view.seat, view.move, slot))
        self._asked_in_round, self._ready_at = view.round, monotonic() + LATE_KEY_SECONDS

    def _used_help(self, seat: int) -> None:
        self._hint_cost = ""
        self._link.send(UsedHelp(seat))

    async def _call_sum(self, view: View, slot: int) -> None:
        sum = Sum(view, view.hand[slot], self.stars[view.seat])
        try:
            await self._display.call_sum(sum)
        finally:  # The star must count even if a turn clock runs out during the praise.
            self.stars[view.seat] = sum.stars

    def _seen(self) -> list[Event]:
        """Return the events so far, without the cards that the people at the keyboard may not see."""
        return [seen_by(event, self._at_keyboard) for event in self._events]
