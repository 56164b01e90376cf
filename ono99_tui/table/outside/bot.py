"""An outside bot as the game sees it: it answers, or a `BotError` says what it did and where."""

import json
import math
import pickle
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ono99_tui.engine import Card, Rules, View
from ono99_tui.table.bots import BotClass, BotError
from ono99_tui.table.introduction import Introduction, tidied
from ono99_tui.table.outside.child import Child, Streams
from ono99_tui.table.outside.faults import read_stack
from ono99_tui.table.outside.pipes import CARD_LINES

_TICK = 0.05
_SECONDS_AFTER_CTRL_C = 0.5
_CARDS = {line: card for card, line in CARD_LINES.items()}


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

    def invite(self, rules: Rules, rivals: Mapping[str, BotClass]) -> None:
        """Get its process ready to `play` these built-in bots. This comes before `load`."""
        self._ask(("invite", rules, pickle.dumps(rivals)), math.inf, "start")

    def load(self, spec: str, seconds: float) -> Introduction:
        return tidied(*self._ask(("load", spec, sys.path), seconds, "finish loading"))

    def sit(self, seed: int | str, seat: int, seconds: float) -> None:
        """Make a new instance of the bot, for a new game."""
        self._ask(("sit", seed, seat), seconds, "get ready")

    def choose(self, view: View, seconds: float) -> Card:
        # The rules are the slowest part of a view to send, so they go only once.
        news, self._rules = None if view.rules is self._rules else view.rules, view.rules
        card: Card = self._ask(("choose", news, view[1:]), seconds, "answer")
        return card

    def play(self, deal: str, seed: str, seats: Sequence[str]) -> int:
        """Have its process play a whole game against the invited, with no time limit. Returns who won."""
        winner: int | None = self._ask(("play", deal, seed, seats), math.inf, "answer")
        while winner is None:
            winner = self._ask(("play_on",), math.inf, "answer")
        return winner

    def leave(self) -> None:
        self._child.leave()

    def kill(self) -> None:
        self._child.kill()

    def _ask(self, request: tuple[object, ...], seconds: float, task: str) -> Any:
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
            raise BotError(reply["error"], reply["trace"])
        return reply["answer"]

    def _reply(self, seconds: float, interrupted: Callable[[], bool]) -> Card | dict[str, Any] | None:
        """The reply, or None on a timeout. Time is counted in ticks, so a Ctrl+Z pause does not count."""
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
    place, trace = read_stack(stack)
    return BotError(f"{what}; it was at {place}" if place else what, trace)


def _how(status: int) -> str:
    names = {-each.value: each.name for each in signal.Signals if each}  # Windows has a signal 0
    return f"on {names[status]}" if status in names else f"with status {status}"
