"""A link for a phone's camera: always dark on white, as not every camera reads it the other way."""

from itertools import zip_longest

import segno
from textual.geometry import Region, Size

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.look import app_context
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_BORDER = 2


class QrCode(CanvasWidget):
    ground = "code-ground"
    _dots: tuple[tuple[bool, ...], ...] = ()

    def show(self, link: str, room: Size) -> None:
        """In whole cells, or else in half blocks, or else not at all: part of a code is of no use."""
        code = segno.make_qr(link, error="l")
        self._dots = tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_BORDER))
        side, look = len(self._dots), app_context(self).look
        sizes = [Size(2 * side, side)]
        if look.half_blocks:
            sizes.append(Size(side, (side + 1) // 2))
        fitting = [size for size in sizes if size.width <= room.width and size.height <= room.height]
        self.display = bool(fitting) and look.coloured
        if fitting:
            self.styles.width, self.styles.height = fitting[0]
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        dots = self._dots
        if canvas.height == len(dots):
            for y, row in enumerate(dots):
                for x in (x for x, dark in enumerate(row) if dark):
                    canvas.fill(Region(2 * x, y, 2, 1), "code-ink")
            return
        for y, rows in enumerate(zip_longest(dots[::2], dots[1::2], fillvalue=(False,) * len(dots))):
            cells = (" ▄▀█"[2 * upper + lower] for upper, lower in zip(*rows, strict=True))
            canvas.text(0, y, "".join(cells), "code-ink")
