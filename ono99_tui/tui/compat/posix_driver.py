"""Makes Ctrl+Z, `fg` and `bg` work as a shell expects, and reads keys with an `InputReader`.

Textual's driver suspends only its own process, which leaves a wrapper script holding the terminal. It also
starts up again on any SIGCONT, even in the background or when it is already running.
"""

import asyncio
import locale
import os
import select
import signal
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from ono99_tui.tui.compat.input_reader import InputReader

_SCREEN = 2  # Textual draws on standard error.
_CHECKS, _SECONDS_BETWEEN_CHECKS = 10, 3
_REPORT_KEY_PLACES = "\x1b[=4;2u"
"""This asks a terminal with the kitty protocol to say where a key is, so that Ctrl+C works on any layout."""
_LEAVE_FULL_SCREEN = b"\x1b[?1000;1003;1004;1006;1015;2004l\x1b[<u\x1b[?1049l\x1b[?7;25h"
"""This sequence puts the terminal back to normal.

It stops the reports of the mouse, the focus, pastes and keys, returns to the usual screen, and turns wrapping
and the cursor on.
"""


class PosixDriver(LinuxDriver):
    """A `PosixDriver` is Textual's Linux driver, with its own handling of signals, jobs and input."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._has_terminal = self._leaving = False
        self._raw_mode: list[Any] = []
        self._on(signal.SIGTSTP, lambda: self._step_aside(stop=os.getpid()))
        self._on(signal.SIGCONT, self._continued)
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, lambda *_: self._leave())

    def suspend_job(self) -> None:
        """Stop every process in the group, wrapper scripts too, as Ctrl+Z does."""
        self._step_aside(stop=0)

    def start_application_mode(self) -> None:
        while not self._in_foreground() and not self._leaving:
            time.sleep(0.05)
        if not self._leaving:
            self._has_terminal = True
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self.write(_REPORT_KEY_PLACES)
            self._raw_mode = termios.tcgetattr(self.fileno)
            # With these signals ignored, the game can still exit while it is in the background.
            for number in (signal.SIGTTOU, signal.SIGTTIN):
                signal.signal(number, signal.SIG_IGN)

    def stop_application_mode(self) -> None:
        if self._has_terminal:
            super().stop_application_mode()
            self._has_terminal = False

    def disable_input(self) -> None:
        if self._has_terminal:
            super().disable_input()

    def write(self, data: str) -> None:
        if self._has_terminal:
            super().write(data)

    def run_input_thread(self) -> None:
        # In the C locale Python turns on its UTF-8 mode, and this is then UTF-8 and not ASCII.
        reader, heard_at = InputReader(locale.getpreferredencoding(False)), time.monotonic()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.1)[0]:
                messages, heard_at = reader.feed(self._read()), time.monotonic()
            elif reader.patience and time.monotonic() - heard_at >= reader.patience:
                messages = reader.time_out()
            else:
                continue
            for message in messages:
                self.process_message(message)

    def _query_in_band_window_resize(self) -> None:
        """Do not ask for in-band resize reports, which stray input could fake. SIGWINCH is enough."""

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 65536):
                return data
        except OSError:
            pass
        if not os.isatty(self.fileno):  # The terminal has closed, perhaps with no SIGHUP.
            self._leave()
        self.exit_event.wait(0.1)
        return b""

    def _on(self, number: int, action: Callable[[], None]) -> None:
        """Have this signal run `action` on the event loop."""
        loop = asyncio.get_running_loop()
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(action))

    def _in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        except OSError:
            return True  # There is no job control.

    def _step_aside(self, stop: int | None) -> None:
        """Give the terminal back, stop a process, and retake the terminal once in the foreground again.

        `stop` is the id of the process to stop, 0 for the whole group, or `None` to stop nothing.
        """
        self.suspend_application_mode()
        handlers = {
            number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGTSTP, signal.SIGCONT)
        }
        if stop is not None:
            os.kill(stop, signal.SIGTSTP)  # The system ignores it if no shell could continue the job.
        self.resume_application_mode()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        self.send_message(self.SignalResume())

    def _continued(self) -> None:
        """Handle SIGCONT after a SIGSTOP, which gave no chance to hand the terminal back."""
        if self._leaving or not self._has_terminal:
            return
        if not self._in_foreground():
            self._step_aside(stop=None)
            return
        termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_mode)
        self._enable_bracketed_paste()
        self.send_message(self.SignalResume())

    def _leave(self) -> None:
        """Ask the app to exit, and start a thread that ends the process if the app does not."""
        if not self._leaving and not self._loop.is_closed():
            self._leaving = True
            threading.Thread(target=self._last_resort, daemon=True).start()
            self._loop.call_soon_threadsafe(self._app.exit)

    def _last_resort(self) -> None:
        """End the process if it cannot end by itself. The game is already on disk.

        Writing to a terminal that has closed can block for ever. While the terminal is still open, this waits
        longer, because the computer may only be busy.
        """
        with suppress(OSError, termios.error):
            for _check in range(_CHECKS):
                time.sleep(_SECONDS_BETWEEN_CHECKS)
                if not os.isatty(_SCREEN):
                    break
            if self._has_terminal:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before or self._raw_mode)
                if select.select([], [_SCREEN], [], 1)[1]:
                    os.write(_SCREEN, _LEAVE_FULL_SCREEN)
        os._exit(1)
