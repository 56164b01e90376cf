"""Starts an outside bot's process, asks it for cards and ends it. This is the game's side of `worker`."""

import contextlib
import json
import math
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ono99_tui.engine import Card, Rules, View
from ono99_tui.host.bots import BUILT_IN, INTRODUCTIONS, BotClass, BotError, Introduction, tidy_introduction
from ono99_tui.host.outside.pipes import (
    BREAKPOINT,
    CARD_LINES,
    LEFT_THE_DEBUGGER,
    SECONDS_TO_LEAVE,
    WHERE,
    Lines,
    Requests,
    read_stack,
)

# The worker must be this very copy of the game, whichever one a fresh Python would find.
_START = f"""import gc, sys
gc.disable()
sys.path.insert(0, {str(Path(__file__).parents[3])!a})
import ono99_tui
del sys.path[0]
from ono99_tui.host.outside.worker import main
gc.freeze()
gc.enable()
main(*map(int, sys.argv[1:]))"""


class Streams(Enum):
    """Says which of the game's standard streams a bot may use."""

    NONE = auto()
    STDERR = auto()
    STDERR_AND_KEYBOARD = auto()


class Child:
    """Controls a process that runs `worker`.

    Requests go to it pickled. Each line that comes back is a card, JSON, or the output of `faulthandler`.
    """

    def __init__(self, streams: Streams) -> None:
        lifeline, self._lifeline = os.pipe()
        passed = [lifeline]
        if streams is Streams.STDERR_AND_KEYBOARD and sys.__stdin__:
            passed.append(os.dup(0))
        try:
            self._process = subprocess.Popen(
                # -P: a stray random.py in the working folder must not shadow the standard library.
                [sys.executable, "-P", "-c", _START, *map(str, passed)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if streams is Streams.NONE else None,
                pass_fds=() if sys.platform == "win32" else passed,
                env={"PYTHONHASHSEED": "0", **os.environ},  # a set of cards has the same order every time
                start_new_session=True,  # Ctrl+C misses it, and its children can be killed as one group
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows' way to miss it
            )
        finally:
            for descriptor in passed:
                os.close(descriptor)
        self.killed = False
        assert self._process.stdin and self._process.stdout
        self._requests, self._lines = Requests(self._process.stdin), Lines(self._process.stdout)

    def send(self, request: object) -> None:
        try:
            self._requests.send(request)
        except (OSError, ValueError):
            return  # it has ended, and `line` will say so

    def line(self, seconds: float) -> bytes | None:
        """Return the next line. It is empty once the process has ended, and `None` if none comes in time."""
        line = self._lines.get(seconds)
        if line is None and self._process.poll() is not None:
            return self._lines.get(1) or b""  # its last output may still be in the pipe
        return line

    def stack(self) -> bytes:
        """End the process, and return the stack that `faulthandler` printed for it."""
        if sys.platform == "win32":
            self.send(WHERE)
        else:
            self._process.send_signal(signal.SIGUSR1)
        lines = []
        while line := self.line(1):
            lines.append(line)
        self.kill()
        return b"".join(lines)

    def leave(self) -> int:
        """Give the process a moment to close its files and end, then kill it. Return its exit status."""
        try:
            self._hang_up()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_LEAVE)
        finally:
            self.kill()
        return self._process.returncode

    def kill(self) -> None:
        if self.killed:
            return
        self.killed = True
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._hang_up()
        os.close(self._lifeline)

    def _hang_up(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()


_TICK = 0.05
_SECONDS_AFTER_CTRL_C = 0.5
_CARDS = {line: card for card, line in CARD_LINES.items()}


class Unanswered(KeyboardInterrupt):
    """Reports that Ctrl+C came while a bot kept the game waiting. `error` says where the bot was."""

    def __init__(self, error: BotError) -> None:
        self.error = error


class OutsideBot:
    """Talks to a bot in a child process, and raises `BotError` if the bot fails or takes too long.

    `interrupted` returns whether Ctrl+C was pressed, for a caller whose process ignores that signal.
    """

    def __init__(
        self, streams: Streams = Streams.NONE, interrupted: Callable[[], bool] = lambda: False
    ) -> None:
        try:
            self._child = Child(streams)
        except OSError as error:
            raise BotError(f"its process could not be started: {error.strerror}") from None
        self._interrupted = interrupted
        self._rules: Rules | None = None
        self._debugged = False
        self._dying_words = b""

    def invite(self, rules: Rules, rivals: Mapping[str, BotClass]) -> None:
        """Prepare the process to `play` against these built-in bots. Call this before `load`."""
        self._ask(("invite", rules, pickle.dumps(rivals)), math.inf, "start")

    def load(self, spec: str, seconds: float) -> Introduction:
        return tidy_introduction(*self._ask(("load", spec, sys.path), seconds, "finish loading"))

    def sit(self, seed: int | str, seat: int, seconds: float) -> None:
        """Make a new instance of the bot, for a new game."""
        self._ask(("sit", seed, seat), seconds, "get ready")

    def choose(self, view: View, seconds: float) -> Card:
        # The rules are the slowest part of a view to send, so they go only once.
        news, self._rules = None if view.rules is self._rules else view.rules, view.rules
        card: Card = self._ask(("choose", news, view[1:]), seconds, "answer")
        return card

    def play(self, deal: str, seed: str, seats: Sequence[str]) -> int:
        """Have the process play a whole game against the rivals, and return the winning seat.

        There is no time limit.
        """
        winner: int | None = self._ask(("play", deal, seed, seats), math.inf, "answer")
        while winner is None:
            winner = self._ask(("play_on",), math.inf, "answer")
        return winner

    @property
    def ended(self) -> bool:
        """Return whether a fault has ended the process, so that the bot must be loaded again."""
        return self._child.killed

    def leave(self) -> None:
        self._child.leave()

    def kill(self) -> None:
        self._child.kill()

    def _ask(self, request: tuple[object, ...], seconds: float, task: str) -> Any:
        """Send a request and return its answer. `task` completes the error message "it did not ..."."""
        try:
            self._child.send(request)
            reply = self._reply(seconds, self._interrupted)
            if type(reply) is Card:
                return reply
        except KeyboardInterrupt:
            if not self._debugged and self._reply(_SECONDS_AFTER_CTRL_C, lambda: False) is None:
                stack = self._child.stack()
                # Outside the bot's code it is only waiting: Ctrl+C cut off the request or the reply.
                if not stack or any(read_stack(stack)):
                    raise Unanswered(_placed(f"it did not {task}", stack)) from None
            raise
        if not isinstance(reply, dict):
            unit = "second" if seconds == 1 else "seconds"
            raise _placed(f"it did not {task} within {seconds:g} {unit}", self._child.stack())
        if "error" in reply:
            if self._debugged and reply["error"] == LEFT_THE_DEBUGGER:
                raise KeyboardInterrupt  # Quitting the debugger stops the arena as Ctrl+C does.
            if reply["error"] == BREAKPOINT:
                self.kill()
            raise BotError(reply["error"], reply["trace"])
        return reply["answer"]

    def _reply(self, seconds: float, interrupted: Callable[[], bool]) -> Card | dict[str, Any] | None:
        """Return the reply, or `None` on a timeout.

        Time is counted in ticks, so a pause with Ctrl+Z does not count.
        """
        tick, waited = _TICK if seconds > _TICK else seconds, 0.0
        while waited < seconds or self._debugged:
            if interrupted():
                raise KeyboardInterrupt
            line = self._child.line(tick)
            if line is None:
                waited += tick
            elif line in _CARDS:
                return _CARDS[line]
            elif not line:
                raise _placed(f"its process ended {_how(self._child.leave())}", self._dying_words)
            elif not line.startswith(b'{"'):
                self._dying_words += line
            elif "debugged" in (reply := json.loads(line.decode())):
                self._debugged = True
            else:
                return dict(reply)
        return None


def _placed(what: str, stack: bytes) -> BotError:
    """Return an error with this message, and with the line that the bot was on if the stack shows it."""
    place, trace = read_stack(stack)
    return BotError(f"{what}; it was at {place}" if place else what, trace)


def _how(status: int) -> str:
    """Return how a process ended, such as "on SIGSEGV" or "with status 1"."""
    names = {-each.value: each.name for each in signal.Signals if each}  # Windows has a signal 0
    return f"on {names[status]}" if status in names else f"with status {status}"


SECONDS_TO_LOAD = 20.0
SECONDS_TO_CHOOSE = 5.0


class BotProcess:
    """Plays one seat of a game with an outside bot, under time limits. The bot is loaded on first use."""

    def __init__(self, spec: str, seed: int, seat: int) -> None:
        self._bot = OutsideBot()
        self._spec, self._seed, self._seat = spec, seed, seat
        self._loaded = False

    def load(self) -> None:
        if not self._loaded:
            self._loaded = True
            INTRODUCTIONS[self._spec] = self._bot.load(self._spec, SECONDS_TO_LOAD)
            self._bot.sit(self._seed, self._seat, SECONDS_TO_LOAD)

    def choose(self, view: View) -> Card:
        self.load()
        return self._bot.choose(view, SECONDS_TO_CHOOSE)

    def close(self) -> None:
        self._bot.kill()


def introduce(spec: str) -> Introduction:
    """Return an outside bot's face and description. The bot is loaded once, and the result is cached.

    This blocks, and runs the bot's code, so never pass it a spec from a record.
    """
    if spec not in INTRODUCTIONS and spec not in BUILT_IN:
        with suppress(BotError), closing(BotProcess(spec, seed=0, seat=0)) as bot:
            bot.load()
    return INTRODUCTIONS.setdefault(spec, Introduction())
