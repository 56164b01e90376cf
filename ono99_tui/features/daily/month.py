"""A month of daily deals, as a grid."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date
from functools import partial

from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.features.daily import words
from ono99_tui.features.daily.days import Day, Days
from ono99_tui.text import _
from ono99_tui.text.names import ordinal
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

ON_THE_DAY, LATER, PUZZLE, _BEGUN = "●", "○", "*", "…"
_HEADINGS, _WEEKS = 2, 6
"""Rows. Every month gets room for six weeks, so that nothing moves when the page is turned."""


class Month(CanvasWidget):
    """It shows the month of the chosen day. The weeks are set apart if there is room."""

    ground = "panel"
    chosen = reactive(date.min)

    def __init__(self, days: Days, pick: Callable[[date], None], turn: Callable[[int], None]) -> None:
        super().__init__()
        self._days, self._pick, self._turn = days, pick, turn

    def draw(self, canvas: Canvas) -> None:
        width, step = canvas.width // 7, max(1, (canvas.height - _HEADINGS) // _WEEKS)
        left, top = (canvas.width - 7 * width + 1) // 2, canvas.height - _WEEKS * step
        self._draw_title(canvas)
        for column, name in enumerate(words.weekdays()):
            canvas.text(left + column * width, top - 1, name, "muted")
        first_column, length = monthrange(self.chosen.year, self.chosen.month)
        for number in range(length):
            row, column = divmod(first_column + number, 7)
            cell = Region(left + column * width, top + row * step, width - 1, 1)
            self._draw_day(canvas, cell, self._days[self.chosen.replace(day=number + 1)])

    def _draw_title(self, canvas: Canvas) -> None:
        middle, today = canvas.width // 2, self._days.today
        canvas.centre(0, f"{words.month_name(self.chosen).capitalize()} {self.chosen.year}", "calm", "bold")
        arrows = [(middle - 13, "‹", -1)]
        if self.chosen < today.replace(day=1):
            arrows.append((middle + 8, "›", 1))
        for x, arrow, by in arrows:
            canvas.text(x + 2, 0, arrow, "accent", "bold")
            canvas.hotspot(Region(x, 0, 5, 1), partial(self._turn, by))

    def _draw_day(self, canvas: Canvas, cell: Region, day: Day) -> None:
        number, mark = f"{day.date.day:2}", _mark(day, roomy=cell.width > 8)
        if day.date > self._days.today:
            canvas.text(cell.x, cell.y, number, "muted")
            return
        if day.date == self.chosen:
            canvas.badge(cell.x, cell.y, f"{number}{mark}".ljust(cell.width), "accent")
        else:
            canvas.fill(cell, "felt")
            x = canvas.text(
                cell.x, cell.y, number, "ink", "bold underline" if day.date == self._days.today else ""
            )
            canvas.text(x, cell.y, mark, *(("gold", "bold") if day.place == 1 else ("calm", "")))
        if day.puzzle.solved:
            ink, look = ("accent", "bold reverse") if day.date == self.chosen else ("accent", "bold")
            canvas.text(cell.right - 1, cell.y, PUZZLE, ink, look)
        canvas.hotspot(cell, partial(self._pick, day.date))


def _mark(day: Day, *, roomy: bool) -> str:
    if day.place:
        when = ON_THE_DAY if day.on_the_day else LATER
        return f" {when} {ordinal(day.place)}" if roomy else f"{when}{day.place}"
    if day.begun:
        return f" {_('begun')}" if roomy else _BEGUN
    return ""
