"""The chance of winning through a game."""

from collections.abc import Sequence

from textual.geometry import Region

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class SwingChart(CanvasWidget):
    ground = "panel"

    def __init__(self, chances: Sequence[float], even_share: float, marked: Sequence[int]) -> None:
        """`marked` says which of the chances get a number below them."""
        super().__init__()
        self._chances, self._even_share, self._marked = chances, even_share, marked

    def draw(self, canvas: Canvas) -> None:
        area, last = Region(5, 0, canvas.width - 5, canvas.height - 1), len(self._chances) - 1
        for y, label in ((0, "100%"), (area.height // 2, "50%"), (area.bottom - 1, "0%")):
            canvas.right(area.x - 1, y, label, "muted")
            canvas.text(area.x, y, "·" * area.width, "line")
        for column in range(area.width):
            chance = self._chances[round(column * last / (area.width - 1))]
            halves = round(chance * 2 * area.height)
            for row in range((halves + 1) // 2):
                block = "█" if halves >= 2 * row + 2 else "▄"
                ink = "accent" if chance >= self._even_share else "calm"
                canvas.text(area.x + column, area.bottom - 1 - row, block, ink)
        taken: set[int] = set()
        for number, index in enumerate(self._marked, 1):
            column = round(index * (area.width - 1) / last)
            while column in taken:
                column -= 1
            taken.add(column)
            canvas.text(area.x + column, area.bottom, str(number), "risky", "bold")
