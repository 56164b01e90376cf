"""A record, step by step on the real table."""

from textual.binding import Binding

from ono99_tui.engine.record import Record
from ono99_tui.table.timeline import Timeline
from ono99_tui.text import _
from ono99_tui.text.tables import deal_number
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.pacer import TEMPO
from ono99_tui.ui.screens.help import HelpDialog
from ono99_tui.ui.screens.stage import Stage
from ono99_tui.ui.widgets.captions import KeyBar, KeyHint


class ReplayScreen(Stage[None]):
    BINDINGS = [
        Binding("right,enter,space", "step(1)"),
        Binding("left,backspace", "step(-1)"),
        Binding("down,pagedown", "round(1)"),
        Binding("up,pageup", "round(-1)"),
        Binding("home", "go_to(0)"),
        Binding("end", "end"),
        Binding("f", "flip"),
        Binding("escape", "leave"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__(Feed(record.rules, record.seats), f"{_('Replay')} · {deal_number(record.seed)}")
        self._timeline = Timeline(record)
        self._face_up = False
        self.step = 0
        self._redraw()

    def key_hints(self) -> list[KeyHint]:
        return [
            KeyHint("←", _("back"), "left"),
            KeyHint("→", _("forward"), "right"),
            KeyHint("↑", _("round back"), "up"),
            KeyHint("↓", _("round on"), "down"),
            KeyHint("f", _("hide hands") if self._face_up else _("show hands"), "f"),
            KeyHint("Esc", _("close"), "escape"),
        ]

    def action_help(self) -> None:
        keys = [(hint.shown, hint.does) for hint in self.key_hints()]
        self.app.push_screen(
            HelpDialog(self.feed.scene.rules, [*keys, ("Home End", _("first step, last step"))])
        )

    def action_step(self, by: int) -> None:
        if by > 0 and self.step < self._timeline.last_step:
            self.step += 1
            for event in self._timeline.events(self.step, self.step, self._viewers):
                self.feed.publish(event, TEMPO[self.app.settings.speed])
            self._say_where()
        else:
            self.action_go_to(self.step + by)

    def action_round(self, by: int) -> None:
        self.action_go_to(self._timeline.round_start(self.step, by))

    def action_end(self) -> None:
        self.action_go_to(self._timeline.last_step)

    def action_go_to(self, step: int) -> None:
        self.step = max(0, min(step, self._timeline.last_step))
        self._redraw()

    def action_flip(self) -> None:
        self._face_up = not self._face_up
        self.query_one(KeyBar).hints = self.key_hints()
        self._redraw()

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            self.app.exit()  # it was opened from the command line

    @property
    def _viewers(self) -> range | list[int]:
        return range(len(self.feed.seats)) if self._face_up else [self.feed.home]

    def _redraw(self) -> None:
        self.feed.jump(self._timeline.events(0, self.step, self._viewers))
        self._say_where()

    def _say_where(self) -> None:
        message = _("Step {number} of {count}")
        self.view.prompt.say(message.format(number=self.step, count=self._timeline.last_step), "accent")
