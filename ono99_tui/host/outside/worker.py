"""Runs inside an outside bot's process, where it loads the bot and answers the game's requests.

The bot may change any module that it can import. So the referee and the rivals run on a second copy of the
game's modules, which no import finds.
"""

import builtins
import contextlib
import faulthandler
import importlib.util
import inspect
import json
import os
import pickle
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from types import ModuleType
from typing import Any

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.engine.turn import Turn
from ono99_tui.host import bots
from ono99_tui.host.bots import BotClass, BotError, rng_for
from ono99_tui.host.outside.pipes import (
    BREAKPOINT,
    CARD_LINES,
    SECONDS_TO_LEAVE,
    WHERE,
    check_answer,
    raised,
    read_requests,
)

_FOLDER = "_ono99_bot"
"""The bot's folder is a package of this name, for files whose own names are taken, like `statistics.py`."""


def load_file(file: str, class_name: str = "") -> BotClass:
    """Import a Python file, and return its class of this name, or else its only one that has `choose`."""
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise BotError(f"there is no file {file}")
    module = _import(path)
    bot_class: BotClass | None = getattr(module, class_name or _only_bot_in(module, file), None)
    if bot_class is None:
        others = "".join(f"; it has {name}" for name in _bots_in(module)[:1])
        raise BotError(f"{file} has no class {class_name}{others}")
    return bot_class


def _bots_in(module: ModuleType) -> list[str]:
    """Return the names of the classes with `choose` that a module defines. Imported classes do not count."""
    by_class = {
        each: name
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__ and hasattr(each, "choose")
    }
    return list(by_class.values())


def _only_bot_in(module: ModuleType, file: str) -> str:
    names = _bots_in(module)
    if not names:
        raise BotError("it has no class with a choose(self, view) method")
    if len(names) > 1:
        raise BotError(f"it has the bots {', '.join(names)}: name one, as in {file}:{min(names)}")
    return min(names)


def _import(path: Path) -> ModuleType:
    """Import a bot's file. The files beside it, and its own package, are found before any installed copy."""
    root = path.parent
    while (root / "__init__.py").is_file() and _is_free(root.name) and "." not in path.stem:
        root = root.parent
    if root != path.parent:
        parts = path.relative_to(root).with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        finder = _Finder(parts[0], root / parts[0] / "__init__.py", siblings=set())
    else:
        sys.modules[_FOLDER] = ModuleType(_FOLDER)
        sys.modules[_FOLDER].__path__ = [str(root)]
        # The module keeps its own name if that is free, so that a sibling or a pickle finds the same module.
        name = path.stem if _is_free(path.stem) else f"{_FOLDER}.{path.stem.replace('.', '_')}"
        finder = _Finder(name, path, siblings={entry.stem for entry in root.iterdir()})
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    sys.path[:0] = [str(path.parent), str(root)]
    return importlib.import_module(name)


def _is_free(name: str) -> bool:
    """Return whether a top-level module can have this name without hiding a loaded or standard one."""
    return bool(name) and "." not in name and name not in sys.modules and name not in sys.stdlib_module_names


class _Finder:
    """Finds the bot's module or package in the given file, and standard modules where they were before."""

    def __init__(self, name: str, file: Path, siblings: set[str]) -> None:
        self._name, self._file, self._usual_path = name, file, list(sys.path)
        # Most bots shadow no standard module, and can use Python's own loader.
        self._own = {_FOLDER, *siblings} if any(map(_is_shadowed, siblings)) else set()

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name in sys.stdlib_module_names:  # or a `numbers.py` beside the bot would break numpy
            return PathFinder.find_spec(name, self._usual_path)
        if name == self._name:
            spec = importlib.util.spec_from_file_location(name, self._file)
        else:
            spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader) and name.partition(".")[0] in self._own:
            spec.loader = _OwnFileLoader(name, spec.loader.path)
        return spec


