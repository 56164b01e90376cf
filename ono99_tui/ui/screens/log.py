"""The whole log, for windows with no room for it beside the table."""

from textual.app import ComposeResult
from textual.binding import Binding

from ono99_tui.text import _
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.log import Story


class LogDialog(Dialog):
    BINDINGS = [
        Binding("l", "escape"),
        Binding("up", "look_back(1)"),
        Binding("down", "look_back(-1)"),
        Binding("pageup", "look_back(15)"),
        Binding("pagedown", "look_back(-15)"),
    ]
    panel_width = 48

    def __init__(self, feed: Feed) -> None:
        super().__init__(_("Log (↑↓ scrolls)"), {"close": _("Close")})
        self._feed = feed

    def body(self) -> ComposeResult:
        yield Story(self._feed)

    def action_look_back(self, rows: int) -> None:
        self.query_one(Story).look_back(rows)
