"""The real command in a pseudo-terminal or a Windows console, with an emulator to read its screen."""

import contextlib
import os
import queue
import select
import struct
import subprocess
import sys
import threading
import time

import pyte

COMMAND = [sys.executable, "-m", "ono99_tui"]
PATIENCE = 60


class Emulator:
    def __init__(self, size):
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    def __enter__(self):
        return self

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def restored(self):
        return self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")

    def scribble(self, words):
        """Clear the screen and write on it, behind the program's back."""
        self._stream.feed(f"\x1b[2J\x1b[H{words}".encode())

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

    def _show(self, data):
        self.output += data
        self._stream.feed(data)


class PseudoTerminal(Emulator):
    def __init__(self, *arguments, controlling=True, command=COMMAND, size=(80, 24), **environment):
        import fcntl
        import termios

        super().__init__(size)
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes = termios.tcgetattr(self.slave)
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

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def restored(self):
        import termios

        return super().restored and termios.tcgetattr(self.master) == self.modes

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, width, height):
        import fcntl
        import termios

        self._screen.resize(height, width)
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def read(self, seconds=0.02):
        """Take what the program writes within that time."""
        end = time.monotonic() + seconds
        while select.select([self.master], [], [], max(0, end - time.monotonic()))[0]:
            self._show(os.read(self.master, 65536))

    def hang_up(self):
        for name in ("master", "slave"):
            with contextlib.suppress(OSError):
                os.close(getattr(self, name))
            setattr(self, name, -1)


class WindowsConsole(Emulator):
    def __init__(self, *arguments, size=(80, 24), **environment):
        super().__init__(size)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.windows_console", *arguments],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"COLUMNS": str(size[0]), "LINES": str(size[1])} | environment,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        self._written = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read_the_pipe, daemon=True)
        self._reader.start()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)  # the environment's python.exe has a child, which goes a moment later

    def type(self, keys):
        self.process.stdin.write(keys.encode())

    def read(self, seconds=0.02):
        """Take what the program writes within that time."""
        end = time.monotonic() + seconds
        with contextlib.suppress(queue.Empty):
            while True:
                self._show(self._written.get(timeout=max(0, end - time.monotonic())))

    def _read_the_pipe(self):
        while data := self.process.stdout.read(65536):
            self._written.put(data)


Terminal = WindowsConsole if sys.platform == "win32" else PseudoTerminal
