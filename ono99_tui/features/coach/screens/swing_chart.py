"""The chance of winning through a game: above the even share is ahead, and below it is behind."""

from itertools import groupby

from rich.cells import cell_len
from textual.geometry import Region, clamp

from ono99_tui.features.coach.review import Review
from ono99_tui.features.coach.screens.mistakes import Selection
from ono99_tui.text import _
from ono99_tui.text.counts import percent
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.chart import Chart

_LETTER_WIDTH = 3


class SwingChart(Chart):
    """Its height is even: a heading, the letters, an odd number of rows for the chances, and the rounds."""

    def __init__(self, review: Review, selection: Selection) -> None:
        super().__init__(_("Your chance of winning"), 7)
        self._review, self._swing, self._selection = review, review.swing, selection

    def draw(self, canvas: Canvas) -> None:
        behind = "█" if canvas.look.coloured and canvas.look.half_blocks else "▒"
        self.draw_heading(canvas, ("█", "accent", _("ahead")), (behind, "line", _("behind")))
        left = max(cell_len(_("round")), len("100%")) + 1
        plot = Region(left, 2, canvas.width - left, canvas.height - 3)
        if plot.width < 2:
            return
        scale = {plot.y: 1, plot.y + plot.height // 2: self._review.even_share, plot.bottom - 1: 0}
        for y, chance in scale.items():
            canvas.right(left - 1, y, percent(chance), "muted")
            canvas.text(left, y, "·" * plot.width, "shadow")
        self._draw_letters(canvas, plot)
        for column in range(plot.width):
            chance = self._swing[round(column * (len(self._swing) - 1) / (plot.width - 1))]
            self._draw_bar(canvas, plot, left + column, chance, behind)
        self._draw_rounds(canvas, plot)

    def _draw_bar(self, canvas: Canvas, plot: Region, x: int, chance: float, behind: str) -> None:
        """It grows in half rows from the middle of the plot."""
        even, middle = self._review.even_share, plot.y + plot.height // 2
        ahead = chance >= even
        reach = (chance - even) / (1 - even) if ahead else (even - chance) / even
        halves = max(1, round(reach * plot.height))
        way, ink, (first, full, tip) = (-1, "accent", "▀█▄") if ahead else (1, "line", f"▄{behind}▀")
        blocks = first + full * ((halves - 1) // 2) + tip * ((halves - 1) % 2)
        for row, block in enumerate(blocks):
            canvas.text(x, middle + way * row, block if behind == "█" else full, ink)

    def _draw_letters(self, canvas: Canvas, plot: Region) -> None:
        """Letters that would lie on each other move aside. Their stems stay where the mistakes were."""
        mistakes, free = self._selection.mistakes, plot.x - 1
        for index, mistake in enumerate(mistakes):
            x = self._column(plot, self._review.decisions.index(mistake.decision) + 1)
            for y in range(plot.y, plot.y + plot.height // 2 + 1):
                canvas.text(x, y, "│", "ink" if index == self._selection.index else "shadow")
            start = clamp(x - 1, free, max(free, plot.right - _LETTER_WIDTH * (len(mistakes) - index)))
            self._selection.draw_letter(canvas, start, plot.y - 1, index)
            free = start + _LETTER_WIDTH

    def _draw_rounds(self, canvas: Canvas, plot: Region) -> None:
        free = canvas.text(0, plot.bottom, _("round"), "muted")
        point = 0
        for number, decisions in groupby(each.view.round for each in self._review.decisions):
            x = self._column(plot, point + bool(point))
            if free < x <= plot.right - len(str(number)):
                free = canvas.text(x, plot.bottom, str(number), "muted")
            point += len(list(decisions))

    def _column(self, plot: Region, point: int) -> int:
        return plot.x + round(point * (plot.width - 1) / (len(self._swing) - 1))
