"""A second try at a position from a review."""

from functools import partial

from textual.binding import Binding

from ono99_tui.coach.review import Decision
from ono99_tui.front.notices import Notices
from ono99_tui.front.retry import RetryChoice
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _
from ono99_tui.ui.keys import CARDS, bind
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT


class RetryScreen(TablePage):
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "dismiss", N_("back to the review"))]

    def __init__(self, link: Link, decision: Decision, preferences: Preferences, notices: Notices) -> None:
        super().__init__()
        self.table = LiveTable(link, _("Retry"), preferences, notices, partial(RetryChoice, decision))

    def key_words(self, binding: Binding) -> str:
        if binding.id in CARDS:
            return N_("try a card")
        return "" if binding.id == "quit" else binding.description

    def on_mount(self) -> None:
        self.run_worker(self.table.presenter.follow_round())

    def action_hint(self) -> None:
        self.table.hand.hint()
