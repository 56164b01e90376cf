"""Who can sit at a table."""

from typing import NamedTuple

PERSON = "person"
"""In a line-up, a seat is either this or the name of a bot."""


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""
