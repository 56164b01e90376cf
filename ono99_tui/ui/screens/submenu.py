"""A short list of places, which would crowd the menu."""

from collections.abc import Sequence

from textual.app import ComposeResult

from ono99_tui.frontend.home import Entry
from ono99_tui.text import _
from ono99_tui.ui import requests
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.menu_lines import MenuLines


class Submenu(Dialog):
    def __init__(self, heading: str, entries: Sequence[Entry]) -> None:
        super().__init__(heading, {"close": _("Close")})
        self.id, self.button_row.can_focus = "submenu", False
        self._lines = MenuLines([(entry,) for entry in entries], self._open).add_class("gap")
        self._lines.styles.height = len(entries)

    def body(self) -> ComposeResult:
        yield self._lines

    def _open(self, name: str) -> None:
        self.post_message(requests.Open(name))
