"""A second try at a mistake from a review, and the rest of its round."""

from textual.binding import Binding

from ono99_tui.engine.record import Record
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.front.retry import Retry
from ono99_tui.front.review import Mistake
from ono99_tui.text import N_, _
from ono99_tui.ui.keys import bind
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT


class RetryScreen(TablePage):
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "dismiss", N_("back to the review"))]

    def __init__(
        self, club: Club, record: Record, mistake: Mistake, preferences: Preferences, notices: Notices
    ) -> None:
        super().__init__()
        self._retry = retry = Retry(club, record, mistake)
        self.table = LiveTable(retry, _("Retry"), preferences, notices, retry.choice)

    def key_words(self, binding: Binding) -> str:
        return "" if binding.id in ("quit", "hold") else binding.description

    def on_mount(self) -> None:
        self.work_on(self._play_out)

    async def _play_out(self) -> None:
        await self.table.presenter.follow_round()
        await self.table.note(_("Retry"), self._retry.outcome, {"back": _("Back to the review")})
        self.dismiss()
