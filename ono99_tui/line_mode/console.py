"""Prints lines and reads commands, with no colour, no boxes and no cursor movement."""

import asyncio
import atexit
import base64
import os
import shutil
import sys
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import NoReturn

from ono99_tui.app import clipboard
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _, translate
from ono99_tui.i18n.ascii import to_ascii
from ono99_tui.i18n.keyboards import normalise_key
from ono99_tui.i18n.typed import printable

Commands = Callable[[str], Iterable[str] | None]
"""Such a function returns the lines that answer a command, or `None` if it does not know the command."""

_WORDS = (
    *(N_("hand"), N_("total"), N_("players"), N_("gone"), N_("last"), N_("log"), N_("hint")),
    *(N_("long"), N_("short"), N_("settings"), N_("help"), N_("commands"), N_("quit")),
    *(N_("yes"), N_("no"), N_("older"), N_("review"), N_("go"), N_("copy")),
)
_SHORT = {"q": "quit", "h": "hint", "?": "help", "y": "yes", "n": "no"}


class Quit(Exception):
    """This is raised when the player quits, or the input ends."""


class GoTo(Exception):
    """This is raised when the player leaves a prompt by typing one of the words in `Console.exits`."""

    def __init__(self, word: str) -> None:
        self.word = word


def no_commands(_command: str) -> None:
    """Answer no command. This is the default wherever a `Commands` function is optional."""


