"""The app: its settings, and the ways from one main screen to another."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.screen import Screen
from textual.timer import Timer

from ono99_tui.engine.record import Record
from ono99_tui.storage import saves
from ono99_tui.storage.files import Unreadable
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import Settings, save_settings
from ono99_tui.table.table import Table
from ono99_tui.text.language import use_language
from ono99_tui.text.names import printable
from ono99_tui.ui.palette import PALETTES, textual_theme
from ono99_tui.ui.terminal import TerminalApp


class Ono99App(TerminalApp):
    """Screens are imported when they are first opened, which keeps the first frame early."""

    CSS_PATH = "app.tcss"
    TITLE = "O'NO 99"

    def __init__(
        self,
        settings: Settings,
        start: Callable[["Ono99App"], object] | None = None,
        *,
        warnings: Sequence[str] = (),
        trusted: Collection[str] = (),
        ascii_only: bool = False,
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.settings = settings
        self._start = start or Ono99App.open_menu
        self._warnings = warnings
        self._warned: set[str] = set()
        self._said_cannot_save = False
        self._trusted = trusted
        self._unsaved: dict[str, Any] = {}
        self._save_soon: Timer | None = None
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        # Setting `theme` the usual way would have every style sheet parsed twice before the first frame.
        self.set_reactive(Ono99App.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self._start(self)
        for warning in self._warnings:
            self.warn(warning)

    def on_unmount(self) -> None:
        self._save_settings()

    def warn(self, message: str) -> None:
        """Tell the player, but only once."""
        if message not in self._warned:
            self._warned.add(message)
            self.notify(printable(message), severity="warning", timeout=12, markup=False)

    def cannot_save(self, error: OSError) -> None:
        if not self._said_cannot_save:
            self._said_cannot_save = True
            self.warn(saves.cannot_save(error))

    def change(self, **changes: Any) -> None:
        """Change settings, and remember them."""
        self.settings = replace(self.settings, **changes)
        self.theme = self.settings.theme
        if "language" in changes:
            use_language(self.settings.language)
        self._unsaved |= changes
        if self._save_soon is None:  # not at every key of a name
            self._save_soon = self.set_timer(0.3, self._save_settings)

    def open_menu(self) -> None:
        from ono99_tui.ui.screens.menu import MenuScreen

        self.show(MenuScreen())

    def play(self, record: Record, file: SaveFile | None = None) -> None:
        from ono99_tui.ui.screens.table import TableScreen

        self.show(TableScreen(Table(record, self._trusted), file or SaveFile.new(record)))

    def resume(self, path: Path) -> None:
        try:
            self.play(*saves.resume(path))
        except Unreadable as why:
            self.warn(saves.cannot_open(path, why))

    def show(self, screen: Screen[Any]) -> None:
        """Make this the only screen."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _save_settings(self) -> None:
        unsaved, self._unsaved, self._save_soon = self._unsaved, {}, None
        try:
            if unsaved:
                save_settings(unsaved)
        except OSError as error:
            self.cannot_save(error)
