"""The game's side of a bot's process: starting it, its pipes, and ending it."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from enum import Enum, auto
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

SECONDS_TO_LEAVE = 2.0
WHERE = "where"
"""The request to print the stack and end."""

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
    """Requests go to `worker` pickled. Lines come back: JSON, or a stack as `faulthandler` prints it."""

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
            )
        finally:
            for descriptor in passed:
                os.close(descriptor)
        self._killed = False
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._read_lines, daemon=True).start()

    def send(self, request: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # if it has ended, `line` says so
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def line(self, seconds: float) -> bytes | None:
        """The next line: empty once the process has ended, and None if there is none in that time."""
        with contextlib.suppress(Empty):
            return self._lines.get(timeout=seconds)
        if self._process.poll() is None:
            return None
        with contextlib.suppress(Empty):
            return self._lines.get(timeout=1)  # its last output may still be in the pipe
        return b""

    def stack(self) -> bytes:
        """End the process, and return where it was."""
        self.send(WHERE)
        line = self.line(0.5)
        if line is None and sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)  # C code holds the GIL, so no thread can answer
            line = self.line(0.5)
        lines = []
        while line:
            lines.append(line)
            line = self.line(0.5)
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

    def _read_lines(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")
