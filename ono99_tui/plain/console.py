"""Lines out, lines in. No colour, no boxes and no cursor movement."""

import base64
import os
import shutil
import sys
from collections.abc import Callable, Mapping

from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.text.ascii import to_ascii
from ono99_tui.text.decoding import FORGIVING
from ono99_tui.text.keyboards import meant
from ono99_tui.text.names import printable


class Quit(Exception):
    """The player has left, or the input has ended."""


class Console:
    def __init__(self, *, ascii_only: bool, number_row: Mapping[str, str]) -> None:
        self.safe_to_quit: Callable[[], bool] = lambda: True
        self._number_row = number_row
        self._ascii_only = ascii_only

    def say(self, *lines: str) -> None:
        for line in map(printable, lines):
            print(to_ascii(line) if self._ascii_only else line, flush=True)

    async def hear(self) -> str:
        """The next line. A command comes back in English, whichever language it was typed in."""
        while (command := await self._next_command()) == "quit":
            if self.safe_to_quit():
                raise Quit
            self.say(
                f"{_('It could not be saved, so it will be lost.')} {_('Leave this game? Type yes or no.')}"
            )
            if await self._next_command() in ("yes", "quit"):
                raise Quit
            self.say(_("Play on") + ".")
        return command

    async def _next_command(self) -> str:
        line = await in_thread(_read_line)
        if not line:
            raise Quit
        typed = printable(line).strip().casefold()
        keys = "".join(meant(character, self._number_row) for character in typed)
        return _commands().get(typed) or _commands().get(keys, keys)

    async def ask(self, question: str, usual: str, *others: str) -> str:
        """Enter gives the usual answer. So does a card's key, which lets a script type them blindly."""
        while True:
            self.say(question)
            answer = await self.hear()
            if answer in (usual, *others):
                return answer
            if not answer or answer.isdecimal():
                return usual

    def copy(self, text: str) -> None:
        """Put it on the clipboard, where the terminal allows that."""
        if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            print(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a", end="", flush=True)

    def scroll_away(self) -> None:
        """Push a hand off the screen. Screen readers skip the empty lines."""
        if sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)


def _read_line() -> str:
    if not sys.stdin:
        return ""
    # Past the buffer: Python aborts at exit if a waiting thread still holds that buffer's lock.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return source.readline().decode(sys.stdin.encoding, FORGIVING)


def _commands() -> dict[str, str]:
    short = {
        "q": "quit",
        "h": "hint",
        "?": "help",
        "y": "yes",
        "n": "no",
        _("yes")[0]: "yes",
        _("no")[0]: "no",
    }
    return short | {
        _("hand"): "hand",
        _("total"): "total",
        _("players"): "players",
        _("gone"): "gone",
        _("hint"): "hint",
        _("help"): "help",
        _("quit"): "quit",
        _("yes"): "yes",
        _("no"): "no",
        _("older"): "older",
        _("review"): "review",
        _("go"): "go",
    }
