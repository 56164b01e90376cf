"""Finds and loads bots. The built-in ones are plug-ins like any other."""

import os
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ono99_tui.characters.cast import CAST, LEVELS
from ono99_tui.engine import Card, View

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

YARDSTICKS = ("greedy", "random")
BUILT_IN = (*LEVELS, *YARDSTICKS, *CAST)


class Bot(Protocol):
    """A `Bot` chooses one of the legal cards in its view."""

    def choose(self, view: View) -> Card: ...


BotClass = Callable[[Random], Bot]


class BotError(Exception):
    """Reports that a bot cannot be loaded, or did not answer with a legal card. The message is one line."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = trace


@cache
def installed() -> dict[str, "EntryPoint"]:
    """Return every installed bot's entry point by name, built-in ones first. No bot is imported."""
    from importlib.metadata import distributions  # slow to import, and the menu does not need it

    found: dict[str, EntryPoint] = {}
    for distribution in distributions():
        try:
            entries = distribution.entry_points.select(group="ono99.bots")
        except (OSError, TypeError, ValueError):
            continue  # another package's broken metadata must not stop the game
        for entry in entries:
            if entry.name not in BUILT_IN or entry.value.startswith("ono99_ai."):
                found.setdefault(entry.name, entry)
    names = [*BUILT_IN, *sorted(found)]
    return {name: found[name] for name in names if name in found}


def plug_ins() -> list[str]:
    """Return the names of the installed bots that are not built in."""
    return [name for name in installed() if name not in BUILT_IN]


def is_installed(name: str) -> bool:
    return name in BUILT_IN or name in installed()


def find(typed: str) -> str | None:
    """Return the installed bot that a typed name means, or `None`. A built-in name may be in any case.

    Do not use it on a name from a record. A record spells a character as `cast:kiki`, so a bare `kiki` there
    is a plug-in, which this would take for the character once it is uninstalled.
    """
    if typed.lower() in BUILT_IN:
        return typed.lower()
    if file_and_class(typed)[0]:  # Listing the installed bots is slow, and a file is none of them.
        return None
    if typed in installed():
        return typed
    character = f"cast:{typed.lower()}"
    return (_namesake(character) or character) if character in CAST else None


def short_name(bot: str) -> str:
    """Return the shortest name that a person can type for an installed bot."""
    return bot.removeprefix("cast:") if bot in CAST and not _namesake(bot) else bot


def _namesake(character: str) -> str | None:
    """Return the plug-in that has this character's name, if any. The bare name then means the plug-in."""
    return next((name for name in plug_ins() if f"cast:{name.lower()}" == character), None)


def load(name: str) -> BotClass:
    """Import an installed bot into this process. In the game's own process, load only built-in bots."""
    if name not in installed():
        if os.path.isfile(f"{name}.py"):  # noqa: PTH113 (a path that is too long must not raise)
            raise BotError(f"no such bot; for the file, give {name}.py")
        names = ", ".join(map(short_name, installed()))
        raise BotError(f"no such bot; choose from {names}, or give file.py or file.py:Class")
    bot_class: BotClass = installed()[name].load()
    return bot_class


def file_and_class(spec: str) -> tuple[str, str]:
    """Split `file.py:Class`. The class of a bare `file.py` is empty, and for an installed bot both are."""
    if spec.endswith(".py"):
        return spec, ""
    file, _colon, class_name = spec.rpartition(":")
    return (file, class_name) if file.endswith(".py") else ("", "")


def rng_for(seed: int | str, seat: int) -> Random:
    """Return a bot's own random generator, which is independent of the shuffles."""
    return Random(f"bot {seat} {seed}")


LONGEST_FACE = 5
LONGEST_DESCRIPTION = 120


class Introduction(NamedTuple):
    """Holds the face and the description that an outside bot gives of itself.

    Each is one short line with no control characters, or is empty. It may still look like markup.
    """

    face: str = ""
    description: str = ""


INTRODUCTIONS: dict[str, Introduction] = {}
"""This has the introduction of each outside bot that this session has loaded for a game, by its spec.

A spec is an installed bot's name, or `file.py:Class`.
"""


def tidy_introduction(face: str, description: str) -> Introduction:
    """Return an introduction with each text cut down to one short, printable line."""
    return Introduction(_one_line(face)[:LONGEST_FACE], _one_line(description)[:LONGEST_DESCRIPTION])


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
