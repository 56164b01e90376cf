"""Setting a table for a new game."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from ono99_tui.engine.cards import Card
from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.seats import PERSON, Seat
from ono99_tui.table.cast import CHARACTERS

_LONGEST_STEM = 10  # so that a seat never cuts the number off


def take_seats(line_up: Sequence[str], names: Sequence[str]) -> tuple[Seat, ...]:
    """People take `names` in order. Each bot gets a name that nobody else at the table has."""
    taken = {name.strip().casefold() for name in names[: line_up.count(PERSON)]}
    people = iter(names)

    def seat(bot: str) -> Seat:
        name = next(name for name in _names_for(bot) if name.casefold() not in taken)
        taken.add(name.casefold())
        return Seat(name, bot)

    return tuple(Seat(next(people, "")) if who == PERSON else seat(who) for who in line_up)


def _names_for(bot: str) -> Iterator[str]:
    """Only a character goes without a number, so that no other bot can pass for one."""
    if bot in CHARACTERS:
        yield (stem := CHARACTERS[bot].name)
    else:
        stem = bot.rpartition(":")[2][:_LONGEST_STEM]
    for number in count(2 if bot in CHARACTERS else 1):
        yield f"{stem[:1].upper()}{stem[1:]} {number}"


def new_game(rules: Rules, seats: tuple[Seat, ...], deal: int | None = None) -> Record:
    """A game whose deal the player chose is practice."""
    now = datetime.now(UTC).replace(microsecond=0)
    if deal is not None:
        return Record(rules, seats, deal, now, kind=Kind.PRACTICE)
    return Record(rules, seats, random.randrange(1, 1_000_000), now)  # short enough to read out to a friend


def rematch(last: Record) -> Record:
    return replace(new_game(last.rules, last.seats), series=last.series or last.started)


def with_set_cards(record: Record, codes: str) -> Record:
    """A new game that seat 0 opens, with these cards on top: each seat's hand, and then the draws."""
    top, rest = [Card(code) for code in codes.split()], list(record.rules.deck)
    for card in top:
        rest.remove(card)
    return replace(record, dealer=len(record.seats) - 1, shuffles=((*top, *rest),))
