"""Runs a program in a pseudo-terminal and times what it paints. It reads /proc, so: Linux only."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

GAME = [sys.executable, "-m", "ono99_tui"]
MINIMAL = [sys.executable, str(Path(__file__).with_name("minimal_app.py"))]


class Program:
    def __init__(self, command, home=None, size=(80, 24)):
        self._scratch = tempfile.TemporaryDirectory()
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", *reversed(size), 0, 0))
        environment = {
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "ONO99_HOME": str(home or self._scratch.name),
        }
        self._since = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._master)
        self._scratch.cleanup()

    def press(self, key):
        self._since = time.perf_counter()
        os.write(self._master, key.encode())

    def seconds_until(self, words=""):
        """From the launch, or the last key, until those words are painted, or anything is."""
        painted = b""
        while not painted or words.encode() not in painted:
            if not select.select([self._master], [], [], 60)[0]:
                raise TimeoutError(words)
            painted += os.read(self._master, 1 << 20)
        return time.perf_counter() - self._since

    def until_quiet(self, seconds=0.3):
        painted = b""
        while select.select([self._master], [], [], seconds)[0]:
            painted += os.read(self._master, 1 << 20)
        return painted.decode(errors="replace")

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
