"""Runs a program in a pseudo-terminal and times what it paints. It reads /proc, so it needs Linux."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections import deque
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
GAME = [sys.executable, "-m", "ono99_tui"]
MINIMAL = [sys.executable, str(Path(__file__).with_name("minimal_app.py"))]


class Program:
    def __init__(self, command, home=None, size=(80, 24), **variables):
        self._scratch = tempfile.TemporaryDirectory()
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", *reversed(size), 0, 0))
        environment = {
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "ONO99_HOME": str(home or self._scratch.name),
            **variables,
        }
        self.bytes_written = 0
        self._screen = pyte.Screen(*size)
        self._emulator = pyte.ByteStream(self._screen)
        self._unseen = deque()
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=ROOT
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._master)
        self._scratch.cleanup()

    @property
    def text(self):
        """Return the text on the emulated screen.

        The raw output has only the cells that changed, so words may not be whole there.
        """
        while self._unseen:
            self._emulator.feed(self._unseen.popleft()[1])
        return self._shown()

    def press(self, key):
        self._since = time.perf_counter()
        os.write(self._master, key.encode())

    def seconds_until_paint(self):
        """Wait until anything is painted, and return the seconds since the last key."""
        if not self._read(60):
            raise TimeoutError
        return self._unseen[-1][0] - self._since

    def seconds_until(self, words, gone=False):
        """Wait until the screen shows these words, or with `gone` until it no longer does.

        Return the seconds since the last key, or since the launch if no key has been pressed.
        """
        while True:
            if not self._unseen and not self._read(60):
                raise TimeoutError(words)
            while self._read(0.02):  # the emulator is slow, so it waits for a lull
                pass
            while self._unseen:
                arrived, data = self._unseen.popleft()
                self._emulator.feed(data)
                if (words in self._shown()) != gone:
                    return arrived - self._since

    def until_quiet(self, seconds=0.3):
        """Wait until the program has written nothing for this long, and return how many bytes it wrote."""
        before = self.bytes_written
        while self._read(seconds):
            pass
        return self.bytes_written - before

    def _read(self, patience):
        if not select.select([self._master], [], [], patience)[0]:
            return False
        data = os.read(self._master, 1 << 20)
        self._unseen.append((time.perf_counter(), data))
        self.bytes_written += len(data)
        return True

    def _shown(self):
        screen = self._screen  # its own `display` is many times slower
        return "\n".join(
            "".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines)
        )

    def mebibytes(self):
        return (
            int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGESIZE")
            / 2**20
        )

    def cpu_seconds(self):
        ticks = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def launch_seconds(command, words, home=None):
    with Program(command, home) as program:
        return program.seconds_until(words)


def report(what, ours, theirs, unit, limit):
    print(
        f"{what:38}{ours:7.1f} against {theirs:6.1f} {unit:4}{ours / theirs:5.2f}×  (at most {limit}×)",
        flush=True,
    )
