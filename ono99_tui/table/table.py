"""A game in progress, with its people and bots."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event, seen_by
from ono99_tui.engine.record import Play, Record
from ono99_tui.table import bots
from ono99_tui.table.bots import BUILT_IN, DEFAULT_LEVEL, Bot, BotError
from ono99_tui.table.guest import Guest
from ono99_tui.table.scene import Scene


@dataclass
class Subscription:
    listener: Callable[[Event], None]
    seat: int | None
    """Whose cards the listener may see. It changes when a shared keyboard is handed over."""


class StandIn(NamedTuple):
    """`normal` has taken a seat from a bot."""

    seat: int
    bot: str
    reason: str | None
    """What the bot did wrong, or `None` if it is not installed."""


class Table:
    """Takes up a record where it stops. The game stays inside; views and events come out.

    A record is data, so a bot that it names must be installed, or be one of the `trusted` files
    that the user typed on the command line.
    """

    def __init__(self, record: Record, trusted: Collection[str] = ()) -> None:
        steps = list(record.replay())
        self._game = steps[-1][0]
        self._events = [event for _, happened in steps for event in happened]
        self._start = record
        self._plays = list(record.plays)
        self._bots: dict[int, Bot] = {}
        self._subscriptions: list[Subscription] = []
        self.rules = record.rules
        self.seats = record.seats
        """With any stand-ins. The record keeps who was meant to sit there, so they get another chance."""
        self.seed = record.seed
        self.people = record.people
        self.helped = record.helped
        self.stand_ins: deque[StandIn] = deque()
        """For the front end to take and announce."""
        self.on_change: Callable[[Record], None] | None = None
        for number, seat in enumerate(self.seats):
            if seat.bot is not None and seat.bot not in trusted and not bots.is_installed(seat.bot):
                self._stand_in(number, None)

    @property
    def record(self) -> Record:
        return replace(
            self._start,
            helped=self.helped,
            dealer=self._game.dealer,
            shuffles=tuple(self._game.shuffler.shuffles),
            plays=tuple(self._plays),
        )

    @property
    def to_play(self) -> int | None:
        """The seat whose turn it is, or `None` once the game is over."""
        return self._game.turn.seat if self._game.winner is None else None

    @property
    def people_in(self) -> list[int]:
        return [seat for seat in self.people if seat not in self._game.out]

    def view(self, seat: int) -> View:
        return self._game.view(seat)

    def plays_again(self, view: View) -> bool:
        """Whether the seat that has just answered this view goes on with the same hand."""
        return self.to_play == view.seat and self._game.round == view.round

    def events(self, seat: int | None) -> list[Event]:
        """All that has happened so far, as that seat saw it."""
        return [seen_by(event, seat) for event in self._events]

    def scene(self, seat: int | None) -> Scene:
        return Scene.empty(self.rules, len(self.seats)).after_all(self.events(seat))

    def subscribe(self, listener: Callable[[Event], None], seat: int | None) -> Subscription:
        self._subscriptions.append(subscription := Subscription(listener, seat))
        return subscription

    def play(self, move: int, card: Card, slot: int | None = None) -> None:
        seat = self._game.turn.seat
        hand = self._game.hands[seat]
        happened = self._game.play(move, card, slot)
        self._plays.append(Play(seat, card, hand.index(card) if slot is None else slot))
        self._events += happened
        self._changed()
        for subscription in self._subscriptions:
            for event in happened:
                subscription.listener(seen_by(event, subscription.seat))

    def ask_bot(self) -> tuple[int, Card]:
        """The move and card of the bot on turn. It may block; if the bot fails, a stand-in answers."""
        view = self.view(self._game.turn.seat)
        try:
            return view.move, self._bot(view.seat).choose(view)
        except BotError as error:
            self._stand_in(view.seat, str(error))
            return view.move, self._bot(view.seat).choose(view)

    def mark_helped(self) -> None:
        if not self.helped:
            self.helped = True
            self._changed()

    def close(self) -> None:
        for seat in list(self._bots):
            self._dismiss(seat)

    def _changed(self) -> None:
        if self.on_change:
            self.on_change(self.record)

    def _bot(self, seat: int) -> Bot:
        if seat not in self._bots:
            spec = self.seats[seat].bot
            assert spec is not None, "a person sits there"
            if spec in BUILT_IN:
                self._bots[seat] = bots.load(spec)(bots.rng_for(self.seed, seat))
            else:
                self._bots[seat] = Guest(spec, self.seed, seat)
        return self._bots[seat]

    def _dismiss(self, seat: int) -> None:
        if isinstance(bot := self._bots.pop(seat, None), Guest):
            bot.close()

    def _stand_in(self, seat: int, reason: str | None) -> None:
        self._dismiss(seat)
        seats = list(self.seats)
        self.stand_ins.append(StandIn(seat, seats[seat].bot or "", reason))
        seats[seat] = seats[seat]._replace(bot=DEFAULT_LEVEL)
        self.seats = tuple(seats)
