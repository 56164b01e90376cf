"""A row of names to choose from. Its screen binds the arrows, so it needs no focus."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class Tabs(CanvasWidget):
    ground = "panel"
    chosen = reactive(0)

    def __init__(self, names: Sequence[str], chosen: int, pick: Callable[[int], None]) -> None:
        super().__init__()
        self._names, self.chosen, self._pick = names, chosen, pick

    def draw(self, canvas: Canvas) -> None:
        """All of them if they fit, and else the chosen one between arrows."""
        tabs = [(index, f"  {name}  ") for index, name in enumerate(self._names)]
        if sum(cell_len(label) for _index, label in tabs) > canvas.width:
            tabs = [(self.chosen - 1, " ‹ "), tabs[self.chosen], (self.chosen + 1, " › ")]
        x = (canvas.width - sum(cell_len(label) for _index, label in tabs)) // 2
        for index, label in tabs:
            canvas.hotspot(Region(x, 0, cell_len(label), 1), partial(self._pick, index % len(self._names)))
            x = (
                canvas.badge(x, 0, label, "calm")
                if index == self.chosen
                else canvas.text(x, 0, label, "muted")
            )
