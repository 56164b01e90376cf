"""From the command line to a front end: the full screen where there is one, and lines elsewhere."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from ono99_tui.frontend.features import Features
from ono99_tui.frontend.places import OpenPlace, Place
from ono99_tui.settings.seating import load_with_people, save_with_names
from ono99_tui.storage import history, people
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.table.games import Setup
from ono99_tui.text.language import use_language

if TYPE_CHECKING:
    from ono99_tui.frontend.session import Session, Step
    from ono99_tui.ui.app import Ono99App


def open_database(features: Features) -> Database:
    """Open the database. If it is new, it gets the tables of the core and of every feature."""
    return Database(lambda: (people.SCHEMA, history.SCHEMA, *features.schemas()))


class Launcher:
    def __init__(self, args: Namespace, trusted_bots: Collection[str] = ()) -> None:
        from ono99_tui.table.local_games import LocalGames

        self._features: Features = args.features
        self.database = open_database(self._features)
        self.people = People(self.database)
        upgraded = self._features.upgrade(self.database)
        remembered, problems = load_with_people(self.people)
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

    def open_place(self, place: Place, name: str | None, *details: object) -> int:
        """Open a place as the menu would. A `name` overrides the player in the settings."""
        destination = OpenPlace(place, self.choose_player(name), *details)

        def over_the_menu(app: "Ono99App") -> None:
            app.open_menu()
            app.go(destination)

        return (
            self._run_lines(lambda _session: destination, greet=True)
            if self._plain
            else self._run_app(over_the_menu)
        )

    def open_alone(self, destination: OpenPlace) -> int:
        """Open a place with no menu below it, and no greeting."""
        if self._plain:
            return self._run_lines(lambda _session: destination, greet=False)
        return self._run_app(lambda app: app.go(destination))

    def bare_session(self) -> "Session":
        """For a command that needs no front end. Its notices go to standard error."""
        from ono99_tui.frontend.notices import Notices
        from ono99_tui.frontend.session import Session
        from ono99_tui.settings.preferences import Preferences

        notices = Notices(lambda words: print(words, file=sys.stderr))
        notices.report(*self._problems)
        self.database.report_to(notices.report)
        preferences = Preferences(
            self.settings, lambda changes: notices.report(save_with_names(changes, self.people))
        )
        return Session(self.database, self._games, self._features, preferences, notices)

    def _run_lines(self, first: "Step | None", *, greet: bool) -> int:
        import asyncio

        from ono99_tui.launch.event_loop import run
        from ono99_tui.plain.console import Console
        from ono99_tui.plain.line_mode import LineMode
        from ono99_tui.text.keyboards import number_row

        console = Console(ascii_only=self._ascii_only, number_row=number_row(self.settings.number_row))
        lines = LineMode(console, self.database, self._games, self._features, self.settings)
        lines.session.notices.report(*self._problems)
        try:
            run(lines.run(first, greet=greet))
        except asyncio.CancelledError:  # by a handler of SIGTERM
            return 143
        return 0

    def _run_app(self, start: "Callable[[Ono99App], object]") -> int:
        # Nearly all that start-up makes is kept for good, so looking for garbage in it is wasted time.
        gc.disable()
        from ono99_tui.launch.event_loop import run
        from ono99_tui.ui.compat.no_palette import leave_out_the_palette

        leave_out_the_palette()
        from ono99_tui.ui.app import Ono99App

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
    """Textual calls this once the app is up."""
    gc.freeze()
    gc.enable()


def _has_full_screen() -> bool:
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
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
