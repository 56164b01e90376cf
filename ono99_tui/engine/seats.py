"""Who can sit at a table."""

from typing import NamedTuple

PERSON = "person"
"""Stands in a line-up where a bot's name would."""
LEVELS = ("easy", "normal", "hard", "expert")
DEFAULT_LEVEL = "normal"


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""
