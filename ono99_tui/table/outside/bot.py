"""An outside bot as the game sees it: it answers, or a `BotError` says what it did and where."""

import json
import math
import signal
import sys
from collections.abc import Callable
from typing import Any

from ono99_tui.engine import Card, Rules, View
from ono99_tui.table.bots import BotError
from ono99_tui.table.introduction import Introduction, tidied
from ono99_tui.table.outside.child import Child, Streams
from ono99_tui.table.outside.faults import read_stack

_TICK = 0.05
_SECONDS_AFTER_CTRL_C = 0.5


class Unanswered(KeyboardInterrupt):
    """Ctrl+C came while a bot kept the game waiting."""

    def __init__(self, error: BotError) -> None:
        self.error = error


class OutsideBot:
    """A bot in a child process. `interrupted` reports Ctrl+C to a process that ignores the signal."""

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

    def load(self, spec: str, seconds: float) -> Introduction:
        return tidied(*self._ask(("load", spec, sys.path), seconds, "finish loading"))

    def sit(self, seed: int | str, seat: int, seconds: float) -> None:
        """Make a new instance of the bot, for a new game."""
        self._ask(("sit", seed, seat), seconds, "get ready")

    def choose(self, view: View, seconds: float) -> Card:
        # The rules are half the cost of sending a view, so they go only once.
        news, self._rules = None if view.rules is self._rules else view.rules, view.rules
        return Card(self._ask(("choose", news, view[1:]), seconds, "answer"))

    def leave(self) -> None:
        self._child.leave()

    def kill(self) -> None:
        self._child.kill()

    def _ask(self, request: tuple[object, ...], seconds: float, task: str) -> Any:
        try:
            self._child.send(request)
            reply = self._reply(seconds, self._interrupted)
        except KeyboardInterrupt:
            if not self._debugged and self._reply(_SECONDS_AFTER_CTRL_C, lambda: False) is None:
                error = _placed(f"it did not {task}", self._child.stack())
                raise Unanswered(error) from None
            raise
        if reply is None:
            unit = "second" if seconds == 1 else "seconds"
            raise _placed(f"it did not {task} within {seconds:g} {unit}", self._child.stack())
        if "error" in reply:
            raise BotError(reply["error"], reply["trace"])
        return reply["answer"]

    def _reply(self, seconds: float, interrupted: Callable[[], bool]) -> dict[str, Any] | None:
        """The reply, or None on a timeout. Time is counted in ticks, so a Ctrl+Z pause does not count."""
        tick, waited = min(_TICK, seconds), 0.0
        while waited < (math.inf if self._debugged else seconds):
            if interrupted():
                raise KeyboardInterrupt
            line = self._child.line(tick)
            if line is None:
                waited += tick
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
    place, trace = read_stack(stack)
    return BotError(f"{what}; it was at {place}" if place else what, trace)


def _how(status: int) -> str:
    names = {-each.value: each.name for each in signal.Signals if each}  # Windows has a signal 0
    return f"on {names[status]}" if status in names else f"with status {status}"
