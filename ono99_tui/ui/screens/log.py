"""The whole log, and the cards that have gone, for windows with no room for them on the table."""

from textual.app import ComposeResult

from ono99_tui.text import N_, _
from ono99_tui.text.narrator import gone_words
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.log import GameLog
from ono99_tui.ui.widgets.words import Words


class LogDialog(Dialog):
    BINDINGS = [
        bind("log", "escape"),
        bind("up", "scroll(-1)", N_("scroll")),
        bind("down", "scroll(1)", N_("scroll")),
    ]

    def __init__(self, feed: Feed) -> None:
        super().__init__(_("Log"), {"close": _("Close")})
        self._story = GameLog(feed)
        self._gone = gone_words(feed.scene)

    def body(self) -> ComposeResult:
        yield Words(self._gone, classes="centred calm")
        yield self._story

    def action_scroll(self, rows: int) -> None:
        self._story.look_back(-rows)
