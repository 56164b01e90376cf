"""The characters' faces and portraits."""

from textual.geometry import Region

from ono99_tui.table.cast import CHARACTERS
from ono99_tui.ui.art.canvas import Canvas


def draw_portrait(canvas: Canvas, area: Region, bot: str, *, shadow: bool = False) -> None:
    """Centred, at 20×10 cells or 10×5, or else as a face. A `shadow` is someone not yet met."""
    canvas.centre(area.y + area.height // 2, CHARACTERS[bot].face, "line" if shadow else "ink", within=area)
