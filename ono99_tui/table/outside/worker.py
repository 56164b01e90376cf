"""The process that a `Child` starts. It loads one bot, and answers the game's requests."""

import contextlib
import faulthandler
import json
import os
import random
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Any

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.table import bots
from ono99_tui.table.bots import BotError
from ono99_tui.table.outside.faults import BREAKPOINT, check_answer, raised
from ono99_tui.table.outside.pipes import CARD_LINES, SECONDS_TO_LEAVE, WHERE, read_requests
from ono99_tui.table.outside.referee import Referee
from ono99_tui.table.outside.source_file import load_file


class Player:
    """One method for each request."""

    def invite(self, rules: Rules, rivals: bytes) -> None:
        self._referee = Referee(_as_edition(rules), rivals)

    def load(self, spec: str, games_path: list[str]) -> list[str]:
        """Answers with the bot's face and description."""
        if spec.endswith(".py"):
            raise BotError(f"name the class too, as in {spec}:MyBot")
        sys.path += [folder for folder in games_path if folder not in sys.path]
        random.seed(0)
        sys.dont_write_bytecode = True  # cached bytecode would hide an edit made within the same second
        file, _, class_name = spec.rpartition(":")
        self._class = load_file(file, class_name) if file.endswith(".py") else bots.load(spec)
        if not callable(getattr(self._class, "choose", None)):
            raise BotError("its class has no choose(self, view) method")
        said = (getattr(self._class, name, None) for name in ("face", "description"))
        return [text if isinstance(text, str) else "" for text in said]

    def sit(self, seed: int | str, seat: int) -> None:
        random.seed(f"global {seat} {seed}")  # a bot that uses the global generator is repeatable too
        self._bot = self._class(bots.rng_for(seed, seat))

    def choose(self, rules: Rules | None, rest: tuple[Any, ...]) -> Card:
        if rules:
            self._rules = _as_edition(rules)
        return self._answer(tuple.__new__(View, (self._rules, *rest)))  # in a third of the usual time

    def play(self, deal: str, seed: str, seats: Sequence[str]) -> int | None:
        self.sit(seed, next(seat for seat, name in enumerate(seats) if name not in bots.BUILT_IN))
        self._referee.start(deal, seed, seats, self._answer)
        return self.play_on()

    def play_on(self) -> int | None:
        return self._referee.play_on()

    def _answer(self, view: View) -> Card:
        return check_answer(view, self._bot.choose(view))


def _as_edition(rules: Rules) -> Rules:
    """The edition itself if these are equal to one, as they are in the game's process."""
    return next((edition for edition in EDITIONS.values() if edition == rules), rules)


def main(lifeline: int, keyboard: int | None = None) -> None:
    """Both are file descriptors. The lifeline is a pipe that closes when the game has gone."""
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

    player = Player()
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
    """Keep the pipes for the protocol. The bot gets standard error, and the keyboard or nothing."""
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
    """Windows has no fork and no SIGUSR1. So a thread reads ahead, to see `WHERE` and the game's end."""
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
