"""Cards at every size. Each kind has its own colour, picture and word."""

from itertools import product

from textual.geometry import Region

from ono99_tui.engine import Card
from ono99_tui.table.scene import SeenHand
from ono99_tui.text.names import card_label, card_letters
from ono99_tui.ui.art.canvas import ROUND, Canvas
from ono99_tui.ui.art.fonts import OPEN_HAND, TWO_ARROWS, TWO_CARDS
from ono99_tui.ui.art.pixels import SMALLEST, draw_pixels, largest

CHIP_WIDTH = 9

_COLOURS = {
    Card.HOLD: "hold",
    Card.ZERO: "hold",
    Card.REVERSE: "reverse",
    Card.DOUBLE: "double",
    Card.MINUS_TEN: "minus",
    Card.NINETY_NINE: "ninety-nine",
}
_PICTURES = {Card.HOLD: OPEN_HAND, Card.REVERSE: TWO_ARROWS, Card.DOUBLE: TWO_CARDS}


def colour_of(card: Card) -> str:
    return _COLOURS.get(card, "number")


def draw_card(
    canvas: Canvas, area: Region, card: Card | None, lines: str = ROUND, foot: int = 0, *, dull: bool = False
) -> None:
    """A card's face, or its back for `None`. `foot` rows are kept free above the bottom edge."""
    if card is None:
        _draw_back(canvas, area)
        return
    ink = "dull-ink" if dull else "card-ink"
    canvas.fill(area, "dull" if dull else colour_of(card))
    canvas.box(area, ink, lines)
    face = area.shrink((1, 1, 1 + foot, 1))
    label = card_label(card)
    # Sized by the widest faces, so that all the cards in a hand match.
    lettering = largest(("-10", "99", TWO_ARROWS), face.size, canvas)
    if lettering is None:
        words = label if len(label) <= face.width else card_letters(card)
        canvas.centre(face.y + face.height // 2, words, ink, "bold", face)
        return
    if card is Card.REVERSE and lettering == SMALLEST:  # six pixels are too few for two arrowheads
        for y, arrow in enumerate(("━━━━━━►", "◄━━━━━━"), face.y + face.height // 2 - 1):
            canvas.centre(y, arrow, ink, "bold", face)
    else:
        draw_pixels(canvas, face, _PICTURES.get(card, str(card)), lettering, ink)
    if card in _PICTURES:
        canvas.centre(area.y, f" {label} ", ink, "bold", face)
    else:
        canvas.text(face.x, area.y, f" {label} ", ink, "bold")


def draw_chip(canvas: Canvas, x: int, y: int, card: Card, label: str = "") -> int:
    """A card in one row. Returns the column after it."""
    return canvas.badge(x, y, label or f" {card_label(card)} ", colour_of(card), "card-ink")


def draw_small_hand(canvas: Canvas, area: Region, hand: SeenHand, gap: int | None = None) -> None:
    """Four cards side by side, as wide and as tall as there is room for."""
    labels = _labels(hand, area.width)
    space = 1 if sum(map(len, labels)) + 3 <= area.width else 0
    x, y = area.x + (area.width - sum(map(len, labels)) - 3 * space) // 2, area.y + area.height // 2
    for slot, (card, label) in enumerate(zip(hand, labels, strict=True)):
        colour = colour_of(card) if card else "back"
        if slot != gap:
            if card:
                draw_chip(canvas, x, y, card, label)
            else:
                canvas.text(x, y, label, "back-ink", on="back")
            if area.height > 2:
                edges = "▄▀" if canvas.look.half_blocks else "██"
                canvas.text(x, y - 1, edges[0] * len(label), colour)
                canvas.text(x, y + 1, edges[1] * len(label), colour)
        x += len(label) + space


def _labels(hand: SeenHand, room: int) -> list[str]:
    """The widest labels that fit with gaps between them. A Hold keeps its word for as long as it can."""
    widest = max(1, min(4, (room + 1) // 4 - 1))
    for words, width in product((True, False), range(widest, 0, -1)):
        labels = [_label(card, width, words) for card in hand]
        if sum(map(len, labels)) + 3 <= room:
            break
    return labels


def _label(card: Card | None, width: int, words: bool) -> str:
    if card is None:
        return "··"[: 2 - width % 2].center(width)
    return (card_label(card) if words and card is Card.HOLD else card_letters(card)).center(width)


def _draw_back(canvas: Canvas, area: Region) -> None:
    canvas.fill(area, "back")
    canvas.box(area, "back-ink")
    face = area.shrink((1, 1, 1, 1))
    for y in face.line_range:
        canvas.text(face.x, y, ("· " * face.width)[(y - face.y) % 2 :][: face.width], "back-ink")
    if face.width >= 7:
        canvas.centre(face.y + (face.height - 1) // 2, " O'NO! ", "back-ink", "bold", face)
