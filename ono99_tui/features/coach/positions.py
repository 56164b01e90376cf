"""Positions to practise a lesson on. `training.mine` finds them, and writes `positions.txt`."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ono99_tui.engine import Card
from ono99_tui.engine.record import PRACTICE, Play, Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import Seat
from ono99_tui.features.coach.judge import alike
from ono99_tui.features.coach.lessons import Lesson
from ono99_tui.table.cast import CHARACTERS, DEFAULT_LEVEL, newcomers

FILE = Path(__file__).with_name("positions.txt")


class Position(NamedTuple):
    record: Record
    """A game that stops at the turn of its one person."""
    answers: frozenset[Card]
    """The best card, and any other in the hand that does exactly the same."""
    lookalike: bool
    """It looks like the lesson, but here the lesson's card is wrong."""


def positions(lesson: Lesson) -> list[Position]:
    found = []
    for line in lines_of(lesson):
        _lesson, kind, players, deal, best, _lead, *slots = line.split()
        record = opening(int(players), int(deal), "".join(slots))
        found.append(Position(record, alike(record.game().view(0), Card(best)), kind == "lookalike"))
    return found


def lines_of(lesson: Lesson) -> list[str]:
    """One for each position, so they can be counted without dealing any."""
    return [line for line in FILE.read_text(encoding="ascii").splitlines() if line.startswith(f"{lesson} ")]


def opening(players: int, deal: int, slots: str) -> Record:
    """A standard game, in which each digit of `slots` is a play: the place of its card in the hand."""
    others = (Seat(CHARACTERS[bot].name, bot) for bot in newcomers(DEFAULT_LEVEL, players - 1))
    now = datetime.now(UTC).replace(microsecond=0)
    record = Record(STANDARD, (Seat(""), *others), deal, now, kind=PRACTICE)
    game, plays = record.game(), []
    for slot in map(int, slots):
        plays.append(play := Play(game.turn.seat, game.hands[game.turn.seat][slot], slot))
        game.play(game.move, play.card, slot)
    return replace(record, dealer=game.dealer, shuffles=tuple(game.shuffler.shuffles), plays=tuple(plays))
