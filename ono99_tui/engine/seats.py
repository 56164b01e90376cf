"""Who can sit at a table."""

from collections.abc import Collection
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


def newcomers(level: str, count: int, seated: Collection[str] = ()) -> tuple[str, ...]:
    """Bots for `count` more seats: the level's characters that do not sit yet, and then its plain bot."""
    free = [bot for bot in LADDER if level_of(bot) == level and bot not in seated]
    return (*free, *[level] * count)[: max(count, 0)]


class Seat(NamedTuple):
    name: str
    """As typed. A person may have none."""
    bot: str | None = None
    """`None` for a person."""
