"""A `Record` is a whole game as data. Saves, replays and reviews are all made from one."""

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
"""In a line-up, a seat is either this or the name of a bot."""


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""
    person: int | None = None
    """The id that this device knows the person by. It is never written in a record or sent to a friend."""


def last_person_is_out(seats: Sequence[Seat], out: Collection[int]) -> bool:
    people = {number for number, seat in enumerate(seats) if seat.bot is None}
    return bool(people) and people.issubset(out)


MAX_SEED = 2**64 - 1
RECALL = 500
"""`turns_of` gives only this many plays from the end of each round."""

# The kinds of game that the core knows. Each other mode brings a kind of its own.
ORDINARY = "ordinary"
PRACTICE = "practice"
"""The player chose the deal, and so may know the cards."""

ModeData = Mapping[str, str | int]
"""A mode's own facts about one of its games. The core stores them and passes them on, but reads none."""


class Play(NamedTuple):
    seat: int
    card: Card
    slot: int


class GameProgress(NamedTuple):
    round: int
    winner: int | None
    out: frozenset[int]
    shuffles_used: int
    went_out: tuple[int, ...]
    """The seats that are out, in the order that they went."""


@dataclass(frozen=True)
class Record:
    """With no shuffles and no plays, it is a game that is about to start."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int
    started: datetime
    ended: datetime | None = None
    """When the game was decided."""
    kind: str = ORDINARY
    series: datetime | None = None
    """For a rematch: when the first game of its series started."""
    helped: frozenset[int] = frozenset()
    """The seats that had a hint or the tutor."""
    remote: frozenset[int] = frozenset()
    """The seats of people who played on another device."""
    dealer: int | None = None
    shuffles: tuple[Cards, ...] = ()
    plays: tuple[Play, ...] = ()
    stand_in_moves: frozenset[int] = frozenset()
    """The indexes in `plays` of those that a stand-in bot made for the seat's own player."""
    utc_offset: int | None = None
    """How many minutes the player's clock was ahead of UTC at the start, if that is known."""
    mode_data: ModeData = field(default_factory=dict, hash=False)

    def replay(self) -> Iterator[tuple[Game, list[Event]]]:
        """Run the record through the engine: one game, yielded after the deal and after each play."""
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
        """The game as it stands after the last play."""
        return [game for game, _ in self.replay()][-1]

    def turns_of(self, seat: int) -> Iterator[tuple[View, Card]]:
        """What a seat saw at each of its plays, and the card that it played.

        Only the last `RECALL` plays of a round count: each view copies its round, so the cost is quadratic.
        """
        last_move = {game.round: game.move for game, _events in self.replay()}
        for (game, _events), play in zip(self.replay(), self.plays, strict=False):
            if play.seat == seat and last_move[game.round] - game.move <= RECALL:
                yield game.view(seat), play.card

    @cached_property
    def progress(self) -> GameProgress:
        """How far the game has got. It costs a replay, so it is worked out once."""
        went_out: list[int] = []
        for game, events in self.replay():
            if len(game.out) > len(went_out):
                went_out += [event.seat for event in events if isinstance(event, WentOut)]
        return GameProgress(game.round, game.winner, game.out, len(game.shuffler.shuffles), tuple(went_out))

    def place_of(self, seat: int) -> int | None:
        """Where a seat finished, from 1 for the winner, or `None` while it is still playing."""
        if seat in self.progress.out:
            return len(self.seats) - self.progress.went_out.index(seat)
        return 1 if seat == self.progress.winner else None

    @property
    def decided(self) -> bool:
        """Whether the result stands: someone has won, or the last person is out."""
        return self.only_bots_left or self.progress.winner is not None

    @property
    def only_bots_left(self) -> bool:
        return last_person_is_out(self.seats, self.progress.out)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def own_seats(self) -> tuple[int, ...]:
        """The people who played on the device that keeps this record."""
        return tuple(seat for seat in self.people if seat not in self.remote)

    @property
    def own_person(self) -> int | None:
        """The id of the first person on this device, if there is one."""
        return self.seats[self.own_seats[0]].person if self.own_seats else None
