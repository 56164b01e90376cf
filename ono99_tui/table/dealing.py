"""From a setup to the record of a game that is about to start."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ono99_tui.engine.cards import Card
from ono99_tui.engine.record import Record
from ono99_tui.table.games import Setup


def new_record(setup: Setup) -> Record:
    # Short enough to read out to a friend.
    seed = random.randrange(1, 1_000_000) if setup.deal is None else setup.deal
    return Record(
        setup.rules,
        setup.seats,
        seed,
        setup.started or datetime.now(UTC),
        kind=setup.kind,
        day=setup.day,
        series=setup.series,
        utc_offset=utc_offset_here(),
        tour=setup.tour,
    )


def utc_offset_here() -> int:
    """How many minutes this device's clock is ahead of UTC."""
    return (datetime.now(UTC).astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)


def with_set_cards(record: Record, codes: str) -> Record:
    """A new game that seat 0 opens, with these cards on top: each seat's hand, and then the draws."""
    top, rest = [Card(code) for code in codes.split()], list(record.rules.deck)
    for card in top:
        rest.remove(card)
    return replace(record, dealer=len(record.seats) - 1, shuffles=((*top, *rest),))