class _OwnFileLoader(SourceFileLoader):
    """Loads a bot's own file so that `import statistics` in it means the `statistics.py` beside the bot."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        super().exec_module(module)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level == 0 and _is_shadowed(top) and self.name != f"{_FOLDER}.{top}":
            globals, level = {"__package__": _FOLDER}, 1
        return builtins.__import__(name, globals, locals, fromlist, level)


def _is_shadowed(name: str) -> bool:
    """Return whether a file beside the bot has this standard module's name.

    Every bot needs the real `random`, so that name never counts.
    """
    if name == "random" or name not in sys.stdlib_module_names:
        return False
    spec = importlib.util.find_spec(f"{_FOLDER}.{name}")
    return bool(spec and spec.origin)  # a folder with no `__init__.py` has no origin


_SECONDS_AT_A_TIME = 0.05
_RULES, _TURN = map(View._fields.index, ("rules", "turn"))


class Referee:
    """Plays whole arena games in the bot's process, on a copy of the engine that the bot cannot import."""

    def __init__(self, rules: Rules, rivals: bytes) -> None:
        """Load the rivals from a pickle of their classes by name.

        They come pickled because unpickling a class imports its module, which must happen in the second copy.
        """
        self._bots_rules, own_rules = rules, pickle.dumps(rules)
        with _second_copy():
            from ono99_tui.engine.game import Game, Shuffler

            self._rules, self._rivals = pickle.loads(own_rules), pickle.loads(rivals)
        self._game_class, self._shuffler_class = Game, Shuffler

    def start(self, deal: str, seed: str, seats: Sequence[str], choose: Callable[[View], Card]) -> None:
        """Set up a new game. `choose` plays for the seat whose name is not a rival's."""
        self._game = self._game_class(self._rules, len(seats), self._shuffler_class(deal))
        self._choosers = [
            self._rivals[name](rng_for(seed, seat)).choose
            if name in self._rivals
            else lambda view: choose(self._for_the_bot(view))
            for seat, name in enumerate(seats)
        ]

    def play_on(self) -> int | None:
        """Play for a short while, and return the winning seat, or `None` if the game is not over.

        Returning early keeps a slow bot from being taken for a stuck one.
        """
        game, choosers, until = self._game, self._choosers, monotonic() + _SECONDS_AT_A_TIME
        while game.winner is None:
            view = game.view(game.turn.seat)
            game.play(view.move, choosers[view.seat](view))
            if monotonic() > until:
                break
        return game.winner

    def _for_the_bot(self, view: View) -> View:
        """Return the same view, made of the classes that the bot imports."""
        fields: list[object] = list(view)
        fields[_RULES], fields[_TURN] = self._bots_rules, tuple.__new__(Turn, view.turn)
        return tuple.__new__(View, fields)


@contextmanager
def _second_copy() -> Iterator[None]:
    """Import the game's modules anew within this context. Afterwards, imports find the first ones again."""

    def take_out() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("ono99_")}

    first = take_out()
    # These are copied instead: the package must come from the same folder, and `Card` must be one class.
    for name in ("ono99_tui", Card.__module__):
        sys.modules[name] = ModuleType(name)
        for key, value in vars(first[name]).items():
            setattr(sys.modules[name], key, copy(value) if isinstance(value, dict) else value)
    try:
        yield
    finally:
        take_out()
        sys.modules.update(first)


class SeatedBot:
    """Answers the game's requests for one bot. Each request names one of its methods."""

    def invite(self, rules: Rules, rivals: bytes) -> None:
        """Prepare a referee for games against these built-in rivals."""
        self._referee = Referee(_as_edition(rules), rivals)

    def load(self, spec: str, games_path: list[str]) -> list[str]:
        """Load the bot's class, and return its face and description.

        `games_path` is the `sys.path` of the game's process.
        """
        sys.path += [folder for folder in games_path if folder not in sys.path]
        random.seed(0)
        sys.dont_write_bytecode = True  # cached bytecode would hide an edit made within the same second
        file, class_name = bots.file_and_class(spec)
        self._class = load_file(file, class_name) if file else bots.load(spec)
        _check_methods(self._class)
        said = (getattr(self._class, name, None) for name in ("face", "description"))
        return [text if isinstance(text, str) else "" for text in said]

    def sit(self, seed: int | str, seat: int) -> None:
        """Make a new instance of the bot, for a new game."""
        random.seed(f"global {seat} {seed}")  # a bot that uses the global generator is repeatable too
        self._bot = self._class(bots.rng_for(seed, seat))

    def choose(self, rules: Rules | None, rest: tuple[Any, ...]) -> Card:
        """Return the bot's card. `rest` is the view without its rules, which come only when they change."""
        if rules:
            self._rules = _as_edition(rules)
        return self._answer(tuple.__new__(View, (self._rules, *rest)))  # in a third of the usual time

    def play(self, deal: str, seed: str, seats: Sequence[str]) -> int | None:
        """Start a game against the rivals. Return the winning seat, or `None` if `play_on` must go on."""
        self.sit(seed, next(seat for seat, name in enumerate(seats) if name not in bots.BUILT_IN))
        self._referee.start(deal, seed, seats, self._answer)
        return self.play_on()

    def play_on(self) -> int | None:
        return self._referee.play_on()

    def _answer(self, view: View) -> Card:
        return check_answer(view, self._bot.choose(view))


