"""Sums mode: the player calls the new total, as at a real table."""

from collections.abc import Callable

from textual.app import ComposeResult

from ono99_tui.frontend.sums import Sum
from ono99_tui.text import _
from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.keys import bind
from ono99_tui.ui.repeat_guard import now
from ono99_tui.ui.screens.note import Note
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.sum_picture import SumPicture
from ono99_tui.ui.widgets.words import Words, ink

_ERASE = "←"
_KEYPAD = {f"digit_{digit}": digit for digit in "1234567890"} | {"minus_sign": "-", "erase": _ERASE}
_MOST_STARS_IN_A_ROW = 10


class SumDialog(Note):
    """It closes at once on a right answer. After the last try it shows the solution, and waits."""

    BINDINGS = [bind(id, f"type('{face}')") for id, face in _KEYPAD.items()]
    least_width = 64

    def __init__(self, plan: Callable[[], FloorPlan], sum: Sum) -> None:
        super().__init__(plan, sum.question, "", {"call": _("Call it")}, escape="skip")
        self.ready_at = now()
        self._sum, self._picture = sum, SumPicture(sum)
        stars = "★ " * sum.stars if sum.stars <= _MOST_STARS_IN_A_ROW else f"★ × {sum.stars}"
        hint = _("Type the answer, and earn a star.")
        self._mark = Words(
            ink(stars.strip(), "gold", "bold") if stars else ink(hint, "muted"), id="mark", classes="centred"
        )
        self._keypad = Buttons({face: face for face in _KEYPAD.values()}, numbered=False, id="keypad")
        self._keypad.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self._picture, self._mark, self._keypad)

    def action_type(self, face: str) -> None:
        typed = self._picture.answer
        if self._sum.over:
            return
        if face == _ERASE:
            self._picture.answer = typed[:-1]
        elif len(typed) < 3 and (face != "-" or not typed):
            self._picture.answer = typed + face

    def act_on(self, name: str) -> None:
        if name in _KEYPAD.values():
            self.action_type(name)
        elif name != "call" or self._sum.over:
            super().act_on(name)
        elif self._picture.answer.lstrip("-"):
            self._call(int(self._picture.answer))

    def _call(self, answer: int) -> None:
        words = self._sum.mark(answer)
        if self._sum.right:
            self.dismiss("right")
            return
        self._mark.update(ink(words, "calm", "bold"))
        self._picture.answer = str(self._sum.total) if self._sum.over else ""
        if self._sum.over:
            self._picture.refresh()
            self.add_class("-solved")
            self.button_row.relabel({"on": _("Play on")})
