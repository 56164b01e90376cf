"""Sums mode: the player calls the new total, as at a real table."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.text import _
from ono99_tui.text.sums import mark_sum, sum_question
from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.keys import bind
from ono99_tui.ui.repeat_guard import now
from ono99_tui.ui.screens.note import Note
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.pictures import CardPicture, Lettered
from ono99_tui.ui.widgets.words import Words, chip

_ERASE = "←"
_KEYPAD = {f"digit_{digit}": digit for digit in "1234567890"} | {"minus_sign": "-", "erase": _ERASE}


class SumDialog(Note):
    """It answers "right" at once, or else shows the correction and waits."""

    BINDINGS = [bind(id, f"type('{face}')") for id, face in _KEYPAD.items()]

    def __init__(self, plan: Callable[[], FloorPlan], view: View, card: Card) -> None:
        super().__init__(plan, sum_question(view, card), "", {"call": _("Call it")}, escape="skip")
        self.ready_at = now()
        self._view, self._card = view, card
        self._typed = ""
        self._answer = Lettered("?", "accent", id="answer")
        self._correction = Words(id="correction", classes="centred calm strong")
        self._keypad = Buttons({face: face for face in _KEYPAD.values()}, numbered=False, id="keypad")
        self._keypad.can_focus = False

    def body(self) -> ComposeResult:
        with Horizontal(id="sum"):
            yield Lettered(str(self._view.total), "ink")
            yield Words("+" if self._card in NUMBERS else "", classes="sign")
            yield CardPicture(self._card)
            yield Words(chip(self._card), id="chip")
            yield Words("=", classes="sign")
            yield self._answer
        yield self._correction
        yield self._keypad

    def action_type(self, face: str) -> None:
        if self.has_class("-corrected"):
            return
        if face == _ERASE:
            self._typed = self._typed[:-1]
        elif len(self._typed) < 3 and (face != "-" or not self._typed):
            self._typed += face
        self._answer.text = self._typed or "?"

    def act_on(self, name: str) -> None:
        if name in _KEYPAD.values():
            self.action_type(name)
        elif name != "call":
            super().act_on(name)
        elif self._typed.lstrip("-"):
            self._mark(int(self._typed))

    def _mark(self, answer: int) -> None:
        total = self._view.total_after(self._card)
        if answer == total:
            self.dismiss("right")
            return
        self._answer.text = str(total)
        self._correction.update(mark_sum(self._view, self._card, answer))
        self.add_class("-corrected")
        self.button_row.relabel({"on": _("Play on")})
