"""A screen that shows the table: for play, a lesson, a replay or a retry."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from ono99_tui.ui.feed import Feed
from ono99_tui.ui.screens.page import Answer, Page
from ono99_tui.ui.widgets.captions import KeyBar, KeyHint, TitleBar
from ono99_tui.ui.widgets.table_view import TableView


class Stage(Page[Answer]):
    AUTO_FOCUS = "Hand"
    BINDINGS = [Binding("question_mark", "help"), Binding("l", "log")]

    def __init__(self, feed: Feed, label: str) -> None:
        super().__init__()
        self.feed = feed
        self._label = label
        self.view = TableView(feed)

    def key_hints(self) -> list[KeyHint]:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        # Placed before the first frame, which would otherwise show everything in a heap.
        self.view.arrange_for(Size(self.app.size.width, self.app.size.height - 2))
        yield TitleBar(self.feed, self._label)
        yield self.view
        yield KeyBar(self.key_hints())

    def action_help(self) -> None:
        from ono99_tui.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self.feed.scene.rules))

    def action_log(self) -> None:
        from ono99_tui.ui.screens.log import LogDialog

        self.app.push_screen(LogDialog(self.feed))
