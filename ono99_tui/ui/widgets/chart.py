"""The base class of the charts. Each has a heading and a legend."""

from rich.cells import cell_len
from textual.geometry import Size

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class Chart(CanvasWidget):
    ground = "panel"

    def __init__(self, heading: str, rows: int) -> None:
        super().__init__()
        self._heading, self._rows = heading, rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + self._rows

    def draw_heading(self, canvas: Canvas, *key: tuple[str, str, str]) -> None:
        """`key` is the legend, as (mark, ink, meaning). Entries that do not fit are left out."""
        end = canvas.text(0, 0, self._heading, "calm", "bold")
        while key and end + sum(cell_len(mark + meaning) + 3 for mark, _ink, meaning in key) > canvas.width:
            key = key[:-1]
        x = canvas.width
        for mark, ink, meaning in reversed(key):
            x = canvas.right(canvas.right(x, 0, meaning, "muted") - 1, 0, mark, ink) - 2
