"""Goes from parsed arguments to a running front end: the full screen if possible, or else line mode.

It also turns the options that set the table, such as `--players`, into settings.
"""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Coroutine
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ono99_tui.app.features import EntryPoint, Features, OpenEntry
from ono99_tui.characters.cast import DEFAULT_LEVEL, newcomers
from ono99_tui.cli.options import (
    UsageError,
    check_tokens,
    check_twist,
)
from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import MIN_PLAYERS, STANDARD, TWISTS
from ono99_tui.host.bots import BUILT_IN, BotError, find
from ono99_tui.host.games import Setup
from ono99_tui.i18n import _, use_language
from ono99_tui.settings.declarations import NO_TWIST, Settings
from ono99_tui.settings.preferences import Preferences, load_with_people, save_with_names, with_current_people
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
        # Nearly all that start-up makes is kept for good, so looking for garbage in it is wasted time.
        gc.disable()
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


def launcher_and_table(args: Namespace, *, bots_only: bool = False) -> tuple[Launcher, Settings]:
    """Check the table options and the bots that they name. Return a launcher and the table's settings."""
    args.bot = [find(spec) or spec for spec in args.bot]
    launcher = Launcher(args, trusted_bots=args.bot)
    table = table_for(args, launcher.settings, bots_only=bots_only)
    for spec in dict.fromkeys(args.bot):
        _try_out(spec)
    if args.name:  # This comes last, so that a command that is refused adds nobody to the database.
        table = replace(table, people=tuple(launcher.people.named(name).id for name in args.name))
    return launcher, with_current_people(table, launcher.people)


def table_for(args: Namespace, last: Settings, *, bots_only: bool = False) -> Settings:
    """Return the settings that the flags ask for. Anything that they do not set comes from `last`."""
    table = replace(last, seats=_line_up(args, last, bots_only=bots_only))
    if args.rules:  # An edition given with --rules also resets the saved house rules and twist.
        table = replace(
            table,
            rules=args.rules,
            twist=NO_TWIST,
            tokens=Settings.tokens,
            stop_at_zero=False,
            pass_double=False,
        )
    if args.twist in TWISTS:
        check_twist(args.rules)
        table = replace(table, rules=STANDARD.name)
    table = replace(table, twist=args.twist or table.twist)
    edition = table.table_rules
    check_tokens(edition, args.tokens)
    if args.tokens is not None:
        table = replace(table, tokens=args.tokens)
    if len(table.seats) > edition.max_players:
        message = _(
            "the {edition} rules seat {least} to {most} players, not {count}: change --players or --rules"
        )
        most, count = edition.max_players, len(table.seats)
        raise UsageError(
            message.format(edition=edition.twist or edition.name, least=MIN_PLAYERS, most=most, count=count)
        )
    return table


def _line_up(args: Namespace, last: Settings, *, bots_only: bool) -> tuple[str, ...]:
    """Return who sits in each seat, given `--players`, `--difficulty`, `--name` and `--bot`."""
    if not (args.name or args.bot or bots_only):
        table = replace(last, seats=last.seats_for(args.players or len(last.seats)))
        return table.seats_at(args.difficulty) if args.difficulty else table.seats
    named = [PERSON] * max(len(args.name), not bots_only) + args.bot
    players = args.players or (max(len(named), MIN_PLAYERS) if args.bot else max(len(named), len(last.seats)))
    if len(named) > players:
        message = _(
            "--name and --bot fill {count} seats, but --players is {players}: raise it or leave it out"
        )
        raise UsageError(message.format(count=len(named), players=players))
    return (*named, *newcomers(args.difficulty or last.level or DEFAULT_LEVEL, players - len(named), named))


def _try_out(spec: str) -> None:
    """Load a bot that is not built in, and raise `UsageError` if that fails, before the screen opens."""
    if spec not in BUILT_IN:
        from ono99_tui.host.outside.process import BotProcess

        try:
            with closing(BotProcess(spec, seed=0, seat=0)) as bot:
                bot.load()
        except BotError as error:
            raise UsageError(f"{spec}: {error}") from None
