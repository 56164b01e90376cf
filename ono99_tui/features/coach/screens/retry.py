"""A second try at a mistake, on the real table."""

from textual.binding import Binding

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.debrief import Mistake
from ono99_tui.features.coach.retry import Retry
from ono99_tui.frontend.session import Session
from ono99_tui.text import N_, _
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT


async def open_retry(app: Navigator, record: Record, mistake: Mistake) -> None:
    app.push_screen(RetryScreen(Retry(app.session.games, record, mistake), app.session))


class RetryScreen(TablePage):
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "dismiss", N_("back to the review"))]

    def __init__(self, retry: Retry, session: Session) -> None:
        super().__init__()
        self._retry = retry
        self.table = LiveTable(retry, _("Retry"), session, retry.choice)

    def key_words(self, binding: Binding) -> str:
        return "" if binding.id in ("quit", "hold") else binding.description

    def on_mount(self) -> None:
        self.work_on(self._play_out)

    async def _play_out(self) -> None:
        await self.table.presenter.follow_round()
        await self.table.note(_("Retry"), self._retry.outcome, {"back": _("Back to the review")})
        self.dismiss()
