"""Who someone is: a portrait, and beside it a name, a level, a description and a habit."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text.cast import full_name, habit, level_name
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.art.portraits import FACE_WIDTH, PORTRAIT, draw_portrait, likeness, own_face, portrait_size
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_LEAST_WORDS = 40


class CallingCard(CanvasWidget):
    ground = "panel"
    _line_up: Sequence[tuple[str, str]] = ()
    _bot = _words = _face = ""

    def show(self, bot: str, words: str, face: str = "") -> None:
        self._bot, self._words, self._face = bot, words, own_face(face)
        self.refresh()

    def show_all(self, line_up: Sequence[tuple[str, str]], words: str) -> None:
        """Each seat is a bot or `PERSON`, and the face for a person."""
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
        look = likeness(who)
        size = portrait_size(canvas, Size(canvas.width - _LEAST_WORDS, canvas.height))
        x = left = size.width + 5 if size else 0
        rows = self._rows(who, canvas.width - left, canvas.height - 1)
        top = max(0, (size.height if size else canvas.height) - len(rows) - 1) // 2
        if size:
            draw_portrait(canvas, Region(2, 0, *size), who)
        if self._face or not size:
            x = canvas.text(x, top, self._face or look.face, look.ink, "bold") + 1
        name = full_name(who) if who in CHARACTERS else bot_name(who)
        x = canvas.text(x, top, shorten(name, canvas.width - x), look.ink, "bold") + 1
        if who in CHARACTERS:
            canvas.text(x, top, shorten(f"· {level_name(who)}", canvas.width - x), "muted")
        for y, (line, ink) in enumerate(rows, top + 1):
            canvas.text(left, y, line, ink)

    def _rows(self, who: str, width: int, room: int) -> list[tuple[str, str]]:
        """The description and the habit. If both do not fit, only the habit, which is of more use."""
        described = [(line, "muted") for line in wrap(self._words, width)]
        habits = [(line, "ink") for line in wrap(habit(who), width)] if who in CHARACTERS else []
        return (habits if habits and len(described + habits) > room else described + habits)[:room]
