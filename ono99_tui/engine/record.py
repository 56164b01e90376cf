"""A game as data: the save, the replay and the bug report."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.events import Event
from ono99_tui.engine.game import Game, IllegalPlay
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.shuffler import Shuffler

MAX_SEED = 2**64 - 1


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""


class Play(NamedTuple):
    seat: int
    card: Card
    slot: int


class Progress(NamedTuple):
    round: int
    winner: int | None
    shuffles_used: int


@dataclass(frozen=True)
class Record:
    """With no shuffles and no plays, it is a game that is about to start."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int
    started: datetime
    helped: bool = False
    """Whether a hint or the tutor was used."""
    dealer: int | None = None
    shuffles: tuple[Cards, ...] = ()
    plays: tuple[Play, ...] = ()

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

    @cached_property
    def progress(self) -> Progress:
        """How far the game has got. It costs a replay, so it is worked out once."""
        game = self.game()
        return Progress(game.round, game.winner, len(game.shuffler.shuffles))

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot is None)
