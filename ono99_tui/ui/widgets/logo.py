"""The title, spelled out in cards."""

from textual.geometry import Region, Size

from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.pixels import draw_pixels, largest, picture
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_CARDS = (("O", "hold"), ("N", "reverse"), ("O", "minus"), ("9", "double"), ("9", "ninety-nine"))
_SPACES = (0, 5, 1, 4, 1)
"""Before each card: room for the apostrophe, and between the two words."""
_PLAIN_CARD = Size(9, 5)
"""For when no large lettering fits."""


class Logo(CanvasWidget):
    ground = "felt"

    def draw(self, canvas: Canvas) -> None:
        room = Size((canvas.width - sum(_SPACES)) // len(_CARDS) - 4, canvas.height - 5)
        lettering = largest("ON9", room, canvas)
        card = _PLAIN_CARD
        if lettering:
            letter = picture("O", lettering)
            card = Size(len(letter[0]) + 4, len(letter) + (4 if room.height - len(letter) >= 2 else 2))
        x = (canvas.width - len(_CARDS) * card.width - sum(_SPACES)) // 2
        top = max(1, (canvas.height - card.height - 2) * 2 // 3)
        for index, ((character, colour), space) in enumerate(zip(_CARDS, _SPACES, strict=True)):
            area = Region(x + space, top + index % 2, *card)
            canvas.fill(area, colour)
            canvas.box(area, "card-ink")
            if lettering:
                draw_pixels(canvas, area.shrink((1, 1, 1, 1)), character, lettering, "card-ink")
            else:
                canvas.centre(area.y + card.height // 2, character, "card-ink", "bold", area)
            if index == 1:
                canvas.text(x + 2, top, "██", "ink")
                canvas.text(x + 1, top + 1, "▄█▀" if canvas.look.half_blocks else " █", "ink")
            x = area.right
        canvas.centre(top + card.height + 1, _("Add up. Stay under. Be the last one left."), "muted")
