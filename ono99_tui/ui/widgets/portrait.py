"""A character's portrait, as a widget that a dialog can lay out."""

from textual.reactive import reactive

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class Portrait(CanvasWidget):
    ground = "panel"
    bot = reactive("")

    def __init__(self, bot: str) -> None:
        super().__init__()
        self.bot = bot

    def draw(self, canvas: Canvas) -> None:
        draw_portrait(canvas, canvas.area, self.bot)
