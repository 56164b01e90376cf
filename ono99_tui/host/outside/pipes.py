"""Defines what passes between the game and a bot's process, including reports of the bot's faults."""

import importlib
import os
import pickle
import re
import select
import sys
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from ono99_tui.engine import Card, View
from ono99_tui.host.bots import BotError

CARD_LINES = {card: f"{card}\n".encode() for card in Card}
"""This has the reply that plays each card. Every other reply is JSON, which is too slow for each turn."""
SECONDS_TO_LEAVE = 2.0
"""A bot has this long to end by itself, once its requests have ended."""
WHERE = "where"
"""This request makes a process on Windows print its stack and end. Elsewhere, SIGUSR1 does that."""

# Pickle sends an object that it remembers as a number, and most of a view was in the one before.
# Both ends forget after this many requests, so that memory does not grow.
_REMEMBERED = 250


class Requests:
    """Writes pickled requests to a pipe, for `read_requests` to read at the other end."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._pickler, self._sent = pipe, pickle.Pickler(pipe), 0

    def send(self, request: object) -> None:
        if self._sent % _REMEMBERED == 0:
            self._pickler.clear_memo()
        self._sent += 1
        self._pickler.dump(request)
        self._pipe.flush()


def read_requests(pipe: IO[bytes]) -> Iterator[Any]:
    """Yield the requests that `Requests` writes, until the pipe closes."""
    try:
        while True:
            unpickler = pickle.Unpickler(pipe)
            for _ in range(_REMEMBERED):
                yield unpickler.load()
    except EOFError:
        return


if sys.platform != "win32":

    class Lines:
        """Reads a pipe's lines by polling, because waking a thread costs more than a bot's whole turn."""

        def __init__(self, pipe: IO[bytes]) -> None:
            self._pipe, self._poll, self._unread = pipe, select.poll(), b""
            self._poll.register(pipe, select.POLLIN)
            weakref.finalize(self, pipe.close)  # no sooner: at the table, another thread may be reading

        def get(self, seconds: float) -> bytes | None:
            """Return the next line. It is empty at the end of the pipe, and `None` if none comes in time."""
            while b"\n" not in self._unread:
                if not self._poll.poll(seconds * 1000):
                    return None
                if not (more := os.read(self._pipe.fileno(), 4096)):
                    break
                self._unread += more
            line, end, self._unread = self._unread.partition(b"\n")
            return line + end

else:

    class Lines:
        """Reads a pipe's lines in a thread, because Windows cannot poll a pipe."""

        def __init__(self, pipe: IO[bytes]) -> None:
            self._lines: SimpleQueue[bytes] = SimpleQueue()
            Thread(target=self._read, args=(pipe,), daemon=True).start()

        def get(self, seconds: float) -> bytes | None:
            try:
                return self._lines.get(timeout=seconds)
            except Empty:
                return None

        def _read(self, pipe: IO[bytes]) -> None:
            with pipe:
                for line in pipe:
                    self._lines.put(line)
            self._lines.put(b"")


BREAKPOINT = "it reached a breakpoint; to debug it in the arena, add --jobs 1"
LEFT_THE_DEBUGGER = "it left the debugger, which needs a keyboard; in the arena, add --jobs 1"
_OURS = (str(Path(__file__).parent.parent), str(Path(importlib.__file__).parent), "<frozen ", "<string>")


def check_answer(view: View, answer: object) -> Card:
    """Return the legal card that a bot answered with, or raise `BotError`. A card's code is accepted too."""
    if type(answer) is Card and answer in view.legal:
        return answer
    kind = type(answer)
    if issubclass(kind, str) and (code := str.__str__(answer)) in view.legal:
        return Card(code)
    shown = str(answer) if kind is Card else _one_line(repr, answer)[:60]
    legal = ", ".join(view.legal)
    if issubclass(kind, str):
        raise BotError(f"it chose {shown}, which is not one of its legal cards ({legal})")
    article = "an" if kind.__name__.lower().startswith(tuple("aeiou")) else "a"
    thing = "None" if answer is None else f"{article} {kind.__name__}"
    raise BotError(f"it chose {shown}, but {thing} is not a card: return one of view.legal ({legal})")


def raised(error: BaseException, loading: bool = False) -> BotError:
    """Return a `BotError` for whatever a bot raised, with only the bot's own part of the traceback."""
    if isinstance(error, BotError):
        return error
    if loading and isinstance(error, SyntaxError):
        return BotError(f"syntax error in {error.filename}, line {error.lineno}: {error.msg}")
    # Quitting raises BdbQuit, or SystemExit from Python 3.14 on.
    if any(frame.f_globals.get("__name__") == "bdb" for frame, _ in traceback.walk_tb(error.__traceback__)):
        return BotError(LEFT_THE_DEBUGGER)
    what = f"{type(error).__name__}: {_one_line(str, error)}".removesuffix(": ")[:500]
    if not loading:
        return BotError(f"it raised {what}", _own_traceback(error))
    # A failure to load is told in one line, with no traceback.
    place = _place_in(_own(traceback.extract_tb(error.__traceback__)))
    return BotError(f"loading it raised {what}" + f", at {place}" * bool(place), _own_traceback(error))


def read_stack(dump: bytes) -> tuple[str, str]:
    """Return the line that the bot was on and the calls that led there, from `faulthandler`'s output."""
    # The main thread comes last, and its innermost call first. Python 3.14 adds a stack of C calls.
    threads = dump.decode("ascii", "replace").partition("C stack trace")[0]
    main_thread = threads.rpartition("(most recent call first)")[2]
    calls = re.findall(r'File "(.*)", line (\d+) in (\S+)', main_thread)
    frames = [
        traceback.FrameSummary(_unescape(file), int(line), _unescape(name)) for file, line, name in calls
    ]
    if not (frames := _own(reversed(frames))):
        return "", ""
    return _place_in(frames), "".join(["Stack (most recent call last):\n", *traceback.format_list(frames)])


def _own(frames: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Return the frames without those of the game and of Python's import system."""
    return [frame for frame in frames if not frame.filename.startswith(_OURS)]


def _place_in(frames: Sequence[traceback.FrameSummary]) -> str:
    """Return the last line in the bot's own folder, which is of more use than a line in a library."""
    near = [frame for frame in frames if Path(frame.filename).is_relative_to(Path(frames[0].filename).parent)]
    return f"{near[-1].filename}, line {near[-1].lineno}" if near else ""


def _own_traceback(error: BaseException) -> str:
    try:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = _own(report.stack)
        return "".join(report.format())
    except BaseException:
        return ""


def _one_line(show: Callable[[object], str], thing: object) -> str:
    try:
        return " ".join(show(thing).split())
    except BaseException:
        return "<unprintable>"


def _unescape(text: str) -> str:
    """Undo the escapes in `faulthandler`'s output.

    It escapes all but ASCII, and leaves the backslashes of a Windows path alone.
    """
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}))"
    return re.sub(escape, lambda found: chr(int("".join(found.groups("")), 16)), text)
