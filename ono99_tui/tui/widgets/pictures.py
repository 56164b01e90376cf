"""Draws the pictures that dialogs show: cards, faces, the winner's podium and a sum."""

from collections.abc import Mapping, Sequence
from random import Random

from rich.cells import cell_len
from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.app.appearance import Mood
from ono99_tui.app.choosing import Sum
from ono99_tui.app.remarks import Ending
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.engine import Card
from ono99_tui.engine.record import Record
from ono99_tui.host.scene import Scene
from ono99_tui.text.fitting import shorten, wrap
from ono99_tui.text.names import bot_name, card_label, full_name, habit, level_name
from ono99_tui.text.narrator import Narrator, sum_of
from ono99_tui.tui.art import (
    DOUBLED,
    FACE_WIDTH,
    PORTRAIT,
    SMALLEST,
    draw_card,
    draw_chip,
    draw_large,
    draw_pixels,
    draw_portrait,
    likeness,
    picture,
    portrait_size,
    supplied_face,
)
from ono99_tui.tui.canvas import HEAVY, Canvas
from ono99_tui.tui.widgets.base import CanvasWidget


class CardPicture(CanvasWidget):
    """A `CardPicture` fills its area with the face of one card."""

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card

    def draw(self, canvas: Canvas) -> None:
        draw_card(canvas, canvas.area, self._card)


_LEAST_WORDS = 40


