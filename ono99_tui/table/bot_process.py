"""An outside bot at the table, in a process of its own.

There it can print, spin or crash without touching the screen or the game. This protects against
accidents, not malice: the process has all the user's rights.
"""

import contextlib
import json
import pickle
import subprocess
import sys
from queue import Empty, SimpleQueue
from threading import Thread

from ono99_tui.engine import Card, View
from ono99_tui.table.bots import BotError, check_answer

SECONDS_TO_LOAD = 20.0
SECONDS_TO_CHOOSE = 5.0


class BotProcess:
    """Sends pickled requests to `bot_worker`, and reads one line of JSON back for each."""

    def __init__(self, spec: str, seed: int, seat: int) -> None:
        self._process = subprocess.Popen(
            # -P: a stray random.py in the working folder must not shadow the standard library.
            [sys.executable, "-P", "-m", "ono99_tui.table.bot_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of the terminal
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._introduction: tuple[str, int, int] | None = (spec, seed, seat)
        Thread(target=self._read_replies, daemon=True).start()

    def load(self) -> None:
        if self._introduction:
            introduction, self._introduction = self._introduction, None
            self._ask(introduction, SECONDS_TO_LOAD)

    def choose(self, view: View) -> Card:
        self.load()
        return check_answer(view, self._ask(view, SECONDS_TO_CHOOSE))

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _ask(self, request: object, seconds: float) -> object:
        assert self._process.stdin
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            reply = json.loads(self._replies.get(timeout=seconds))
        except Empty:
            raise BotError(f"it did not answer within {seconds:g} seconds") from None
        except (OSError, ValueError):
            raise BotError("its process ended") from None
        if "error" in reply:
            raise BotError(reply["error"])
        return reply["answer"]

    def _read_replies(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                self._replies.put(line)
        self._replies.put(b"")
