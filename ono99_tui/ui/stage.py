"""What the app and its routes work with: the club, the settings, and the stack of screens."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVarTuple

from textual.screen import Screen
from textual.timer import Timer

from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.settings import THEMES, Settings
from ono99_tui.storage.settings_file import save_settings
from ono99_tui.table.link import Link
from ono99_tui.text.keyboards import number_row
from ono99_tui.text.language import use_language
from ono99_tui.ui import screens
from ono99_tui.ui.palette import textual_theme
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.terminal import TerminalApp

if TYPE_CHECKING:
    from ono99_tui.table.lobby import ShutOut

Details = TypeVarTuple("Details")
_EN_ROUTE = "en route"


class Stage(TerminalApp):
    def __init__(self, club: Club, settings: Settings, *, ascii_only: bool) -> None:
        super().__init__(settings, ascii_only=ascii_only)
        if self.animation_level != "full":  # TEXTUAL_ANIMATIONS asks this of every Textual app
            settings = replace(settings, reduced_motion=True)
        self.club = club
        self.preferences = Preferences(settings, self._settings_changed)
        self.notices = Notices(partial(self.notify, severity="warning", timeout=12, markup=False))
        self.link: Link | None = None
        """The game at this keyboard, until it is left."""
        self.shut_out: ShutOut | None = None
        """Why the app ended, if it started at a table that it could not reach or open."""
        self._unsaved_settings: dict[str, Any] = {}
        self._save_soon: Timer | None = None
        for name in THEMES:
            self.register_theme(textual_theme(name, self.colour_depth))
        # Setting `theme` the usual way would have every style sheet parsed twice before the first frame.
        self.set_reactive(Stage.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def show(self, screen: Screen[Any]) -> None:
        """Make this the only screen."""
        self.workers.cancel_group(self, _EN_ROUTE)
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def go(self, route: Callable[["Stage", *Details], Awaitable[None]], *details: *Details) -> None:
        """Take a route that needs a moment. It is given up if the player goes elsewhere meanwhile."""
        self.run_worker(partial(route, self, *details), group=_EN_ROUTE, exclusive=True)

    def open_menu(self) -> None:
        self.leave_table()  # first, so that the menu finds that game free to continue
        saved = next(self.notices.readable(self.club.unfinished()), None)
        self.show(screens.menu.MenuScreen(self.preferences, saved))

    def play(self, link: Link) -> None:
        self.leave_table()
        self.link = link
        self.show(screens.game.GameScreen(link, self.preferences, self.notices))

    def leave_table(self) -> None:
        if self.link:
            self.link.close()
            self.link = None

    def _settings_changed(self, changes: Mapping[str, Any]) -> None:
        self.theme = self.preferences.settings.theme
        self.number_row = number_row(self.preferences.settings.number_row)
        if "language" in changes:
            use_language(changes["language"])
        self._unsaved_settings |= changes
        if self._save_soon is None:  # not at every key of a name
            self._save_soon = self.set_timer(0.3, self.save_settings)

    def save_settings(self) -> None:
        unsaved, self._unsaved_settings, self._save_soon = self._unsaved_settings, {}, None
        if unsaved:
            self.notices.report(save_settings(unsaved))
