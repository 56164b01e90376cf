"""The table's artwork, as widgets that a dialog can lay out."""

from textual.reactive import reactive

from ono99_tui.engine import Card
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.art.pixels import draw_large
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class CardPicture(CanvasWidget):
    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card

    def draw(self, canvas: Canvas) -> None:
        draw_card(canvas, canvas.area, self._card)


class Portrait(CanvasWidget):
    ground = "panel"
    bot = reactive("")

    def __init__(self, bot: str) -> None:
        super().__init__()
        self.bot = bot

    def draw(self, canvas: Canvas) -> None:
        draw_portrait(canvas, canvas.area, self.bot)


class Lettered(CanvasWidget):
    """Text as large as it fits."""

    ground = "panel"
    text = reactive("")

    def __init__(self, text: str, ink: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self.text, self._ink = text, ink

    def draw(self, canvas: Canvas) -> None:
        draw_large(canvas, canvas.area, self.text, self._ink)
