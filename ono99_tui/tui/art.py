"""Draws pixel lettering, cards and portraits on a canvas."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from ono99_tui.app.appearance import Mood
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.characters.portraits import FACES, USUAL_FACE
from ono99_tui.engine import Card
from ono99_tui.engine.record import PERSON
from ono99_tui.host.scene import SeenHand
from ono99_tui.i18n.typed import printable
from ono99_tui.text.names import card_label, card_label_within, card_letters
from ono99_tui.tui.canvas import ROUND, Canvas

OPEN_HAND, TWO_ARROWS, TWO_CARDS = _PICTURE_GLYPHS = ("h", "r", "d")
"""These characters stand for pictures in a font. Lettering is in capitals, so small letters are free."""

Font = dict[str, tuple[str, ...]]
"""A font maps each character to its rows of pixels, in which "#" is set and "." is clear."""


def _glyphs(characters: str | tuple[str, ...], picture: str) -> Font:
    """Return a font for these characters, from a picture that has their shapes side by side."""
    glyphs = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    return dict(zip(characters, glyphs, strict=True))


SMALL = (
    _glyphs(
        "0123456789-'! ",
        """
        .##. .# ###. ###. #..# #### .##. #### .##. .##. .. # # .
        #..# ## ...# ...# #..# #... #... ...# #..# #..# .. # # .
        #..# .# .##. .##. #### ###. ###. ..#. .##. .### ## . # .
        #..# .# #... ...# ...# ...# #..# .#.. #..# ...# .. . . .
        .##. .# #### ###. ...# ###. .##. .#.. .##. .##. .. . # .
        """,
    )
    | _glyphs(
        "ABCDEFGHIJKLM",
        """
        .##. ###. .### ###. ### ### .### #..# # ..# #..# #.. #...#
        #..# #..# #... #..# #.. #.. #... #..# # ..# #.#. #.. ##.##
        #### ###. #... #..# ##. ##. #.## #### # ..# ##.. #.. #.#.#
        #..# #..# #... #..# #.. #.. #..# #..# # #.# #.#. #.. #...#
        #..# ###. .### ###. ### #.. .### #..# # .#. #..# ### #...#
        """,
    )
    | _glyphs(
        "NOPQRSTUVWXYZ",
        """
        #...# .##. ###. .##. ###. .### ### #..# #.# #...# #.# #.# ###
        ##..# #..# #..# #..# #..# #... .#. #..# #.# #...# #.# #.# ..#
        #.#.# #..# ###. #..# ###. .##. .#. #..# #.# #.#.# .#. .#. .#.
        #..## #..# #... #.#. #.#. ...# .#. #..# #.# ##.## #.# .#. #..
        #...# .##. #... .#.# #..# ###. .#. .##. .#. #...# #.# .#. ###
        """,
    )
    | _glyphs(
        _PICTURE_GLYPHS,
        """
        ..#.#.#.. .......#. .#####...
        ..#.#.#.# ..####### .#...#...
        ..#.#.#.# .......#. .#..####.
        #.####### .#....... .#..####.
        .######## #######.. .#######.
        ...#####. .#....... ....####.
        """,
    )
)

LARGE = (
    _glyphs(
        "0123456789-'! ",
        """
        .###. .## .###. ####. ##.## ##### .###. ##### .###. .###. .. ## ## .
        ##.## ### ##.## ...## ##.## ##... ##... ...## ##.## ##.## .. ## ## .
        ##.## .## ...## ...## ##.## ####. ##... ...## ##.## ##.## .. #. ## .
        ##.## .## ..##. .###. ##### ...## ####. ..##. .###. .#### ## .. ## .
        ##.## .## .##.. ...## ...## ...## ##.## ..##. ##.## ...## .. .. ## .
        ##.## .## ##... ...## ...## ...## ##.## .##.. ##.## ...## .. .. .. .
        .###. .## ##### ####. ...## ####. .###. .##.. .###. .###. .. .. ## .
        """,
    )
    | _glyphs(
        "ABCDEFGHIJKLM",
        """
        .###. ####. .#### ####. ##### ##### .#### ##.## ## ...## ##..## ##... ##...##
        ##.## ##.## ##... ##.## ##... ##... ##... ##.## ## ...## ##.##. ##... ###.###
        ##.## ##.## ##... ##.## ##... ##... ##... ##.## ## ...## ####.. ##... #######
        ##### ####. ##... ##.## ####. ####. ##.## ##### ## ...## ###... ##... ##.#.##
        ##.## ##.## ##... ##.## ##... ##... ##.## ##.## ## ...## ####.. ##... ##...##
        ##.## ##.## ##... ##.## ##... ##... ##.## ##.## ## ##.## ##.##. ##... ##...##
        ##.## ####. .#### ####. ##### ##... .#### ##.## ## .###. ##..## ##### ##...##
        """,
    )
    | _glyphs(
        "NOPQRSTUVWXYZ",
        """
        ##..## .####. ####. .####. ####. .#### ###### ##..## ##.## ##...## ##.## ##..## #####
        ###.## ##..## ##.## ##..## ##.## ##... ..##.. ##..## ##.## ##...## ##.## ##..## ...##
        ###### ##..## ##.## ##..## ##.## ##... ..##.. ##..## ##.## ##...## .###. ##..## ..##.
        ##.### ##..## ####. ##..## ####. .###. ..##.. ##..## ##.## ##.#.## ..#.. .####. .###.
        ##..## ##..## ##... ##..## ##.## ...## ..##.. ##..## ##.## ####### .###. ..##.. .##..
        ##..## ##..## ##... ##.##. ##.## ...## ..##.. ##..## .###. ###.### ##.## ..##.. ##...
        ##..## .####. ##... .##.## ##.## ####. ..##.. .####. ..#.. ##...## ##.## ..##.. #####
        """,
    )
    | _glyphs(
        _PICTURE_GLYPHS,
        """
        .....#.#... ........#.. .######....
        ...#.#.#... ........##. .#....#....
        ...#.#.#.#. ....####### .#..######.
        ...#.#.#.#. ..#.....##. .#..######.
        ##.#######. .##.....#.. .#..######.
        .#########. #######.... .#..######.
        ..########. .##........ .#########.
        ....#####.. ..#........ ....######.
        """,
    )
)


class Lettering(NamedTuple):
    """A `Lettering` is a size of pixel text: the `LARGE` font if `heavy` or else `SMALL`, times `scale`."""

    heavy: bool
    scale: int


_BLOCKS = {(".", "."): " ", (".", "#"): "▄", ("#", "."): "▀", ("#", "#"): "█"}
SMALLEST = Lettering(False, 1)
_LARGEST_FIRST = [
    Lettering(True, 4),
    Lettering(True, 3),
    Lettering(True, 2),
    Lettering(False, 2),
    Lettering(True, 1),
    SMALLEST,
]


@lru_cache(maxsize=512)
def picture(text: str, lettering: Lettering) -> tuple[str, ...]:
    """Return the text in this lettering, as rows of block characters."""
    font, scale = LARGE if lettering.heavy else SMALL, lettering.scale
    gap = scale if len(text) < 3 else (scale + 1) // 2
    rows = [""] * len(font[text[0]])
    for before, char in zip(" " + text, text, strict=False):
        # A minus needs no gap before a 1, because it fits under the 1's flag.
        space = "." * gap if rows[0] and before + char != "-1" else ""
        widened = ("".join(dot * scale for dot in part) for part in font[char])
        rows = [row + space + part for row, part in zip(rows, widened, strict=True)]
    dots = [row for row in rows for _ in range(scale)]
    pairs = zip_longest(dots[::2], dots[1::2], fillvalue="." * len(dots[0]))
    return tuple("".join(map(_BLOCKS.__getitem__, zip(top, bottom, strict=True))) for top, bottom in pairs)


def largest(texts: Iterable[str], room: Size, canvas: Canvas) -> Lettering | None:
    """Return the largest lettering in which each text fits the room.

    Return `None` if none fits, or if a text is empty or has a character that the fonts lack. A terminal
    without half blocks gets only even scales.
    """
    texts = list(texts)
    if not all(text and set(text) <= LARGE.keys() for text in texts):
        return None
    for lettering in _LARGEST_FIRST:
        font, scale = LARGE if lettering.heavy else SMALL, lettering.scale
        if len(font["0"]) * scale > 2 * room.height or (scale % 2 and not canvas.look.half_blocks):
            continue  # Rendering it only to measure it would delay the first frame.
        pictures = (picture(text, lettering) for text in texts)
        if all(len(rows) <= room.height and len(rows[0]) <= room.width for rows in pictures):
            return lettering
    return None


def draw_pixels(canvas: Canvas, area: Region, text: str, lettering: Lettering, ink: str) -> None:
    """Draw text in this lettering, centred in the area."""
    rows = picture(text, lettering)
    left = area.x + (area.width - len(rows[0])) // 2
    for y, row in enumerate(rows, area.y + (area.height - len(rows) + 1) // 2):
        canvas.text(left, y, row, ink)


def draw_large(canvas: Canvas, area: Region, text: str, ink: str, like: Iterable[str] = ()) -> None:
    """Draw text in the largest lettering that also fits each text in `like`, or else in reverse video."""
    if lettering := largest([text, *like], area.size, canvas):
        draw_pixels(canvas, area, text, lettering, ink)
        return
    middle = area.y + (area.height - 1) // 2
    for y in (middle - 1, middle, middle + 1) if area.height > 2 else (middle,):
        canvas.centre(y, f"  {text if y == middle else ' ' * cell_len(text)}  ", ink, "bold reverse", area)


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
    """Return the palette's colour role for this card."""
    return _COLOURS.get(card, "number")


