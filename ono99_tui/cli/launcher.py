"""Goes from parsed arguments to a running front end: the full screen if possible, or else line mode."""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Coroutine
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ono99_tui.app.features import EntryPoint, Features, OpenEntry
from ono99_tui.host.games import Setup
from ono99_tui.i18n import use_language
from ono99_tui.settings.preferences import Preferences, load_with_people, save_with_names
from ono99_tui.storage import history, people
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person

if TYPE_CHECKING:
    from ono99_tui.app.session import Session, Step
    from ono99_tui.tui.app import Ono99App


def run(front_end: Coroutine[Any, Any, object]) -> None:
    """Run a front end to its end, as `asyncio.run` would, but on a selector event loop.

    The usual loop on Windows stops listening for good once a caller resets a connection: see
    https://github.com/python/cpython/issues/93821.
    """
    woken, waker = socket.socketpair()
    with woken, waker, ExitStack() as undo, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        loop = runner.get_loop()
        loop.set_exception_handler(_report_unless_reset)
        # A signal must wake the loop. Windows' `select` sleeps through Ctrl+C, and so does any other if the
        # signal goes to another thread.
        waker.setblocking(False)
        loop.add_reader(woken, woken.recv, 64)
        with suppress(ValueError):  # Only the main thread may handle signals.
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(waker.fileno()))
        runner.run(front_end)


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Report an error in the event loop, unless it is a lost connection.

    On Windows, accepting a caller who has already hung up is an error, which asyncio would print.
    """
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


def open_database(features: Features) -> Database:
    """Open the database. If it is new, it gets the tables of the core and of every feature."""
    return Database(lambda: (people.SCHEMA, history.SCHEMA, *features.schemas()))


class Launcher:
    """A `Launcher` opens the database, loads the settings, and runs a front end for a command.

    The methods that run a front end return the exit status.
    """

    def __init__(self, args: Namespace, trusted_bots: Collection[str] = ()) -> None:
        from ono99_tui.host.local_games import LocalGames

        self._features: Features = args.features
        self.database = open_database(self._features)
        self.people = People(self.database)
        upgraded = self._features.upgrade(self.database)
        remembered, problems = load_with_people(self.people, self._features.switches)
        self._problems = [*upgraded, *problems]
        self.settings = replace(
            remembered,
            speed=getattr(args, "speed", remembered.speed),
            language=getattr(args, "lang", remembered.language),
        )
        use_language(self.settings.language)
        self._games = LocalGames(self.database, trusted_bots)
        self._plain = getattr(args, "plain", False) or not _has_full_screen()
        self._ascii_only = getattr(args, "ascii", False) or not _can_draw_boxes()

    def open_menu(self) -> int:
        return (
            self._run_lines(None, greet=True) if self._plain else self._run_app(lambda app: app.open_menu())
        )

    def play(self, setup: Setup) -> int:
        if self._plain:
            return self._run_lines(lambda session: session.games.start(setup), greet=True)
        return self._run_app(lambda app: app.go(app.session.games.start(setup)))

    def choose_player(self, name: str | None) -> Person:
        """Return who plays: the person with that name, for this run only, or else the one in the settings."""
        if name is not None:
            first = self.people.named(name).id
            self.settings = replace(self.settings, people=self.settings.people_with_first(first))
        return self.people.get(self.settings.people[0])

    def enter(self, entry: EntryPoint, name: str | None, *details: object) -> int:
        """Open an entry point as the menu would. A `name` overrides the player in the settings."""
        destination = OpenEntry(entry, self.choose_player(name), *details)

        def over_the_menu(app: "Ono99App") -> None:
            app.open_menu()
            app.go(destination)

        return (
            self._run_lines(lambda _session: destination, greet=True)
            if self._plain
            else self._run_app(over_the_menu)
        )

    def enter_without_menu(self, destination: OpenEntry) -> int:
        """Open an entry point with no menu below it, and no greeting."""
        if self._plain:
            return self._run_lines(lambda _session: destination, greet=False)
        return self._run_app(lambda app: app.go(destination))

    def bare_session(self) -> "Session":
        """Return a session for a command that needs no front end. Its notices go to standard error."""
        from ono99_tui.app.session import Notices, Session

        notices = Notices(lambda words: print(words, file=sys.stderr))
        notices.report(*self._problems)
        self.database.report_to(notices.report)
        preferences = Preferences(
            self.settings,
            lambda changes: notices.report(save_with_names(changes, self.people, self._features.switches)),
        )
        return Session(self.database, self._games, self._features, preferences, notices)

    def _run_lines(self, first: "Step | None", *, greet: bool) -> int:
        from ono99_tui.i18n.keyboards import number_row
        from ono99_tui.line_mode.app import LineMode
        from ono99_tui.line_mode.console import Console, allow_line_editing

        allow_line_editing()
        console = Console(ascii_only=self._ascii_only, number_row=number_row(self.settings.number_row))
        lines = LineMode(console, self.database, self._games, self._features, self.settings)
        lines.session.notices.report(*self._problems)
        try:
            run(lines.run(first, greet=greet))
        except asyncio.CancelledError:  # A handler of SIGTERM cancelled the task.
            return 143
        return 0

    def _run_app(self, start: "Callable[[Ono99App], object]") -> int:
        gc.disable()  # As in `__main__`, nearly all that is made from here to the first frame is kept.
        from ono99_tui.tui.compat.before_import import leave_out_the_command_palette

        leave_out_the_command_palette()
        from ono99_tui.tui.app import Ono99App

        app = Ono99App(
            self.database,
            self._games,
            self._features,
            self.settings,
            start,
            problems=self._problems,
            ascii_only=self._ascii_only,
        )
        run(app.run_async(auto_pilot=_collect_garbage_again))
        if app.failure:
            raise app.failure
        return app.return_code or 0


async def _collect_garbage_again(_pilot: object) -> None:
    """Turn garbage collection back on, except for what start-up made. Textual calls this once it is up."""
    gc.freeze()
    gc.enable()


def _has_full_screen() -> bool:
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr.
    return served or (all(each.isatty() for each in streams) and os.environ.get("TERM") != "dumb")


def _can_draw_boxes() -> bool:
    # Python switches to UTF-8 under LC_ALL=C, but the terminal has said that it is not.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        "╭━█▀→●…".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
