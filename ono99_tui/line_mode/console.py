"""Lines out, lines in. No colour, no boxes and no cursor movement."""

import asyncio
import base64
import os
import shutil
import sys
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from typing import NoReturn

from ono99_tui.app import clipboard
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _, translate
from ono99_tui.i18n.ascii import to_ascii
from ono99_tui.i18n.keyboards import normalise_key
from ono99_tui.text.names import printable

Commands = Callable[[str], Iterable[str] | None]
"""From a command to the lines that answer it, or `None` if it is not one of these."""

_WORDS = (
    *(N_("hand"), N_("total"), N_("players"), N_("gone"), N_("last"), N_("log"), N_("hint")),
    *(N_("long"), N_("short"), N_("settings"), N_("help"), N_("commands"), N_("quit")),
    *(N_("yes"), N_("no"), N_("older"), N_("review"), N_("go"), N_("copy")),
)
_SHORT = {"q": "quit", "h": "hint", "?": "help", "y": "yes", "n": "no"}


class Quit(Exception):
    """The player has left, or the input has ended."""


class GoTo(Exception):
    """The player has left for one of the console's places."""

    def __init__(self, place: str) -> None:
        self.place = place


def no_commands(_command: str) -> None:
    return None


class Console:
    def __init__(self, *, ascii_only: bool, number_row: Mapping[str, str]) -> None:
        self.leave_warning: Callable[[], str] = lambda: ""
        """If it gives any words, leaving asks first."""
        self.extras: Commands = no_commands
        """The commands that work at every prompt."""
        self.places: Collection[str] = ()
        """The commands that leave any prompt, as `quit` does."""
        self.asides: Mapping[str, Callable[[str], Awaitable[object]]] = {}
        """The commands that work at every prompt, and take a moment. Each gets the rest of its line."""
        self.words, self.verbs = list(_WORDS), [N_("set")]
        """The commands that may be typed in the player's language: whole lines, and first words."""
        self.long = False
        """Whether the player wants the longer wording."""
        self.number_row = number_row
        self._said: set[str] = set()
        self._ascii_only = ascii_only
        self._reading: asyncio.Task[str] | None = None
        """The task reading the next line. It is kept until used, so a cancelled question loses nothing."""
        self._asking, self._asked = False, asyncio.Event()

    def say(self, *lines: str) -> None:
        for line in map(printable, lines):
            print(to_ascii(line) if self._ascii_only else line, flush=True)

    def say_once(self, *lines: str) -> None:
        self.say(*(line for line in lines if line not in self._said))
        self._said.update(lines)

    async def hear(self) -> str:
        """The next line. A command comes back in English, whichever language it was typed in."""
        while (command := await self._next_command()) == "quit" or command in self.places:
            await self._leave(command)
        return command

    async def listen(self, also: Commands, otherwise: str, *, to_the_end: bool = False) -> NoReturn:
        """Run commands while no question is open. The end of piped input quits only with `to_the_end`.

        Any other piped line is kept for the next question. At a terminal, it gets the reply `otherwise`.
        """
        while True:
            line = await asyncio.shield(reading := self._read())
            if reading is not self._reading:
                continue
            if not self._asking:
                person, command = sys.stdin.isatty(), self._understood(line)
                if not line and (person or to_the_end):
                    raise Quit
                if command == "quit" or command in self.places or self._is_aside(command):
                    self._reading = None  # first, so that a question that opens meanwhile gets the next line
                    await (self.obey(command) if self._is_aside(command) else self._leave(command))
                    continue
                if (obeyed := await self.obey(command, also)) or person:
                    self._reading = None
                    if not obeyed:
                        self.say(otherwise)
                    continue
            self._asked.clear()
            await self._asked.wait()

    async def _leave(self, command: str) -> None:
        if not (warning := self.leave_warning()) or await self._leaves_anyway(warning):
            raise Quit if command == "quit" else GoTo(command)
        self.say(_("Play on") + ".")

    async def _leaves_anyway(self, warning: str) -> bool:
        self.say(f"{warning} {_('Leave this game? Type yes or no.')}")
        return await self._next_command() in ("yes", "quit")

    async def _next_command(self) -> str:
        self._asking = True
        try:
            line = await asyncio.shield(self._read())
        finally:
            self._asking = False
            self._asked.set()
        if not line:
            raise Quit
        self._reading = None
        return self._understood(line)

    def _read(self) -> asyncio.Task[str]:
        self._reading = self._reading or asyncio.create_task(in_thread(_read_line))
        return self._reading

    def _understood(self, line: str) -> str:
        verb, _space, rest = " ".join(map(printable, line.split())).partition(" ")
        for english in self.verbs:
            if verb.casefold() in (english, translate(english)):
                return f"{english} {rest}"  # as typed, for it may hold a name
        typed = f"{verb} {rest}".strip().casefold()
        keys = "".join(normalise_key(character, self.number_row) for character in typed)
        known = _SHORT | {_("yes")[0]: "yes", _("no")[0]: "no", _("rules"): "help"}
        known |= {translate(word): word for word in self.words}
        return known.get(typed) or known.get(keys, keys)

    async def obey(self, command: str, also: Commands = no_commands) -> bool:
        """Answer it, if it is one of this prompt's commands or one that works everywhere."""
        if self._is_aside(command):
            word, _space, rest = command.partition(" ")
            await self.asides[word](rest)
            return True
        for commands in (also, self._wording, self.extras):
            if (lines := commands(command)) is not None:
                for line in lines:  # each as soon as it is ready
                    self.say(line)
                return True
        return False

    def _is_aside(self, command: str) -> bool:
        word = command.partition(" ")[0]
        return word in self.asides and (word == command or word in self.verbs)

    def _wording(self, command: str) -> list[str] | None:
        if command not in ("long", "short"):
            return None
        self.long = command == "long"
        return [_("Long wording. Type short to go back.") if self.long else _("Short wording.")]

    async def ask(self, question: str, usual: str, *others: str, also: Commands = no_commands) -> str:
        """Ask until there is an answer. Any other number gives `usual`, so a script can send only card keys.

        Enter also gives `usual`, unless that is "no": then it repeats the question, so it never quits.
        """
        while True:
            self.say(question)
            answer = await self.hear()
            if answer in (usual, *others):
                return answer
            if answer.isdecimal() or (not answer and usual != "no"):
                return usual
            await self.obey(answer, also)

    async def choose(self, question: str, answers: Collection[str]) -> str:
        """Ask until one of these answers is typed. Unlike `ask`, it has no answer to fall back on."""
        self.say(question)
        while (answer := await self.hear()) not in answers:
            await self.obey(answer)
            self.say(question)
        return answer

    async def ask_for_text(self, question: str) -> str:
        """A script may not expect it, so from a pipe it waits only briefly, and takes no command."""
        reading = self._read()
        if sys.stdin.isatty():
            self.say(question)
            if not (line := await asyncio.shield(reading)) or self._understood(line) == "quit":
                raise Quit
        else:
            await asyncio.wait([reading], timeout=0.2)
            if not reading.done() or self._is_text(reading.result()):
                self.say(question)
                await asyncio.wait([reading], timeout=2)
            if not (reading.done() and self._is_text(line := reading.result())):
                return ""
        self._reading = None
        return printable(line).strip()

    def _is_text(self, line: str) -> bool:
        first, _space, _rest = self._understood(line).partition(" ")
        return bool(first) and not first.isdecimal() and first not in (*self.words, *self.verbs)

    def signal(self, sequence: str) -> None:
        """Send a control sequence that prints nothing, if there is a terminal to take it."""
        at_a_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        if at_a_terminal and not ("\x1b" in sequence and _prints_escapes()):
            print(sequence, end="", flush=True)

    async def copy(self, text: str) -> None:
        """Copy it, or else ask the terminal to, and say which."""
        if await clipboard.copy(text):
            self.say(_("Copied!"))
        else:
            self.signal(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")
            self.say(_("If it will not paste, select it and copy it yourself."))

    def offer_to_copy(self, text: str) -> None:
        """From now on, `copy` at any prompt copies this."""
        self.asides = {**self.asides, "copy": lambda _rest: self.copy(text)}

    def scroll_away(self) -> None:
        """Push a hand off the screen. Screen readers skip the empty lines."""
        if sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)


def _prints_escapes() -> bool:
    """The classic Windows console shows an escape sequence as text."""
    if sys.platform != "win32":
        return False
    from rich.console import detect_legacy_windows

    return detect_legacy_windows()


def _read_line() -> str:
    if not sys.stdin:
        return ""
    # Bypass the buffer: Python aborts at exit if a waiting thread still holds that buffer's lock.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return source.readline().decode(sys.stdin.encoding, "replace")
