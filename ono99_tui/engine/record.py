"""Defines `Record`, which is a whole game as data. Saves, replays and reviews are all made from one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.events import Event, WentOut
from ono99_tui.engine.game import Game, IllegalPlay, Shuffler
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.view import View

PERSON = "person"
"""This stands for a person in a line-up, which lists who takes each seat. Any other entry names a bot."""


class Seat(NamedTuple):
    """Says who sits in one seat of a game."""

    name: str
    """This is the name as it was typed. It is empty for a person who gave none."""
    bot: str | None = None
    """This names the bot that plays the seat. It is `None` for a person."""
    person: int | None = None
    """This is the person's id on this device. It is never written in a record's file or sent to a friend."""


def last_person_is_out(seats: Sequence[Seat], out: Collection[int]) -> bool:
    """Return whether the game has people in it, and all of them are out."""
    people = {number for number, seat in enumerate(seats) if seat.bot is None}
    return bool(people) and people.issubset(out)


MAX_SEED = 2**64 - 1
MOST_PLAYS_REVIEWED = 500
"""`Record.turns_of` looks at only this many plays from the end of each round."""

# These are kinds of game that the core knows. Each other mode brings a kind of its own.
ORDINARY = "ordinary"
PRACTICE = "practice"
"""This is the kind of a game whose deal the player chose, so that they may know the cards."""

ModeData = Mapping[str, str | int]
"""These are a mode's own facts about one game. The core stores them and passes them on, but reads none."""


class Play(NamedTuple):
    """Records that a seat played a card from one slot of its hand."""

    seat: int
    card: Card
    slot: int


class GameProgress(NamedTuple):
    """Describes how far a game has got after the last play in its record."""

    round: int
    winner: int | None
    out: frozenset[int]
    shuffles_used: int
    went_out: tuple[int, ...]
    """These are the seats that are out, in the order in which they went out."""


@dataclass(frozen=True)
class Record:
    """Holds a whole game as data: its rules, seats, shuffles and plays.

    A record with no shuffles and no plays is a game that is about to start.
    """

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int
    started: datetime
    ended: datetime | None = None
    """This is when the game was decided. It is `None` until then."""
    kind: str = ORDINARY
    series: datetime | None = None
    """This is when the first game of the series started, or `None` if this game is no rematch."""
    helped: frozenset[int] = frozenset()
    """These seats had a hint or the tutor."""
    remote: frozenset[int] = frozenset()
    """These are the seats of people who played on another device."""
    dealer: int | None = None
    shuffles: tuple[Cards, ...] = ()
    plays: tuple[Play, ...] = ()
    stand_in_moves: frozenset[int] = frozenset()
    """These are the indexes of the `plays` that a stand-in bot made for the seat's own player."""
    utc_offset: int | None = None
    """This is how many minutes the player's clock was ahead of UTC at the start, if that is known."""
    mode_data: ModeData = field(default_factory=dict, hash=False)

    def replay(self) -> Iterator[tuple[Game, list[Event]]]:
        """Play the record through the engine, and yield the game and its events after the deal and each play.

        The same `Game` object is yielded every time. An impossible play raises `IllegalPlay`.
        """
        game = Game(self.rules, len(self.seats), Shuffler(self.seed, self.dealer, self.shuffles))
        yield game, game.opening
        for move, (seat, card, slot) in enumerate(self.plays):
            try:
                if game.winner is None and seat != game.turn.seat:
                    raise IllegalPlay(f"it is the turn of seat {game.turn.seat}, not {seat}")
                events = game.play(move, card, slot)
            except IllegalPlay as error:
                raise IllegalPlay(f"play {move + 1}: {error}") from None
            yield game, events

    def game(self) -> Game:
        """Return the game as it stands after the last play."""
        return [game for game, _ in self.replay()][-1]

    def turns_of(self, seat: int) -> Iterator[tuple[View, Card]]:
        """Yield the view that a seat had at each of its plays, and the card that it played.

        Only the last `MOST_PLAYS_REVIEWED` plays of a round count. Each view copies its round, so
        the cost would be quadratic.
        """
        last_move = {game.round: game.move for game, _events in self.replay()}
        for (game, _events), play in zip(self.replay(), self.plays, strict=False):
            if play.seat == seat and last_move[game.round] - game.move <= MOST_PLAYS_REVIEWED:
                yield game.view(seat), play.card

    @cached_property
    def progress(self) -> GameProgress:
        """Return how far the game has got. This takes a replay, so the result is cached."""
        went_out: list[int] = []
        for game, events in self.replay():
            if len(game.out) > len(went_out):
                went_out += [event.seat for event in events if isinstance(event, WentOut)]
        return GameProgress(game.round, game.winner, game.out, len(game.shuffler.shuffles), tuple(went_out))

    def place_of(self, seat: int) -> int | None:
        """Return where a seat finished, from 1 for the winner, or `None` while it is still playing."""
        if seat in self.progress.out:
            return len(self.seats) - self.progress.went_out.index(seat)
        return 1 if seat == self.progress.winner else None

    @property
    def decided(self) -> bool:
        """Return whether the result is final: someone has won, or the last person is out."""
        return self.only_bots_left or self.progress.winner is not None

    @property
    def only_bots_left(self) -> bool:
        return last_person_is_out(self.seats, self.progress.out)

    @property
    def people(self) -> tuple[int, ...]:
        """Return the seats in which people sit, on any device."""
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def own_seats(self) -> tuple[int, ...]:
        """Return the seats of the people who played on the device that keeps this record."""
        return tuple(seat for seat in self.people if seat not in self.remote)

    @property
    def own_person(self) -> int | None:
        """Return the id of the first person on this device, or `None` if there is none."""
        return self.seats[self.own_seats[0]].person if self.own_seats else None
