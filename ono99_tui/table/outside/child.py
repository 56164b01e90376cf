"""The game's side of a bot's process: starting it, its pipes, and ending it."""

import contextlib
import os
import signal
import subprocess
import sys
from enum import Enum, auto
from pathlib import Path

from ono99_tui.table.outside.pipes import SECONDS_TO_LEAVE, WHERE, Lines, Requests

# The worker must be this very copy of the game, whichever one a fresh Python would find.
_START = f"""import sys
sys.path.insert(0, {str(Path(__file__).parents[3])!a})
import ono99_tui
del sys.path[0]
from ono99_tui.table.outside.worker import main
main(*map(int, sys.argv[1:]))"""


class Streams(Enum):
    """What a bot may use of the game's standard streams."""

    NONE = auto()
    STDERR = auto()
    STDERR_AND_KEYBOARD = auto()


class Child:
    """Requests go to `worker` pickled. Lines come back: a card, JSON, or what `faulthandler` prints."""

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
        self._killed = False
        assert self._process.stdin and self._process.stdout
        self._requests, self._lines = Requests(self._process.stdin), Lines(self._process.stdout)

    def send(self, request: object) -> None:
        try:
            self._requests.send(request)
        except (OSError, ValueError):
            return  # it has ended, and `line` will say so

    def line(self, seconds: float) -> bytes | None:
        """The next line: empty once the process has ended, and None if there is none in that time."""
        line = self._lines.get(seconds)
        if line is None and self._process.poll() is not None:
            return self._lines.get(1) or b""  # its last output may still be in the pipe
        return line

    def stack(self) -> bytes:
        """End the process, and return where it was."""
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
        """Give it a moment to close its files and end by itself. Returns its exit status."""
        try:
            self._hang_up()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_LEAVE)
        finally:
            self.kill()
        return self._process.returncode

    def kill(self) -> None:
        if self._killed:
            return
        self._killed = True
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
