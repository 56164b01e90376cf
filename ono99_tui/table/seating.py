"""Setting a table for a new game."""

import random
from dataclasses import replace
from datetime import UTC, datetime

from ono99_tui.engine.cards import Card
from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.seats import Seat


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
