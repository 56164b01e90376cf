"""Cards at every size. Each kind has its own colour, picture and word."""

from textual.geometry import Region

from ono99_tui.engine import Card
from ono99_tui.table.scene import SeenHand
from ono99_tui.text.names import card_label, card_letters
from ono99_tui.ui.art.canvas import ROUND, Canvas
from ono99_tui.ui.art.pixels import PAUSE, TURN_ABOUT, draw_pixels, largest

CHIP_WIDTH = 9

_COLOURS = {
    Card.HOLD: "hold",
    Card.ZERO: "hold",
    Card.REVERSE: "reverse",
    Card.DOUBLE: "double",
    Card.MINUS_TEN: "minus",
    Card.NINETY_NINE: "ninety-nine",
}
_PICTURES = {Card.HOLD: PAUSE, Card.REVERSE: TURN_ABOUT, Card.DOUBLE: "×2"}


def colour_of(card: Card) -> str:
    return _COLOURS.get(card, "number")


def draw_card(canvas: Canvas, area: Region, card: Card | None, lines: str = ROUND, foot: int = 0) -> None:
    """A card's face, or its back for `None`. `foot` rows are kept free above the bottom edge."""
    if card is None:
        _draw_back(canvas, area)
        return
    canvas.fill(area, colour_of(card))
    canvas.box(area, "card-ink", lines)
    face = area.shrink((1, 1, 1 + foot, 1))
    label = card_label(card)
    # Sized by the widest faces, so that all the cards in a hand match.
    sign = _PICTURES.get(card, str(card))
    lettering = largest(("-10", TURN_ABOUT), face.size, canvas) or largest([sign], face.size, canvas)
    if lettering is None:
        middle = face.y + (face.height - 1) // 2
        canvas.centre(
            middle, label if len(label) <= face.width else card_letters(card), "card-ink", "bold", face
        )
        return
    draw_pixels(canvas, face, sign, lettering, "card-ink")
    if card in _PICTURES:
        canvas.centre(
            area.y, f" {label} " if len(label) + 2 <= face.width else label, "card-ink", "bold", face
        )
    else:
        canvas.text(face.x, area.y, f" {label} ", "card-ink", "bold")


def draw_chip(canvas: Canvas, x: int, y: int, card: Card, width: int = 0) -> int:
    """A card in one row. Returns the column after it."""
    label = f" {card_label(card)} " if not width or width >= CHIP_WIDTH else card_letters(card)
    return canvas.badge(x, y, f"{label:^{width or 1}}", colour_of(card), "card-ink")


def draw_small_hand(canvas: Canvas, area: Region, hand: SeenHand, gap: int | None = None) -> None:
    """Four cards side by side: chips in an area of one row, little cards in a taller one."""
    step = (area.width + 1) // 4
    left = area.x + (area.width + 1 - 4 * step) // 2
    for slot, card in enumerate(hand):
        place = Region(left + slot * step, area.y, step - 1, area.height)
        if slot == gap:
            continue
        if area.height > 1:
            draw_card(canvas, place, card)
        elif card:
            draw_chip(canvas, place.x, place.y, card, place.width)


def _draw_back(canvas: Canvas, area: Region) -> None:
    canvas.fill(area, "back")
    canvas.box(area, "back-ink")
    face = area.shrink((1, 1, 1, 1))
    weave = "· " if face.height > 1 else "░░"  # one row of dots would look like a pair of eyes
    for y in face.line_range:
        canvas.text(face.x, y, (weave * face.width)[(y - face.y) % 2 :][: face.width], "back-ink")
    if face.width >= 7:
        canvas.centre(face.y + (face.height - 1) // 2, " O'NO! ", "back-ink", "bold", face)
