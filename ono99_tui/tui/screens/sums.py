"""Asks the player for the new total, in sums mode."""

from collections.abc import Callable

from textual.app import ComposeResult

from ono99_tui.app.choosing import Sum
from ono99_tui.i18n import N_, _
from ono99_tui.tui.floor_plan import FloorPlan
from ono99_tui.tui.keys import bind, now
from ono99_tui.tui.screens.table import Note
from ono99_tui.tui.widgets.base import Buttons, Words, ink
from ono99_tui.tui.widgets.pictures import SumPicture

_ERASE = "←"
_KEYPAD = {f"digit_{digit}": digit for digit in "1234567890"} | {"minus_sign": "-", "erase": _ERASE}
_MOST_STARS_IN_A_ROW = 10


class SumDialog(Note):
    """A `SumDialog` asks the player to work out the new total, in sums mode.

    It closes at once on a right answer. After the last try it shows the solution, and waits.
    """

    BINDINGS = [bind(id, f"type('{label}')") for id, label in _KEYPAD.items()]
    least_width = 64
    about = (N_("Work out the total after your card, type it, and press {confirm}. You have two tries."),)

    def __init__(self, plan: Callable[[], FloorPlan], sum: Sum) -> None:
        super().__init__(plan, sum.question, "", {"call": _("Call it")}, escape="skip")
        self.ready_at = now()
        self._sum, self._picture = sum, SumPicture(sum)
        stars = "★ " * sum.stars if sum.stars <= _MOST_STARS_IN_A_ROW else f"★ × {sum.stars}"
        hint = _("Type the answer, and earn a star.")
        self._mark = Words(
            ink(stars.strip(), "gold", "bold") if stars else ink(hint, "muted"), id="mark", classes="centred"
        )
        self._keypad = Buttons({label: label for label in _KEYPAD.values()}, numbered=False, id="keypad")
        self._keypad.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self._picture, self._mark, self._keypad)

    def action_type(self, label: str) -> None:
        """Apply the keypad's key with this label to the answer: a digit, the minus sign or erase."""
        typed = self._picture.answer
        if self._sum.over:
            return
        if label == _ERASE:
            self._picture.answer = typed[:-1]
        elif len(typed) < 3 and (label != "-" or not typed):
            self._picture.answer = typed + label

    def act_on(self, name: str) -> None:
        if name in _KEYPAD.values():
            self.action_type(name)
        elif name != "call" or self._sum.over:
            super().act_on(name)
        elif self._picture.answer.lstrip("-"):
            self._call(int(self._picture.answer))

    def _call(self, answer: int) -> None:
        """Check an answer. Close if it is right, or else offer another try or show the solution."""
        words = self._sum.mark(answer)
        if self._sum.right:
            self.dismiss("right")
            return
        self._mark.update(ink(words, "calm", "bold"))
        self._picture.answer = str(self._sum.total) if self._sum.over else ""
        if self._sum.over:
            self._picture.refresh()
            self.add_class("-solved")
            self.set_buttons({"on": _("Play on")})
