"""Lines out, lines in. No colour, no boxes and no cursor movement."""

import io
import shutil
import sys

from ono99_tui.text.ascii import to_ascii
from ono99_tui.text.names import printable


class Quit(Exception):
    """The player has left, or the input has ended."""


class Console:
    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def say(self, *lines: str) -> None:
        for line in map(printable, lines):
            print(to_ascii(line) if self._ascii_only else line, flush=True)

    def hear(self) -> str:
        """The next line, trimmed and in lower case."""
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise Quit
        return printable(line).strip().casefold()

    def scroll_away(self) -> None:
        """Push a hand off the screen. Screen readers skip the empty lines."""
        if sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)
