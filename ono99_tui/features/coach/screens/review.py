"""How a game swung, what was luck, and the costliest mistakes."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.debrief import Debrief
from ono99_tui.features.coach.screens.mistakes import MistakeHand, MistakeList, Selection
from ono99_tui.features.coach.screens.retry import open_retry
from ono99_tui.features.coach.screens.swing_chart import SwingChart
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.widgets.words import Words


async def open_review(app: Navigator, record: Record) -> None:
    app.push_screen(ReviewDialog(record))


class ReviewDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [bind("hint", "show_answer", N_("answer"))]

    def __init__(self, record: Record, person: int = 0) -> None:
        self._record, self._person = record, person
        self.debrief = debrief = Debrief(record, record.own_seats[person])
        buttons = {"retry": _("Try again"), "answer": _("Answer")} if debrief.mistakes else {}
        buttons |= {"next": _("Next player")} if len(record.own_seats) > 1 else {}
        super().__init__(debrief.title, buttons | {"close": _("Close")})
        self.selection = Selection(debrief.mistakes, self._show_selection)
        self._chart = SwingChart(debrief.review, self.selection)
        self._list, self._hand = MistakeList(debrief.count, self.selection), MistakeHand(self.selection)
        self._teaching, self._habit = Words(id="teaching"), Words(id="habit")
        self._game, self._mistakes = Vertical(id="game"), Vertical(id="mistakes")

    def body(self) -> ComposeResult:
        with self._game:
            yield self._chart
            yield Words(self.debrief.luck, id="luck")
        with self._mistakes:
            if self.debrief.mistakes:
                yield from (Horizontal(self._list, self._hand), self._teaching, self._habit)
            else:
                yield Words(self.debrief.count, classes="centred calm strong")

    def shapes(self) -> dict[str, bool]:
        return super().shapes() | {"-lofty": self.app.size.height >= 36}

    def on_screen_resume(self) -> None:
        self._show_selection()  # a retry may have answered it

    def on_resize(self) -> None:
        """In a short window, put the mistake first. The chart is then reached by scrolling."""
        first = self._mistakes if self.shapes()["-short"] else self._game
        if first in self.panel.children[1:]:
            self.panel.move_child(first, before=0)

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("up", "down") and len(self.debrief.mistakes) > 1:
            return N_("mistakes")
        return super().key_words(binding)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "show_answer" or bool(self.debrief.mistakes)

    def action_scroll(self, rows: int) -> None:
        """The arrows move through the mistakes, and scroll beyond the ends."""
        index = self.selection.index + rows
        scrolled_past = rows < 0 and self.panel.scroll_y > self._mistakes.virtual_region.y
        if abs(rows) == 1 and index in range(len(self.debrief.mistakes)) and not scrolled_past:
            self.selection.select(index)
            self._mistakes.scroll_visible(animate=False)
        else:
            super().action_scroll(rows)

    def action_show_answer(self) -> None:
        self.selection.mistake.answered = True
        self._show_selection()

    def act_on(self, name: str) -> None:
        if name == "next":
            person = (self._person + 1) % len(self._record.own_seats)
            self.app.switch_screen(ReviewDialog(self._record, person))
        elif name == "retry":
            self.post_message(requests.Run(open_retry, self._record, self.selection.mistake))
        elif name == "answer":
            self.action_show_answer()
        else:
            super().act_on(name)

    def _show_selection(self) -> None:
        if self.debrief.mistakes:
            mistake = self.selection.mistake
            self._teaching.update(mistake.teaching)
            self._teaching.set_class(mistake.answered, "-answered")
            self._habit.update(self.debrief.habit)
            self._habit.display = bool(self.debrief.habit)
            for widget in (self._chart, self._list, self._hand):
                widget.refresh()
