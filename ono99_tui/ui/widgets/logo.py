"""The title, spelled out in cards."""

from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.pixels import Lettering, draw_pixels, largest, picture
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_COLOURS = ("hold", "reverse", "minus", "double", "ninety-nine")
_SPELLINGS = (("O'NO 99",), ("O'NO", "99"))
"""A narrow, tall window has larger cards with the title on two lines."""


class _Design(NamedTuple):
    card: Size
    apostrophe: int
    """The width of the apostrophe, and of the space between the words."""
    lettering: Lettering | None = None
    framed: bool = True

    def advance(self, character: str) -> int:
        return self.card.width + 1 if character.isalnum() else self.apostrophe - 1

    def width(self, line: str) -> int:
        return sum(map(self.advance, line)) - 1

    def height(self, lines: int) -> int:
        """Every other card lies a row lower, and a row stays clear below each line."""
        return lines * (self.card.height + 2)


_CHIPS = _Design(Size(3, 1), 3, framed=False)
_PLAIN = (_Design(Size(9, 5), 5), _Design(Size(5, 3), 3))


class Logo(CanvasWidget):
    ground = "felt"

    def draw(self, canvas: Canvas) -> None:
        fitting = [(design, lines) for lines in _SPELLINGS if (design := _largest_design(lines, canvas))]
        design, lines = max(fitting, key=lambda each: _merit(each[0]), default=(_CHIPS, _SPELLINGS[0]))
        stagger = design is not _CHIPS
        spare = canvas.height - (design.height(len(lines)) if stagger else 2)
        top = spare - spare // 4
        colours = enumerate(_COLOURS)
        for line in lines:
            x = (canvas.width - design.width(line)) // 2
            for character in line:
                if character.isalnum():
                    index, colour = next(colours)
                    area = Region(x, top + index % 2 * stagger, *design.card)
                    _draw_card(canvas, area, character, colour, design)
                elif character == "'":
                    _draw_apostrophe(canvas, x, top, design)
                x += design.advance(character)
            top += design.height(1)


def _merit(design: _Design) -> tuple[bool, int]:
    return design.lettering is not None, design.card.area


def _largest_design(lines: tuple[str, ...], canvas: Canvas) -> _Design | None:
    def fits(design: _Design) -> bool:
        return design.width(lines[0]) <= canvas.width - 2 and design.height(len(lines)) < canvas.height

    framed, bare = [], []
    room = canvas.area.size
    while lettering := largest("ON9", room, canvas):
        letter = picture("O", lettering)
        width, height = len(letter[0]), len(letter)
        if height > 4:
            framed.append(_Design(Size(width + 4, height + 4), 5, lettering))
        framed.append(_Design(Size(width + 4, height + 2), 5, lettering))
        if not lettering.heavy:
            bare.append(_Design(Size(width + 2, height + 2), 3, lettering, framed=False))
        room = Size(width, height - 1)
    return next(filter(fits, [*framed, *bare, *_PLAIN]), None)


def _draw_card(canvas: Canvas, area: Region, character: str, colour: str, design: _Design) -> None:
    canvas.fill(area, colour)
    if design.framed:
        canvas.box(area, "card-ink")
    if design.lettering:
        draw_pixels(canvas, area, character, design.lettering, "card-ink")
    else:
        canvas.centre(area.y + area.height // 2, character, "card-ink", "bold", area)


def _draw_apostrophe(canvas: Canvas, x: int, top: int, design: _Design) -> None:
    if design.apostrophe > 3:
        canvas.text(x + 1, top, "██", "ink")
        canvas.text(x, top + 1, "▄█▀" if canvas.look.half_blocks else " █", "ink")
    else:
        canvas.text(x, top, "█" if design.lettering else "'", "ink", "bold")
