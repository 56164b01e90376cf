"""Who can sit at a table."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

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
