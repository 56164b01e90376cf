"""A sum as in a school book: three numbers of one size, the last in a box to fill in."""

from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.engine.cards import ADDS
from ono99_tui.frontend.sums import Sum
from ono99_tui.text.names import card_label
from ono99_tui.text.narrator import sum_of
from ono99_tui.ui.art.canvas import HEAVY, Canvas
from ono99_tui.ui.art.cards import colour_of, draw_card
from ono99_tui.ui.art.pixels import SMALLEST, draw_pixels, picture
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_SIGNS = {"+": ("  █  ", "▀▀█▀▀", "  ▀  "), "-": ("    ", "▀▀▀▀"), "=": ("▄▄▄▄", "▄▄▄▄")}
_HEIGHT, _GAP, _BOX, _CARD = 5, 2, 18, 11


class SumPicture(CanvasWidget):
    ground = "panel"
    answer = reactive("")

    def __init__(self, sum: Sum) -> None:
        super().__init__()
        self._sum = sum

    def draw(self, canvas: Canvas) -> None:
        before, card = self._sum.before, self._sum.card
        # A card that adds nothing takes the place of the sign and the number.
        terms = [*(sum_of(before, card).split() if ADDS[card] else [str(before), None]), "="]
        shapes = [_SIGNS.get(term) or picture(term, SMALLEST) if term else None for term in terms]
        width = sum((len(rows[0]) if rows else _CARD) + _GAP for rows in shapes) + _BOX
        if canvas.look.half_blocks and canvas.height >= _HEIGHT and canvas.width >= width:
            self._draw_large(canvas, shapes, (canvas.width - width) // 2)
        else:
            self._draw_small(canvas, [term or f" {card_label(card)} " for term in terms])

    @property
    def _ink(self) -> str:
        return "calm" if self._sum.over else "accent"

    def _draw_large(self, canvas: Canvas, shapes: list[tuple[str, ...] | None], x: int) -> None:
        for rows in shapes:
            if rows is None:
                draw_card(canvas, Region(x, 0, _CARD, _HEIGHT), self._sum.card)
            for y, row in enumerate(rows or (), 1):
                canvas.text(x, y, row)
            x += (len(rows[0]) if rows else _CARD) + _GAP
        canvas.box(Region(x, 0, _BOX, _HEIGHT), self._ink, HEAVY)
        if self.answer:
            draw_pixels(canvas, Region(x, 1, _BOX, 3), self.answer, SMALLEST, self._ink)
        else:
            for y, row in enumerate(("▀▀▀▄", " ▀▀ ", " ▀  "), 1):
                canvas.text(x + _BOX // 2 - 2, y, row, "muted")

    def _draw_small(self, canvas: Canvas, terms: list[str]) -> None:
        box = f" {self.answer or '?':^3} "
        x, y = (canvas.width - len(" ".join(terms)) - len(box) - 3) // 2, canvas.height // 2
        for term in terms:
            if term.startswith(" "):
                x = canvas.badge(x, y, term, colour_of(self._sum.card), "card-ink") + 1
            else:
                x = canvas.text(x, y, term, "ink", "bold") + 1
        if canvas.height >= 3:
            canvas.box(Region(x, y - 1, len(box) + 2, 3), self._ink, HEAVY)
            canvas.text(x + 1, y, box, self._ink, "bold")
        else:
            canvas.badge(x, y, f"[{box}]", self._ink)
