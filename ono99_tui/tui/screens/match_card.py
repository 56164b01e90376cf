"""Introduces the players before a game."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.events import Click
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.scores import Rivalry
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.host.link import Welcome
from ono99_tui.i18n import _
from ono99_tui.text.fitting import wrap
from ono99_tui.text.names import habit, level_name
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.twists import twist_words
from ono99_tui.tui.art import DOUBLED, PORTRAIT, draw_large, draw_portrait, likeness, portrait_size
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.keys import QUIT, bind_any_key
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.widgets.base import CanvasWidget, Words, ink

_CAPTION = 3
"""This many rows go below a portrait, for a name, a level and a score."""


class LineUp(CanvasWidget):
    """A `LineUp` shows the players' portraits, and the score against each character.

    Two players stand face to face. At a larger table the opponents stand in one or two rows.
    """

    ground = "panel"
    rivalry: reactive[Rivalry | None] = reactive(None)
    """This holds the player's scores against the characters, or `None` until the history has been read."""

    def __init__(self, welcome: Welcome, faces: Mapping[int, str]) -> None:
        super().__init__()
        self._seats, self._faces = welcome.seats, faces
        self._narrator = Narrator(welcome.seats, welcome.own_seats)

    def draw(self, canvas: Canvas) -> None:
        you = self._narrator.you
        others = [seat for seat in range(len(self._seats)) if seat != you]
        if len(self._seats) == 2:
            self._draw_duel(canvas, *([you, *others] if you is not None else others))
        else:
            self._draw_rows(canvas, others)

    def _draw_duel(self, canvas: Canvas, left: int, right: int) -> None:
        bot, words, score = self._seats[right].bot or "", [], None
        if bot in CHARACTERS:
            score = self.rivalry.score(bot) if self.rivalry and self._narrator.you is not None else None
            words = [(score.words(self._narrator.names[right]) if score else "", "accent")]
            words += [(line, "muted") for line in wrap(habit(bot), canvas.width)]
        width = min(DOUBLED.width + 4, canvas.width // 3)
        height = self._portrait_height(canvas, width, canvas.height - len(words) - 2)
        top = max(0, canvas.height - height - len(words) - 2) // 2
        for seat, x in ((left, 0), (right, canvas.width - width)):
            self._draw_face(canvas, Region(x, top, width, height), seat)
        middle = Region(width, top, canvas.width - 2 * width, height)
        if score and any(score) and height >= PORTRAIT.height:
            draw_large(canvas, middle.shrink((1, 1, 1, 1)), "{}-{}".format(*score), "accent")
        else:
            canvas.centre(middle.y + height // 2, _("against"), "accent", "bold", middle)
        for y, (line, colour) in enumerate(words, top + height + 2):
            canvas.centre(y, line, colour, "bold" if colour == "accent" else "")

    def _draw_rows(self, canvas: Canvas, seats: list[int]) -> None:
        across = len(seats) if len(seats) <= 4 else (len(seats) + 1) // 2
        rows = [seats[start : start + across] for start in range(0, len(seats), across)]
        width, room = min(canvas.width // across, DOUBLED.width + 4), canvas.height // len(rows)
        caption = _CAPTION if len(rows) == 1 else _CAPTION - 1
        height = self._portrait_height(canvas, width - 1, room - caption)
        for number, row in enumerate(rows):
            top = number * room + max(0, room - height - caption + 1) // 2
            for place, seat in enumerate(row):
                area = Region((canvas.width - width * len(row)) // 2 + place * width, top, width, height)
                self._draw_face(canvas, area, seat)
                if caption == _CAPTION and (bot := self._seats[seat].bot):
                    canvas.centre(area.bottom + 1, level_name(bot), "muted", within=area)
                canvas.centre(area.bottom + caption - 1, self._score(seat, width), "accent", "bold", area)

    def _portrait_height(self, canvas: Canvas, width: int, room: int) -> int:
        size = portrait_size(canvas, Region(0, 0, width, room).size)
        return size.height if size else 1

    def _draw_face(self, canvas: Canvas, area: Region, seat: int) -> None:
        bot = self._seats[seat].bot
        draw_portrait(canvas, area, bot, face=self._faces.get(seat, USUAL_FACE))
        canvas.centre(area.bottom, self._narrator.names[seat], likeness(bot).ink, "bold", area)

    def _score(self, seat: int, width: int) -> str:
        """Return the score against this seat as text, which is only the numbers if `width` is small."""
        if not self.rivalry or not any(score := self.rivalry.score(self._seats[seat].bot or "")):
            return ""
        if width <= PORTRAIT.width + 4:
            return f"{score.wins}-{score.losses}"
        if score.wins == score.losses:
            words = _("level, {more}-{fewer}")
        else:
            words = _("you lead {more}-{fewer}") if score.wins > score.losses else _("leads {more}-{fewer}")
        return words.format(more=max(score), fewer=min(score))


class MatchCard(Dialog, inherit_bindings=False):
    """A `MatchCard` introduces the players and any twist before a game, and closes by itself.

    A key or a click closes it sooner, and does nothing else.
    """

    BINDINGS = [QUIT, bind_any_key("escape")]
    escape = "play"

    def __init__(self, welcome: Welcome, faces: Mapping[int, str], seconds: float) -> None:
        alone = len(welcome.own_seats) == 1
        super().__init__(_("You meet") if alone else _("At the table"), {})
        self._twist = welcome.rules.twist
        # There is room for one charm. On the tour, the last one is the opponent's.
        self._charms = Narrator(welcome.seats, welcome.own_seats).charms(welcome.rules)[-1:]
        self.line_up, self._seconds = LineUp(welcome, faces), seconds

    def content(self) -> ComposeResult:
        self.panel.border_title, self.panel.border_subtitle = self.heading, _("Any key starts the game")
        with self.panel:
            yield self.line_up
            if self._twist:
                yield Words(twist_words(self._twist), classes="centred calm strong")
            yield from (Words(ink(words, "gold", "bold"), classes="centred") for words in self._charms)

    def on_mount(self) -> None:
        self.set_timer(self._seconds, self.action_escape)

    def on_click(self, event: Click) -> None:
        if event.chain == 1:  # The second half of a double click on Play must not close it.
            self.action_escape()
