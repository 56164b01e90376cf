"""Sums mode: the player calls the new total, as at a real table."""

from functools import partial

from textual import events
from textual.geometry import Region

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.text import _
from ono99_tui.text.advice import mark_sum, sum_question
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.art.pixels import draw_pixels, largest
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.drawn import Picture

_KEYPAD = {digit: digit for digit in "1234567890"} | {"minus": "-", "backspace": "←"}


class SumDialog(Dialog):
    panel_width = 60
    escape = "skip"

    def __init__(self, view: View, card: Card) -> None:
        super().__init__(_("Call the new total"), {"call": _("Call it")})
        self._view, self._card = view, card
        self._typed = self._mark = ""

    def rows(self, width: int) -> int:
        return 10

    def draw(self, canvas: Canvas) -> None:
        self._draw_number(canvas, Region(0, 1, 14, 5), str(self._view.total), "ink")
        canvas.text(15, 3, "+" if self._card in NUMBERS else "", "ink", "bold")
        draw_card(canvas, Region(19, 1, 11, 5), self._card)
        canvas.text(33, 3, "=", "ink", "bold")
        canvas.box(box := Region(37, 1, 17, 5), "accent")
        shown = str(self._view.total_after(self._card)) if self._mark else self._typed
        self._draw_number(canvas, box.shrink((1, 1, 1, 1)), shown, "accent")
        if self._mark:
            canvas.centre(8, self._mark, "calm", "bold")
            return
        canvas.centre(7, sum_question(self._view, self._card), "ink", "bold")
        for index, (key, face) in enumerate(_KEYPAD.items()):
            x = 4 + 4 * index
            canvas.text(x, 9, f" {face} ", on="felt")
            canvas.hotspot(Region(x, 9, 3, 1), partial(self._type, key))

    def _draw_number(self, canvas: Canvas, area: Region, number: str, ink: str) -> None:
        if number and (lettering := largest([number, "-100"], area.size.with_height(3), canvas)):
            draw_pixels(canvas, area, number, lettering, ink)
        else:
            canvas.centre(area.y + area.height // 2, number or "?", ink, "bold", area)

    def on_key(self, event: events.Key) -> None:
        if event.key in _KEYPAD and event.time >= self.query_one(Buttons).made_at:
            self._type(event.key)

    def _type(self, key: str) -> None:
        if self._mark:
            return
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif len(self._typed) < 3 and (key != "minus" or not self._typed):
            self._typed += _KEYPAD[key]
        self.query_one(Picture).refresh()

    def act_on(self, name: str) -> None:
        if name != "call":
            super().act_on(name)
        elif self._typed.lstrip("-"):
            self._mark = mark_sum(self._view, self._card, int(self._typed))
            self.query_one(Buttons).relabel({"on": _("Play on")})
            self.query_one(Picture).refresh()
