"""The real command in a real pseudo-terminal, with an emulator to read its screen."""

import contextlib
import os
import select
import struct
import subprocess
import sys
import time

import pyte

COMMAND = [sys.executable, "-m", "ono99_tui"]
PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, controlling=True, command=COMMAND, size=(80, 24), **environment):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def restored(self):
        import termios

        left_full_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        return left_full_screen and termios.tcgetattr(self.master) == self.modes

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def scribble(self, words):
        """Clear the screen and write on it, behind the program's back."""
        self._stream.feed(f"\x1b[2J\x1b[H{words}".encode())

    def resize(self, width, height):
        import fcntl
        import termios

        self._screen.resize(height, width)
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self, seconds=0.02):
        """Take what the program writes within that time."""
        end = time.monotonic() + seconds
        while select.select([self.master], [], [], max(0, end - time.monotonic()))[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self._stream.feed(data)

    def wait_until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < end, self.text
            self.read()

    def wait_for(self, words):
        self.wait_until(lambda: words in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def hang_up(self):
        for name in ("master", "slave"):
            with contextlib.suppress(OSError):
                os.close(getattr(self, name))
            setattr(self, name, -1)
