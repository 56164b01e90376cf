"""Who can sit at a table."""

from typing import NamedTuple

PERSON = "person"
"""Stands in a line-up where a bot's name would."""
LEVELS = ("easy", "normal", "hard", "expert")
DEFAULT_LEVEL = "normal"

LADDER = tuple(
    f"cast:{name}"
    for name in (
        *("pompom", "quack", "momo"),
        *("kiki", "bruno", "pixel"),
        *("ziggy", "tango", "rocco"),
        *("vesper", "sultan", "orla"),
    )
)
"""The characters from the lowest rung up, three to a level. The prefix keeps them apart from any plug-in."""


def level_of(bot: str) -> str | None:
    if bot in LADDER:
        return LEVELS[LADDER.index(bot) // 3]
    return bot if bot in LEVELS else None


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""