class CallingCard(CanvasWidget):
    """A `CallingCard` introduces one bot with its portrait and description, or shows a row of players."""

    ground = "panel"
    _line_up: Sequence[tuple[str, str]] = ()
    _bot = _words = _face = ""

    def show(self, bot: str, words: str, face: str = "") -> None:
        """Show one bot, described by `words`. `face` is the one that an outside bot supplied, if any."""
        self._bot, self._words, self._face = bot, words, supplied_face(face)
        self.refresh()

    def show_all(self, line_up: Sequence[tuple[str, str]], words: str) -> None:
        """Show a row of portraits above `words`.

        Each pair in `line_up` is a bot or `PERSON`, and the face to use for a person.
        """
        self._bot, self._line_up, self._words = "", line_up, words
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        if self._bot:
            self._draw_one(canvas, self._bot)
        elif self._line_up:
            self._draw_all(canvas)

    def _draw_all(self, canvas: Canvas) -> None:
        lines = wrap(self._words, canvas.width)
        step = min(canvas.width // len(self._line_up), PORTRAIT.width + 3)
        height = min(canvas.height - len(lines), PORTRAIT.height + 2)
        left = (canvas.width - step * len(self._line_up)) // 2
        for place, (who, face) in enumerate(self._line_up if step > FACE_WIDTH and height > 0 else ()):
            draw_portrait(canvas, Region(left + place * step, 0, step - 1, height), who, face=face)
        for y, line in enumerate(lines, height):
            canvas.centre(y, line, "muted")

    def _draw_one(self, canvas: Canvas, who: str) -> None:
        drawn = likeness(who)
        size = portrait_size(canvas, Size(canvas.width - _LEAST_WORDS, canvas.height))
        x = left = size.width + 5 if size else 0
        rows = self._rows(who, canvas.width - left, canvas.height - 1)
        top = max(0, (size.height if size else canvas.height) - len(rows) - 1) // 2
        if size:
            draw_portrait(canvas, Region(2, 0, *size), who)
        if self._face or not size:
            x = canvas.text(x, top, self._face or drawn.face, drawn.ink, "bold") + 1
        name = full_name(who) if who in CHARACTERS else bot_name(who)
        x = canvas.text(x, top, shorten(name, canvas.width - x), drawn.ink, "bold") + 1
        if who in CHARACTERS:
            canvas.text(x, top, shorten(f"· {level_name(who)}", canvas.width - x), "muted")
        for y, (line, ink) in enumerate(rows, top + 1):
            canvas.text(left, y, line, ink)

    def _rows(self, who: str, width: int, room: int) -> list[tuple[str, str]]:
        """Return the lines of the bot's description and habit, each with its ink.

        If both do not fit, return only the habit, which is of more use.
        """
        described = [(line, "muted") for line in wrap(self._words, width)]
        habits = [(line, "ink") for line in wrap(habit(who), width)] if who in CHARACTERS else []
        return (habits if habits and len(described + habits) > room else described + habits)[:room]


_LEAST_WORDS_ON_PODIUM = 46
LEAST_WIDTH = _LEAST_WORDS_ON_PODIUM + PORTRAIT.width
"""A podium that is narrower than this shows only words."""
_CONFETTI_INKS = ("gold", "calm", "turning", "risky", "kiki", "pompom")
_CONFETTI = "·•*+"
_CROWN = ("█▄  ▄██▄  ▄█", "████████████")
_FRAME_SECONDS = 0.15

_Line = tuple[str, str, str]
"""A line holds its words, their ink and their attributes."""


class Celebration(CanvasWidget):
    """A `Celebration` is the base of the widgets in which confetti falls."""

    ground = "panel"
    fallen = reactive(0)
    """This is how many rows the confetti has come down."""
    feat: int
    """This says how much there is to celebrate, on the scale of the ladder's rungs."""

    def let_confetti_fall(self, tempo: float) -> None:
        """Animate the confetti for a few seconds at most, so that nothing repaints while the player reads."""
        if frames := int(2 * self.feat * min(tempo, 1)):
            self.set_interval(_FRAME_SECONDS, self._fall, repeat=frames)

    def _fall(self) -> None:
        self.fallen += 1


class Podium(Celebration):
    """A `Podium` shows a game's winner with a headline, the closing words and any confetti."""

    def __init__(self, record: Record, scene: Scene, ending: Ending, faces: Mapping[int, str]) -> None:
        super().__init__()
        self._seats, self._scene, self._ending, self._faces = record.seats, scene, ending, faces
        self._narrator, self.feat = Narrator(record.seats, record.own_seats), ending.feat

    def rows_for_words(self, width: int) -> int:
        """Return the podium's least height at this width, which leaves no room for pictures."""
        return len(self._lines(width, named=True))

    def draw(self, canvas: Canvas) -> None:
        if canvas.height < PORTRAIT.height or canvas.width < LEAST_WIDTH:
            self._write(canvas, canvas.area, self._lines(canvas.width, named=True))
            return
        draw_confetti(canvas, self.feat, self.fallen)
        size = portrait_size(canvas, Size(canvas.width - _LEAST_WORDS_ON_PODIUM, canvas.height)) or Size(7, 1)
        winner = self._scene.standings[0]
        face = draw_winner(
            canvas, canvas.area, size, self._seats[winner].bot, self._faces.get(winner, USUAL_FACE)
        )
        rest = Region(face.right + 2, 0, canvas.width - face.right - 2, canvas.height)
        if (spare := rest.height - PORTRAIT.height - 1) >= 3:
            headline, rest = rest.split_horizontal(spare)
            cheers, bot = self._narrator.cheers(self._scene), self._seats[self._scene.standings[0]].bot
            ink = "gold" if cheers else likeness(bot).ink
            draw_large(canvas, headline, self._ending.shout or self._narrator.headline(self._scene), ink)
            rest = rest.shrink((1, 0, 0, 0))
        self._draw_speaker(canvas, rest)

    def _draw_speaker(self, canvas: Canvas, area: Region) -> None:
        """Draw the closing words, beside the portrait of the beaten character if there is one.

        A winner who speaks needs no portrait here, because it is in view already.
        """
        if (beaten := self._ending.beaten) is None:
            self._write(canvas, area, self._lines(area.width, named=False))
            return
        lines = self._lines(area.width - PORTRAIT.width - 2, named=False)
        width = max(cell_len(words) for words, _ink, _look in lines)
        left = area.x + (area.width - width - PORTRAIT.width - 2) // 2
        face = Region(left, area.y + (area.height - PORTRAIT.height) // 2, *PORTRAIT)
        canvas.fill(face, self.ground)
        draw_portrait(canvas, face, self._seats[beaten].bot, mood=Mood.WORRIED)
        self._write(canvas, Region(face.right + 2, area.y, width, area.height), lines)

    def _lines(self, width: int, *, named: bool) -> list[_Line]:
        """Return the closing words, wrapped to this width. With `named`, the remark says who made it."""
        ending, said = self._ending, self._ending.last_word
        parts = [
            (ending.cheer or self._narrator.place(self._scene), "gold" if ending.cheer else "ink", "bold")
        ]
        if said:
            words = said.line(self._narrator.names) if named else said.quoted
            parts.append((words, likeness(self._seats[said.seat].bot).ink, "italic"))
        parts.append((ending.score, "ink", "bold"))
        return [(line, ink, attributes) for words, ink, attributes in parts for line in wrap(words, width)]

    def _write(self, canvas: Canvas, area: Region, lines: list[_Line]) -> None:
        top = area.y + max(0, area.height - len(lines)) // 2
        canvas.fill(Region(area.x - 1, top, area.width + 2, len(lines)), self.ground)
        for y, (words, ink, attributes) in enumerate(lines, top):
            canvas.centre(y, words, ink, attributes, area)


def draw_winner(canvas: Canvas, area: Region, size: Size, bot: str | None, chosen_face: str) -> Region:
    """Draw a winner's portrait with a crown at the left of an area, and return the portrait's area.

    If there is room, the crown sits on top of the head, where its orange band sets it off from a yellow face.
    """
    crown = _CROWN if size == DOUBLED and area.height >= size.height + len(_CROWN) else ()
    face = Region(area.x, area.y + (area.height - size.height + len(crown)) // 2, *size)
    canvas.fill(face.grow((len(crown), 0, 0, 0)), "panel")
    draw_portrait(canvas, face, bot, face=chosen_face, mood=Mood.PLEASED if crown else Mood.WINNER)
    for y, row in enumerate(crown, face.y - len(crown)):
        canvas.centre(
            y, row if canvas.look.half_blocks else row.replace("▄", " "), "paint-yellow", within=face
        )
    if crown:
        canvas.centre(face.y, "█" * len(crown[0]), "paint-orange", within=face)
    return face


def draw_confetti(canvas: Canvas, feat: int, fallen: int) -> None:
    """Draw confetti that has come down this many rows.

    A greater feat, such as a stronger opponent, gets more.
    """
    random = Random(0)
    for _piece in range(feat * (feat + 6) * canvas.area.area // 740):
        x, y = random.randrange(canvas.width), random.randrange(canvas.height)
        piece, ink = random.choice(_CONFETTI[: 2 + feat // 5]), random.choice(_CONFETTI_INKS)
        canvas.text(x, (y + fallen) % canvas.height, piece, ink)


_SIGNS = {"+": ("  █  ", "▀▀█▀▀", "  ▀  "), "-": ("    ", "▀▀▀▀"), "=": ("▄▄▄▄", "▄▄▄▄")}
_HEIGHT, _GAP, _BOX, _CARD = 5, 2, 18, 11


class SumPicture(CanvasWidget):
    """A `SumPicture` shows a sum and the answer typed so far, in pixel lettering if that fits."""

    ground = "panel"
    answer = reactive("")

    def __init__(self, sum: Sum) -> None:
        super().__init__()
        self._sum = sum

    def draw(self, canvas: Canvas) -> None:
        before, card, change = self._sum.before, self._sum.card, self._sum.change
        # A card that adds nothing takes the place of the sign and the number.
        terms = [*(sum_of(before, change).split() if change else [str(before), None]), "="]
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
                x = draw_chip(canvas, x, y, self._sum.card, term) + 1
            else:
                x = canvas.text(x, y, term, "ink", "bold") + 1
        if canvas.height >= 3:
            canvas.box(Region(x, y - 1, len(box) + 2, 3), self._ink, HEAVY)
            canvas.text(x + 1, y, box, self._ink, "bold")
        else:
            canvas.badge(x, y, f"[{box}]", self._ink)
