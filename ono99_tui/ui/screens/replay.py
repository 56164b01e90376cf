"""A record, step by step on the real table."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.engine.record import Record
from ono99_tui.table.timeline import Timeline
from ono99_tui.text import N_, _
from ono99_tui.text.tables import deal_number
from ono99_tui.ui import requests
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import bind
from ono99_tui.ui.pacer import Pacer
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.tabletop import Tabletop


class ReplayScreen(TablePage):
    AUTO_FOCUS = ""
    BINDINGS = [
        bind("left", "step(-1)", N_("back"), N_("back, forward")),
        bind("right", "step(1)", N_("forward"), N_("back, forward")),
        bind("up", "round(-1)", N_("round back"), N_("round back, round on")),
        bind("down", "round(1)", N_("round on"), N_("round back, round on")),
        bind("erase", "step(-1)"),
        bind("confirm", "step(1)"),
        bind("select", "step(1)"),
        bind("page_up", "round(-1)"),
        bind("page_down", "round(1)"),
        bind("first", "go_to(0)", in_help=N_("first step, last step")),
        bind("last", "end", in_help=N_("first step, last step")),
        bind("show_hands", "flip", N_("show hands"), N_("show hands")),
        bind("log", "log", in_help=N_("log of the game")),
        bind("help", "help"),
        bind("back", "dismiss", N_("close"), N_("close")),
        bind("quit", "app.quit"),
    ]

    def __init__(self, record: Record, preferences: Preferences) -> None:
        super().__init__()
        self.feed = Feed(record.rules, record.seats, record.own_seats, remarks=preferences.settings.remarks)
        self.table = Tabletop(self.feed, f"{_('Replay')} · {deal_number(record.seed)}")
        self.table.hand.can_focus = False
        self._pacer = Pacer(self.feed, lambda: preferences.settings)
        self._timeline = Timeline(record)
        self._face_up = False
        self._showing: Worker[None] | None = None
        self.step = 0
        self._redraw()

    def key_words(self, binding: Binding) -> str:
        return N_("hide hands") if binding.id == "show_hands" and self._face_up else binding.description

    def action_help(self) -> None:
        self.post_message(requests.Explain(self.feed.scene.rules, list(Binding.make_bindings(self.BINDINGS))))

    def action_step(self, by: int) -> None:
        if by > 0 and self.step < self._timeline.last_step:
            if self._showing:
                self._redraw()
            self.step += 1
            self._say_where()
            self._showing = self.run_worker(self._show_step)
        else:
            self.action_go_to(self.step + by)

    async def _show_step(self) -> None:
        for event in self._timeline.events(self.step, self.step, self._viewers):
            await self._pacer.show(event)
        self._showing = None

    def action_round(self, by: int) -> None:
        self.action_go_to(self._timeline.round_start(self.step, by))

    def action_end(self) -> None:
        self.action_go_to(self._timeline.last_step)

    def action_go_to(self, step: int) -> None:
        self.step = max(0, min(step, self._timeline.last_step))
        self._redraw()

    def action_flip(self) -> None:
        self._face_up = not self._face_up
        self.refresh_bindings()
        self._redraw()

    @property
    def _viewers(self) -> Sequence[int]:
        return range(len(self.feed.seats)) if self._face_up else [self.feed.holder]

    def _redraw(self) -> None:
        """A key never waits for an animation: it cuts it short."""
        if self._showing:
            self._showing.cancel()
            self._showing = None
        self.feed.jump(self._timeline.events(0, self.step, self._viewers))
        self._say_where()

    def _say_where(self) -> None:
        message = _("Step {number} of {count}")
        self.table.prompt.say(message.format(number=self.step, count=self._timeline.last_step), "accent")
