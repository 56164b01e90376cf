"""Finding and loading bots. The built-in ones are plug-ins like any other."""

import importlib.util
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Protocol

from ono99_tui.engine import Card, View
from ono99_tui.engine.seats import LEVELS

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

YARDSTICKS = ("greedy", "random")
BUILT_IN = (*LEVELS, *YARDSTICKS)


class Bot(Protocol):
    def choose(self, view: View) -> Card: ...


BotClass = Callable[[Random], Bot]


class BotError(Exception):
    """A bot cannot be loaded, or did not answer with a legal card. The message is one line."""


@cache
def installed() -> dict[str, "EntryPoint"]:
    """Every installed bot by name, built-in ones first. None of them is imported."""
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
    return [name for name in installed() if name not in BUILT_IN]


def is_installed(name: str) -> bool:
    return name in BUILT_IN or name in installed()


def find(typed: str) -> str | None:
    """The installed bot that a person means. A built-in one may be typed in any case."""
    name = typed.lower() if typed.lower() in BUILT_IN else typed
    return name if is_installed(name) else None


def load(spec: str) -> BotClass:
    """Import an installed bot by name, or one given as `path/to/file.py:Class`."""
    try:
        bot_class: BotClass = installed()[spec].load() if spec in installed() else _from_file(spec)
    except BotError:
        raise
    except SyntaxError as error:
        raise BotError(f"syntax error in {error.filename}, line {error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        raise BotError(f"loading it raised {describe(error)}") from error
    if not callable(getattr(bot_class, "choose", None)):
        raise BotError("its class has no choose(self, view) method")
    return bot_class


def rng_for(seed: int | str, seat: int) -> Random:
    """A bot's own generator, which shares nothing with the shuffles."""
    return Random(f"bot {seat} {seed}")


def check_answer(view: View, answer: object) -> Card:
    """The legal card that a bot answered with. A card's code will do."""
    if isinstance(answer, str) and answer in view.legal:
        return view.legal[view.legal.index(answer)]
    shown = str(answer) if isinstance(answer, Card) else " ".join(repr(answer).split())[:60]
    raise BotError(f"it chose {shown}, which is not one of its legal cards ({', '.join(view.legal)})")


def describe(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def _from_file(spec: str) -> BotClass:
    file, _, class_name = spec.rpartition(":")
    if spec.endswith(".py"):
        raise BotError(f"name the class too, as in {spec}:MyBot")
    if not file.endswith(".py"):
        raise BotError(f"no such bot; choose from {', '.join(installed())}, or give file.py:Class")
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise BotError(f"there is no file {file}")
    # A name of its own, so that a file called random.py shadows nothing.
    name = f"_ono99_bot_{zlib.crc32(bytes(path))}"
    if name not in sys.modules:
        found = importlib.util.spec_from_file_location(name, path)
        assert found and found.loader  # always so for a .py file
        sys.path.append(str(path.parent))  # it may import the files beside it
        sys.modules[name] = module = importlib.util.module_from_spec(found)
        try:
            found.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    bot_class: BotClass | None = getattr(sys.modules[name], class_name, None)
    if bot_class is None:
        raise BotError(f"{file} has no class {class_name}")
    return bot_class