def draw_card(
    canvas: Canvas, area: Region, card: Card | None, lines: str = ROUND, foot: int = 0, *, dull: bool = False
) -> None:
    """Draw a card's face, or its back if `card` is `None`.

    `lines` are the border's characters, and `foot` rows are kept free above the bottom edge. A `dull` card is
    greyed out.
    """
    if card is None:
        _draw_back(canvas, area)
        return
    ink = "dull-ink" if dull else "card-ink"
    canvas.fill(area, "dull" if dull else colour_of(card))
    canvas.box(area, ink, lines)
    face = area.shrink((1, 1, 1 + foot, 1))
    label = card_label(card)
    # The widest faces decide the lettering, so that all the cards in a hand match.
    lettering = largest(("-10", "99", TWO_ARROWS), face.size, canvas)
    if lettering is None:
        words = card_label_within(card, face.width)
        canvas.centre(face.y + face.height // 2, words, ink, "bold", face)
        return
    if card is Card.REVERSE and lettering == SMALLEST:  # Six pixels are too few for two arrowheads.
        for y, arrow in enumerate(("━━━━━━►", "◄━━━━━━"), face.y + face.height // 2 - 1):
            canvas.centre(y, arrow, ink, "bold", face)
    else:
        draw_pixels(canvas, face, _PICTURES.get(card, str(card)), lettering, ink)
    if card in _PICTURES:
        canvas.centre(area.y, f" {label} ", ink, "bold", face)
    else:
        canvas.text(face.x, area.y, f" {label} ", ink, "bold")


def draw_chip(canvas: Canvas, x: int, y: int, card: Card, label: str = "") -> int:
    """Draw a card as a coloured label of one row, and return the column after it."""
    return canvas.badge(x, y, label or f" {card_label(card)} ", colour_of(card), "card-ink")


def draw_small_hand(canvas: Canvas, area: Region, hand: SeenHand, gap: int | None = None) -> None:
    """Draw four cards side by side, as large as the area allows. The slot `gap` is left empty."""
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
    """Return the widest labels for the hand that fit with gaps between them.

    A Hold is abbreviated only if its full word cannot fit.
    """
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


PORTRAIT, DOUBLED = Size(10, 5), Size(20, 10)
"""These are the two sizes of a portrait, in cells."""
FACE_WIDTH = 5


class Likeness(NamedTuple):
    """A `Likeness` says how a player looks."""

    ink: str
    """This is the colour role of the player's name and text face."""
    coat: str
    """This is the colour role of the portrait's "#" pixels."""
    face: str
    """This is a face in text, such as "[o_o]", for where a portrait cannot be drawn."""
    portrait: str
    """This has the rows of pixels. Each letter is a key of `_PAINTS`, and "." is transparent."""


_ROBOT = """
    ....oo....
    ....gg....
    .########.
    .#kkkkkk#.
    g#kukkuk#g
    g#kukkuk#g
    .#kkkkkk#.
    .########.
    .##wwww##.
    ..######..
"""
_BOT = Likeness("ink", "paint-steel", "[o_o]", _ROBOT)
_PAINTS = {
    "w": "paint-white",
    "k": "paint-black",
    "g": "paint-grey",
    "b": "paint-brown",
    "c": "paint-cream",
    "p": "paint-pink",
    "o": "paint-orange",
    "y": "paint-yellow",
    "u": "paint-blue",
}
_LAID_OVER = {
    Mood.WINNER: "..y.yy.y.. ..yyyyyy.. ..oooooo..",  # a crown
    Mood.PLEASED: "........y. .......ywy ........y.",  # a sparkle
    Mood.WORRIED: ".........u ........uu ........uu",  # a drop of sweat
    Mood.BUST: " ".join([".........."] * 7 + [".u......u."] * 2),  # tears
}
"""These rows of pixels are painted over a portrait, from its top, to show a mood."""


def likeness(bot: str | None, face: str = USUAL_FACE) -> Likeness:
    """Return how a bot looks, or how a person with this `face` looks if `bot` is `None` or `PERSON`."""
    if bot and (character := CHARACTERS.get(bot)):
        return Likeness(character.colour, f"{character.colour}-coat", character.face, character.portrait)
    return Likeness("ink", "", *FACES[face]) if bot in (None, PERSON) else _BOT


def supplied_face(supplied: str) -> str:
    """Return the face that an outside bot supplied, made printable and cut to `FACE_WIDTH`."""
    return set_cell_size(printable(supplied), FACE_WIDTH).strip()


def portrait_size(canvas: Canvas, room: Size) -> Size | None:
    """Return the largest portrait size that fits and that the terminal can show, or `None`."""
    sizes = (DOUBLED, PORTRAIT) if canvas.look.half_blocks else (DOUBLED,)
    fitting = (size for size in sizes if size.width <= room.width and size.height <= room.height)
    return next(fitting, None) if canvas.look.coloured else None


def draw_portrait(
    canvas: Canvas,
    area: Region,
    bot: str | None,
    *,
    face: str = USUAL_FACE,
    shadow: bool = False,
    mood: Mood = Mood.CALM,
) -> None:
    """Draw the bot's portrait, or a person's `face` if `bot` is `None`, as `draw_likeness` does."""
    draw_likeness(canvas, area, likeness(bot, face), shadow=shadow, mood=mood)


def draw_likeness(
    canvas: Canvas, area: Region, who: Likeness, *, shadow: bool = False, mood: Mood = Mood.CALM
) -> None:
    """Draw a portrait centred in the area, at 20×10 or 10×5 cells, or else as a face in text.

    With `shadow`, draw only a silhouette, for someone whom the player has not met yet.
    """
    if (size := portrait_size(canvas, area.size)) is None:
        letters, ink = ("(???)", "muted") if shadow else (mood.on(who.face), who.ink)
        canvas.centre(area.y + area.height // 2, letters, ink, "bold", area)
        return
    left, top = area.x + (area.width - size.width) // 2, area.y + (area.height - size.height) // 2
    for x, y, blocks, paint, ground in _runs(who, Mood.OUT if shadow else mood, size):
        canvas.text(left + x, top + y, blocks, paint, on=ground)


@lru_cache(maxsize=64)
def _runs(who: Likeness, mood: Mood, size: Size) -> list[tuple[int, int, str, str, str | None]]:
    """Return the portrait as runs of equal cells: column, row, text, ink and background.

    The result is cached, because every seat is drawn again for each play.
    """
    rows, runs = _pixels(who, mood), []
    if size == DOUBLED:
        rows = [[paint for paint in row for _ in range(2)] for row in rows for _ in range(2)]
    for y, halves in enumerate(zip(rows[::2], rows[1::2], strict=True)):
        x = 0
        for (upper, lower), run in groupby(zip(*halves, strict=True)):
            length = len(list(run))
            if lower and upper != lower:
                runs.append((x, y, "▄" * length, lower, upper))
            elif upper:
                runs.append((x, y, ("█" if lower else "▀") * length, upper, None))
            x += length
    return runs


def _pixels(who: Likeness, mood: Mood) -> list[list[str | None]]:
    """Return each pixel's colour role, or `None` if it is clear. A player who is out is a silhouette."""
    paints = _PAINTS | {"#": who.coat}
    if mood is Mood.OUT:
        paints = dict.fromkeys(paints, "shadow")
    rows = [[paints.get(dot) for dot in row] for row in who.portrait.split()]
    for row, over in zip(rows, _LAID_OVER.get(mood, "").split(), strict=False):
        row[:] = [paints.get(dot, under) for dot, under in zip(over, row, strict=True)]
    return rows
