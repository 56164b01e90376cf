"""The built-in opponents: four levels, each with a plain bot and three characters."""

from collections.abc import Collection
from functools import cache

from ono99_ai.cast.characters import CHARACTERS, Character

__all__ = ["CHARACTERS", "Character"]

LEVELS = ("easy", "normal", "hard", "expert")
DEFAULT_LEVEL = "normal"
MIXED = "mixed"
CAST = tuple(CHARACTERS)
"""The characters from the weakest up, as `cast:NAME`. The prefix keeps them apart from any plug-in."""


def level_of(bot: str) -> str | None:
    if bot in CAST:
        return LEVELS[CAST.index(bot) // 3]
    return bot if bot in LEVELS else None


@cache
def shared_level(bots: tuple[str, ...]) -> str:
    """`MIXED` if their levels differ, and empty if there are no bots. A bot with no level gives its name."""
    levels = {level_of(bot) or bot for bot in bots}
    return MIXED if len(levels) > 1 else next(iter(levels), "")


def newcomers(level: str, count: int, seated: Collection[str] = ()) -> tuple[str, ...]:
    """Bots for `count` more seats: the level's characters that are not yet seated, then its plain bot."""
    free = [bot for bot in CAST if level_of(bot) == level and bot not in seated]
    return (*free, *[level] * count)[: max(count, 0)]
