"""What passes between the game and a bot's process: pickled requests one way, and lines the other."""

import os
import pickle
import select
import sys
import weakref
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from ono99_tui.engine import Card

CARD_LINES = {card: f"{card}\n".encode() for card in Card}
"""The reply that plays each card. Every other reply is JSON, which is too slow for each turn."""
SECONDS_TO_LEAVE = 2.0
"""How long a bot has to end by itself, once its requests have ended."""
WHERE = "where"
"""On Windows, the request to print the stack and end. Elsewhere, SIGUSR1 does that."""

# Pickle sends an object that it remembers as a number, and most of a view was in the one before.
# Both ends forget after this many requests, so that memory does not grow.
_REMEMBERED = 250


class Requests:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._pickler, self._sent = pipe, pickle.Pickler(pipe), 0

    def send(self, request: object) -> None:
        if self._sent % _REMEMBERED == 0:
            self._pickler.clear_memo()
        self._sent += 1
        self._pickler.dump(request)
        self._pipe.flush()


def read_requests(pipe: IO[bytes]) -> Iterator[Any]:
    try:
        while True:
            unpickler = pickle.Unpickler(pipe)
            for _ in range(_REMEMBERED):
                yield unpickler.load()
    except EOFError:
        return


if sys.platform != "win32":

    class Lines:
        """A pipe's lines. No thread reads them, because waking one costs more than a bot's whole turn."""

        def __init__(self, pipe: IO[bytes]) -> None:
            self._pipe, self._poll, self._unread = pipe, select.poll(), b""
            self._poll.register(pipe, select.POLLIN)
            weakref.finalize(self, pipe.close)  # no sooner: at the table, another thread may be reading

        def get(self, seconds: float) -> bytes | None:
            """The next line: empty at the end, and None if there is none in that time."""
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
        """The same through a thread, because Windows cannot poll a pipe."""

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
