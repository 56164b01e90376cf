"""Describes the twelve characters, and the four levels that they are grouped in."""

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ono99_tui.characters import portraits
from ono99_tui.i18n import N_

if TYPE_CHECKING:
    from ono99_tui.characters.remarks import Remarks


class Character(NamedTuple):
    """Describes how one character looks and plays. Its bot is in `ono99_ai.cast`."""

    name: str
    animal: str
    face: str
    """The face is five ASCII cells. The second and fourth are the eyes, which change with its mood."""
    portrait: str
    description: str
    habit: str

    @property
    def remarks(self) -> "Remarks":
        from ono99_tui.characters.remarks import REMARKS

        return REMARKS[self.name]

    @property
    def colour(self) -> str:
        """Return the name of the character's colour in the game's palette."""
        return self.name.lower()


_CAST = (
    Character(
        "Pompom",
        N_("rabbit"),
        "\\owo/",
        portraits.POMPOM,
        N_("A bouncy rabbit who cannot wait for anything."),
        N_("Spends special cards right away."),
    ),
    Character(
        "Quack",
        N_("duck"),
        "(o=o)",
        portraits.QUACK,
        N_("A muddled duck who always swims the wrong way."),
        N_("Plays a Reverse whenever it has one."),
    ),
    Character(
        "Momo",
        N_("koala"),
        "@o.o@",
        portraits.MOMO,
        N_("A sleepy koala who is in no hurry at all."),
        N_("Plays its smallest number."),
    ),
    Character(
        "Kiki",
        N_("frog"),
        "(ouo)",
        portraits.KIKI,
        N_("A cheeky frog who does everything twice."),
        N_("Plays a Double Play as soon as she has it."),
    ),
    Character(
        "Bruno",
        N_("bear"),
        "(oYo)",
        portraits.BRUNO,
        N_("A big, gentle bear who likes things as they are."),
        N_("Plays a Hold as soon as he has it."),
    ),
    Character(
        "Pixel",
        N_("cat"),
        "=o.o=",
        portraits.PIXEL,
        N_("A curious cat who loves knocking things down."),
        N_("Plays her -10 right away."),
    ),
    Character(
        "Ziggy",
        N_("raccoon"),
        "#o.o#",
        portraits.ZIGGY,
        N_("A rowdy raccoon who loves a loud bang."),
        N_("Slams down a 99 early."),
    ),
    Character(
        "Tango",
        N_("penguin"),
        "/ovo\\",
        portraits.TANGO,
        N_("A dapper penguin who dances best on thin ice."),
        N_("Presses with a Double Play when the total is high."),
    ),
    Character(
        "Rocco",
        N_("dog"),
        "Uo.oU",
        portraits.ROCCO,
        N_("A loyal dog who chases anything round."),
        N_("Likes to land on a round ten."),
    ),
    Character(
        "Vesper",
        N_("fox"),
        "\\o.o/",
        portraits.VESPER,
        N_("A quiet fox who is always one step ahead."),
        N_("Creeps up with small numbers."),
    ),
    Character(
        "Sultan",
        N_("tiger"),
        "=oYo=",
        portraits.SULTAN,
        N_("A proud tiger who never takes a small step."),
        N_("Races ahead with his biggest number."),
    ),
    Character(
        "Orla",
        N_("owl"),
        "{OvO}",
        portraits.ORLA,
        N_("A wise old owl who has counted every card."),
        N_("Copies the number that was just played."),
    ),
)
CHARACTERS = {f"cast:{character.name.lower()}": character for character in _CAST}


LEVELS = ("easy", "normal", "hard", "expert")
DEFAULT_LEVEL = "normal"
MIXED = "mixed"
CAST = tuple(CHARACTERS)
"""These are the characters, weakest first, as `cast:NAME`. The prefix keeps them apart from any plug-in."""


def level_of(bot: str) -> str | None:
    """Return the level of a character or of a level's plain bot, or `None` for any other bot."""
    if bot in CAST:
        return LEVELS[CAST.index(bot) // 3]
    return bot if bot in LEVELS else None


@cache
def shared_level(bots: tuple[str, ...]) -> str:
    """Return the level that all these bots have, `MIXED` if they differ, or "" if there are no bots.

    For a bot that has no level, its name is used instead.
    """
    levels = {level_of(bot) or bot for bot in bots}
    return MIXED if len(levels) > 1 else next(iter(levels), "")


def newcomers(level: str, count: int, seated: Collection[str] = ()) -> tuple[str, ...]:
    """Return bots for `count` more seats: the level's characters that are not seated, then its plain bot."""
    free = [bot for bot in CAST if level_of(bot) == level and bot not in seated]
    return (*free, *[level] * count)[: max(count, 0)]


def rung_of(character: str) -> int:
    """Return a character's rank by strength, from 1 for the weakest. That is their rung on the ladder."""
    return CAST.index(character) + 1