def _check_methods(bot_class: Any) -> None:
    """Raise `BotError` unless the class can be made from a generator, and then be asked with a view."""
    choose = inspect.getattr_static(bot_class, "choose", None)
    if choose is None or (inspect.isfunction(choose) and not _takes(choose, 2)):
        raise BotError("its class has no choose(self, view) method")
    if not _takes(bot_class, 1):
        raise BotError("its class has no __init__(self, rng) method")


def _takes(function: Callable[..., object], count: int) -> bool:
    """Return whether a function can take this many arguments. One with no known signature passes."""
    try:
        with contextlib.suppress(ValueError):
            inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _as_edition(rules: Rules) -> Rules:
    """Return the edition's own object if these rules equal one, as it would be in the game's process."""
    return next((edition for edition in EDITIONS.values() if edition == rules), rules)


def main(lifeline: int, keyboard: int | None = None) -> None:
    """Answer requests until the game stops sending them.

    Both arguments are file descriptors. `lifeline` is a pipe that closes when the game has gone, and
    `keyboard` is the game's standard input, if the bot may use it.
    """
    source, replies = _take_streams(keyboard)
    requests = read_requests(open(source, "rb", closefd=False))  # noqa: SIM115
    if sys.platform != "win32":
        _guard(lifeline, source, replies)
        faulthandler.register(signal.SIGUSR1, replies, chain=True)
    else:
        requests = _watched(requests, replies)
    faulthandler.enable(replies)

    def reply(**message: object) -> None:
        line = json.dumps(message).encode() + b"\n"
        while line:
            line = line[os.write(replies, line) :]

    def refuse_breakpoint(*_args: object, **_options: object) -> None:
        reply(error=BREAKPOINT, trace="")
        os._exit(1)  # the bot might catch an exception, and play on differently

    def notice_breakpoint(event: str, _arguments: object) -> None:
        if event in ("builtins.breakpoint", "pdb.Pdb"):
            reply(debugged=True)

    if keyboard is not None:
        sys.addaudithook(notice_breakpoint)  # a wrapper would open the debugger in the wrong frame
    elif os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = refuse_breakpoint

    player = SeatedBot()
    for task, *arguments in requests:
        try:
            answer = getattr(player, task)(*arguments)
            if type(answer) is Card:
                os.write(replies, CARD_LINES[answer])
            else:
                reply(answer=answer)
        except BaseException as error:
            fault = raised(error, loading=task == "load")
            reply(error=str(fault), trace=fault.trace)


def _take_streams(keyboard: int | None) -> tuple[int, int]:
    """Move the request and reply pipes off the standard streams, and return their new descriptors.

    The bot's output then goes to standard error, and its input is the keyboard or nothing.
    """
    try:
        print(flush=True)  # end any line that Python's start-up left open
    except OSError:
        os._exit(1)  # the game has gone already
    source, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if keyboard is not None:
        with contextlib.suppress(OSError):  # Windows passes no descriptors, and may have no console
            os.dup2(os.open("CONIN$", os.O_RDONLY) if sys.platform == "win32" else keyboard, 0)
    os.dup2(2, 1)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr
    return source, replies


if sys.platform != "win32":

    def _guard(lifeline: int, *pipes: int) -> None:
        """Fork a watchdog that kills this process and its children once the game has ended.

        A thread would not do, because C code that holds the GIL can keep it from running.
        """
        nowhere = os.open(os.devnull, os.O_RDWR)

        def let_go() -> None:  # a fork must not write to the pipes or keep them open
            for pipe in pipes:
                os.dup2(nowhere, pipe, inheritable=False)

        os.register_at_fork(after_in_child=let_go)
        if os.fork() == 0:
            try:
                os.closerange(0, 3)
                os.read(lifeline, 1)
            finally:
                os.killpg(0, signal.SIGKILL)
        os.close(lifeline)


def _watched(requests: Iterator[Any], replies: int) -> Iterator[Any]:
    """Return the requests through a thread that reads ahead, to notice `WHERE` and the game's end.

    This is for Windows, which has no fork and no SIGUSR1.
    """
    queue: SimpleQueue[Any] = SimpleQueue()

    def watch() -> None:
        try:
            for request in requests:
                if request == WHERE:
                    faulthandler.dump_traceback(replies)
                    return
                queue.put(request)
            queue.put(None)
            time.sleep(SECONDS_TO_LEAVE)
        finally:
            os._exit(1)  # even if the bot is in a loop, or has left a thread running

    Thread(target=watch, daemon=True).start()
    return iter(queue.get, None)
