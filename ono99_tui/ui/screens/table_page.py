"""What the screens with a table on them share."""

from textual.app import ComposeResult

from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.tabletop import Tabletop


class TablePage(Page[None]):
    table: Tabletop

    @property
    def aside(self) -> int:
        return self.table.plan.log.width

    def content(self) -> ComposeResult:
        yield self.table

    def action_hint(self) -> None:
        self.table.hand.hint()

    def action_log(self) -> None:
        from ono99_tui.ui.screens.log import LogDialog

        self.app.push_screen(LogDialog(self.table.feed))