class Console:
    """A `Console` does line mode's input and output, and runs the commands that work at every prompt."""

    def __init__(self, *, ascii_only: bool, number_row: Mapping[str, str]) -> None:
        self.leave_warning: Callable[[], str] = lambda: ""
        """If this returns a warning, the player must confirm before they leave."""
        self.extras: Commands = no_commands
        """This answers the commands that work at every prompt."""
        self.exits: Collection[str] = ()
        """These words leave any prompt, as `quit` does, to open an entry point or start a game."""
        self.asides: Mapping[str, Callable[[str], Awaitable[object]]] = {}
        """These async commands work at every prompt without leaving it. Each gets the rest of its line."""
        self.words, self.verbs = list(_WORDS), [N_("set")]
        """These commands may be typed in the player's language.

        A word is a whole line, and a verb starts one.
        """
        self.long = False
        """This says whether the player wants the longer wording."""
        self.number_row = number_row
        self._said: set[str] = set()
        self._ascii_only = ascii_only
        self._reading: asyncio.Task[str] | None = None
        """This task reads the next line. It is kept until used, so a cancelled question loses nothing."""
        self._asking, self._asked = False, asyncio.Event()

    def say(self, *lines: str) -> None:
        for line in map(printable, lines):
            print(to_ascii(line) if self._ascii_only else line, flush=True)

    def say_once(self, *lines: str) -> None:
        self.say(*(line for line in lines if line not in self._said))
        self._said.update(lines)

    async def hear(self) -> str:
        """Read the next line and return it as a command, in English whichever language it was typed in.

        Raise `Quit` or `GoTo` if the player leaves.
        """
        while (command := await self._next_command()) == "quit" or command in self.exits:
            await self._leave(command)
        return command

    async def listen(self, also: Commands, otherwise: str, *, to_the_end: bool = False) -> NoReturn:
        """Run commands while no question is open, until cancelled or the player leaves.

        `also` answers extra commands. A piped line that is no command is kept for the next question. At a
        terminal, such a line gets the reply `otherwise`. The end of piped input quits only with `to_the_end`.
        """
        while True:
            line = await asyncio.shield(reading := self._read())
            if reading is not self._reading:
                continue
            if not self._asking:
                person, command = sys.stdin.isatty(), self._to_command(line)
                if not line and (person or to_the_end):
                    raise Quit
                if command == "quit" or command in self.exits or self._is_aside(command):
                    # Clear this first, so that a question that opens meanwhile gets the next line.
                    self._reading = None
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
        """Raise `Quit` or `GoTo`, unless there is a warning and the player decides to stay."""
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
        return self._to_command(line)

    def _read(self) -> asyncio.Task[str]:
        """Return the task that reads the next line, and start one if there is none."""
        self._reading = self._reading or asyncio.create_task(in_thread(_read_line))
        return self._reading

    def _to_command(self, line: str) -> str:
        """Turn a typed line into an English command, expanding short forms and the number row's keys."""
        verb, _space, rest = " ".join(map(printable, line.split())).partition(" ")
        for english in self.verbs:
            if verb.casefold() in (english, translate(english)):
                return f"{english} {rest}"  # The rest stays as typed, because it may hold a name.
        typed = f"{verb} {rest}".strip().casefold()
        keys = "".join(normalise_key(character, self.number_row) for character in typed)
        known = _SHORT | {_("yes")[0]: "yes", _("no")[0]: "no", _("rules"): "help"}
        known |= {translate(word): word for word in self.words}
        return known.get(typed) or known.get(keys, keys)

    async def obey(self, command: str, also: Commands = no_commands) -> bool:
        """Run a command if `also` knows it or it works at every prompt. Return whether it was run."""
        if self._is_aside(command):
            word, _space, rest = command.partition(" ")
            await self.asides[word](rest)
            return True
        for commands in (also, self._wording, self.extras):
            if (lines := commands(command)) is not None:
                for line in lines:  # Each line is said as soon as it is ready.
                    self.say(line)
                return True
        return False

    def _is_aside(self, command: str) -> bool:
        word = command.partition(" ")[0]
        return word in self.asides and (word == command or word in self.verbs)

    def _wording(self, command: str) -> list[str] | None:
        """Answer the commands `long` and `short`, which switch the wording."""
        if command not in ("long", "short"):
            return None
        self.long = command == "long"
        return [_("Long wording. Type short to go back.") if self.long else _("Short wording.")]

    async def ask(self, question: str, usual: str, *others: str, also: Commands = no_commands) -> str:
        """Ask until `usual` or one of `others` is typed, and return it. `also` answers extra commands.

        Enter or any other number gives `usual`. If that is "no" they repeat the question, so that a late key
        never quits. But a piped number always gives `usual`, so that a script can send only card keys.
        """
        while True:
            self.say(question)
            answer = await self.hear()
            if answer in (usual, *others):
                return answer
            piped_number = answer.isdecimal() and not sys.stdin.isatty()
            if piped_number or (usual != "no" and (answer.isdecimal() or not answer)):
                return usual
            await self.obey(answer, also)

    async def confirm(self, question: str) -> bool:
        """Ask a question that takes yes or no, and return whether the answer is yes."""
        return await self.ask(f"{question} {_('Type yes or no.')}", "no", "yes") == "yes"

    async def choose(self, question: str, answers: Collection[str]) -> str:
        """Ask until one of these answers is typed. Unlike `ask`, it has no answer to fall back on."""
        self.say(question)
        while (answer := await self.hear()) not in answers:
            await self.obey(answer)
            self.say(question)
        return answer

    async def ask_for_text(self, question: str) -> str:
        """Ask for free text, such as a name, and return it.

        A script may not expect the question. So with piped input this waits only briefly, leaves a command or
        a number for the next question, and returns an empty string if no text comes.
        """
        reading = self._read()
        if sys.stdin.isatty():
            self.say(question)
            if not (line := await asyncio.shield(reading)) or self._to_command(line) == "quit":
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
        """Return whether a line is free text, and not empty, a number or a command."""
        first, _space, _rest = self._to_command(line).partition(" ")
        return bool(first) and not first.isdecimal() and first not in (*self.words, *self.verbs)

    def signal(self, sequence: str) -> None:
        """Send a control sequence that prints nothing, if there is a terminal to take it."""
        at_a_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        if at_a_terminal and not ("\x1b" in sequence and _prints_escapes()):
            print(sequence, end="", flush=True)

    async def copy(self, text: str) -> None:
        """Copy text to the clipboard, or else ask the terminal to, and tell the player whether it worked."""
        if await clipboard.copy(text):
            self.say(_("Copied!"))
        else:
            self.signal(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")
            self.say(_("If it will not paste, select it and copy it yourself."))

    def offer_to_copy(self, text: str) -> None:
        """Make the command `copy` copy this text from now on, at any prompt."""
        self.asides = {**self.asides, "copy": lambda _rest: self.copy(text)}

    def scroll_away(self) -> None:
        """Push a hand off the screen. Screen readers skip the empty lines."""
        if sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines, flush=True)


def _prints_escapes() -> bool:
    """Return whether this is the classic Windows console, which shows an escape sequence as text."""
    if sys.platform != "win32":
        return False
    from rich.console import detect_legacy_windows

    return detect_legacy_windows()


def allow_line_editing() -> None:
    """Let the player edit a line with the arrows before entering it. A Windows console does that itself."""
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        with suppress(ImportError):  # Python can be built without it.
            import readline  # noqa: F401
        # The game may end while a line is being read, and readline then leaves the echo off.
        modes = termios.tcgetattr(sys.stdin)

        def restore() -> None:
            with suppress(termios.error):  # The terminal may have gone.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

        atexit.register(restore)


def _read_line() -> str:
    if not sys.stdin:
        return ""
    if sys.stdin.isatty() and sys.stdout.isatty():
        try:
            return input() + "\n"
        except EOFError:
            return ""
    # Bypass the buffer: Python aborts at exit if a waiting thread still holds that buffer's lock.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    return source.readline().decode(sys.stdin.encoding, "replace")
