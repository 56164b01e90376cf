"""Holds the session and the stack of screens. A feature's routes get this part of the app."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from textual.screen import Screen
from textual.timer import Timer

from ono99_tui.app.features import Answer, Destination, Failure, Features, OpenEntry, Page, Route
from ono99_tui.app.session import Notices, Session
from ono99_tui.engine.record import Record
from ono99_tui.host.games import Games
from ono99_tui.host.link import Link
from ono99_tui.i18n import _, use_language
from ono99_tui.i18n.keyboards import number_row
from ono99_tui.settings.declarations import THEMES, Settings
from ono99_tui.settings.preferences import Preferences, save_with_names
from ono99_tui.storage.database import Database
from ono99_tui.tui.keys import Keymap
from ono99_tui.tui.palette import textual_theme
from ono99_tui.tui.screens.base import PageDialog
from ono99_tui.tui.terminal import TerminalApp


class LeaveQuestion(NamedTuple):
    """Holds the texts of the dialog that asks the player to confirm leaving a table."""

    heading: str
    warning: str
    stay: str
    """This is the label of the button that says no."""


class OpenTable(Protocol):
    """An `OpenTable` is the game that the player is at, alone or with friends. Leaving it closes it."""

    def ask_before_leaving(self) -> LeaveQuestion | None:
        """Return the question to ask first, or `None` if the player can simply leave."""

    def close(self) -> None: ...


class LocalTable(NamedTuple):
    """A `LocalTable` is the `OpenTable` for a game that is played only at this keyboard."""

    link: Link

    def ask_before_leaving(self) -> LeaveQuestion | None:
        """Save the game, and return a question only if that fails."""
        if self.link.save():
            return None
        return LeaveQuestion(
            _("Leave this game?"), _("It could not be saved, so it will be lost."), _("Play on")
        )

    def close(self) -> None:
        self.link.close()


_ROUTES = "routes"
"""Routes run in this worker group, one at a time."""


class Navigator(TerminalApp):
    """A `Navigator` holds the session, runs routes, and shows the screen for each destination."""

    def __init__(
        self, database: Database, games: Games, features: Features, settings: Settings, *, ascii_only: bool
    ) -> None:
        super().__init__(settings, Keymap(features.keys), ascii_only=ascii_only)
        if self.animation_level != "full":  # TEXTUAL_ANIMATIONS asks this of every Textual app.
            settings = replace(settings, reduced_motion=True)
        notices = Notices(partial(self.notify, severity="warning", timeout=12, markup=False))
        self.session = Session(
            database, games, features, Preferences(settings, self._settings_changed), notices
        )
        self.table: OpenTable | None = None
        self.closing: list[asyncio.Task[None]] = []
        """These tasks clean up tables that the player has left. The app waits for them before it ends."""
        self.failure: Failure | None = None
        """If this is set before `exit`, the program ends with its message."""
        self._unsaved_settings: dict[str, Any] = {}
        self._save_soon: Timer | None = None
        for name in THEMES:
            self.register_theme(textual_theme(name, self.colour_depth))
        # Setting `theme` the usual way would have every style sheet parsed twice before the first frame.
        self.set_reactive(Navigator.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def show(self, screen: Screen[Any]) -> None:
        """Make this the only screen, and cancel any route that is running."""
        self.workers.cancel_group(self, _ROUTES)
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def go(self, destination: Destination) -> None:
        """Show a destination: an entry point, a finished game's result, a page or a game."""
        match destination:
            case None:
                pass
            case OpenEntry(entry=entry, details=details):
                assert entry.screen, f"{entry.name} has no screen"
                self.run_route(entry.screen, *details)
            case Record() as record:
                self.run_route(_after_game, self.session.people.with_current_names(record))
            case Page() as page:
                self.push_screen(_dialog_for(page))
            case link:
                from ono99_tui.tui.screens.game import GameScreen

                self.sit_at(LocalTable(link))
                self.show(GameScreen(link, self.session))

    def run_route(self, route: Route, *details: object) -> None:
        """Run a route and go where it leads. It is cancelled if the player goes elsewhere first."""

        async def run() -> None:
            self.go(await route(self, *details))

        work: Callable[[], Awaitable[None]] = run
        self.run_worker(work, group=_ROUTES, exclusive=True)

    def follow_answer(self, answer: Answer) -> None:
        """Run an answer's route. Unless the answer returns to its page, what follows replaces all pages."""

        async def follow(app: Navigator) -> Destination:
            destination = await answer.then(app) if answer.then else None
            if answer.returns:
                return destination
            if destination is None:
                self.open_menu()
            elif isinstance(destination, Page):
                while isinstance(self.screen_stack[-2], PageDialog):
                    self.pop_screen()
                self.switch_screen(_dialog_for(destination))
                return None
            return destination

        self.run_route(follow)

    def open_menu(self) -> None:
        from ono99_tui.tui.screens.menu import MenuScreen

        self.sit_at(None)  # Close the game first, so that the menu finds it free to continue.
        self.show(MenuScreen(self.session))

    def sit_at(self, table: OpenTable | None) -> None:
        """Close the open table, if there is one, and make this the open table."""
        if self.table:
            self.table.close()
        self.table = table

    async def tables_closed(self) -> None:
        """Wait until the tables that the player has left are cleaned up."""
        if self.closing:
            await asyncio.wait(self.closing)
            self.closing.clear()

    def _settings_changed(self, changes: Mapping[str, Any]) -> None:
        self.theme = self.session.settings.theme
        self.keymap.number_row = number_row(self.session.settings.number_row)
        if "language" in changes:
            use_language(changes["language"])
        self._unsaved_settings |= changes
        if self._save_soon is None:  # The delay avoids a save at every key while a name is typed.
            self._save_soon = self.set_timer(0.3, self.save_settings)

    def save_settings(self) -> None:
        """Write the settings that have changed since the last save, and report any problem."""
        unsaved, self._unsaved_settings, self._save_soon = self._unsaved_settings, {}, None
        if unsaved:
            self.session.notices.report(
                save_with_names(unsaved, self.session.people, self.session.features.switches)
            )


def _dialog_for(page: Page) -> PageDialog:
    if page.text_box:
        from ono99_tui.tui.screens.text_page import TextPageDialog  # Textual's text box is slow to import.

        return TextPageDialog(page)
    dialog = (page.dialog or PageDialog)(page)
    assert isinstance(dialog, PageDialog)
    return dialog


async def _after_game(app: Navigator, record: Record) -> Destination:
    """Show what the game's mode has to follow it, or else the standings."""
    from ono99_tui.tui.screens.standings import standings_for

    mode = app.session.features.mode_of(record.kind)
    if mode.next_page and (onward := await mode.next_page(app, record)):
        return onward
    if mode.result_screen:
        return await mode.result_screen(app, record)
    app.push_screen(await standings_for(record, app.session, app.screen))
    return None
