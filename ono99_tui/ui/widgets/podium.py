"""The top of a result: the winner's face, a last word, the score, and confetti to suit the feat."""

from collections.abc import Mapping
from random import Random

from rich.cells import cell_len
from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.engine.record import Record
from ono99_tui.frontend.ending import Ending
from ono99_tui.frontend.moods import Mood
from ono99_tui.table.faces import USUAL_FACE
from ono99_tui.table.scene import Scene
from ono99_tui.text.narrator import Narrator
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.art.pixels import draw_large
from ono99_tui.ui.art.portraits import DOUBLED, PORTRAIT, draw_portrait, likeness, portrait_size
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_LEAST_WORDS = 46
LEAST_WIDTH = _LEAST_WORDS + PORTRAIT.width
"""Any narrower, and it has only words."""
_CONFETTI_INKS = ("gold", "calm", "turning", "risky", "kiki", "pompom")
_CONFETTI = "·•*+"
_CROWN = ("█▄  ▄██▄  ▄█", "████████████")
_FRAME_SECONDS = 0.15

_Line = tuple[str, str, str]
"""Words, their ink and their attributes."""


class Podium(CanvasWidget):
    ground = "panel"
    fallen = reactive(0)
    """How many rows the confetti has come down."""

    def __init__(self, record: Record, scene: Scene, ending: Ending, faces: Mapping[int, str]) -> None:
        super().__init__()
        self._seats, self._scene, self._ending, self._faces = record.seats, scene, ending, faces
        self._narrator = Narrator(record.seats, record.own_seats)

    def let_confetti_fall(self, tempo: float) -> None:
        """For a few seconds at most, and then it lies still: nothing repaints while the player reads."""
        if frames := int(2 * self._ending.feat * min(tempo, 1)):
            self.set_interval(_FRAME_SECONDS, self._fall, repeat=frames)

    def _fall(self) -> None:
        self.fallen += 1

    def rows_for_words(self, width: int) -> int:
        """The least height, with no pictures."""
        return len(self._lines(width, named=True))

    def draw(self, canvas: Canvas) -> None:
        if canvas.height < PORTRAIT.height or canvas.width < LEAST_WIDTH:
            self._write(canvas, canvas.area, self._lines(canvas.width, named=True))
            return
        self._draw_confetti(canvas)
        size = portrait_size(canvas, Size(canvas.width - _LEAST_WORDS, canvas.height)) or Size(7, 1)
        face = self._draw_winner(canvas, size)
        rest = Region(face.right + 2, 0, canvas.width - face.right - 2, canvas.height)
        if (spare := rest.height - PORTRAIT.height - 1) >= 3:
            headline, rest = rest.split_horizontal(spare)
            cheers, bot = self._narrator.cheers(self._scene), self._seats[self._scene.standings[0]].bot
            ink = "gold" if cheers else likeness(bot).ink
            draw_large(canvas, headline, self._ending.shout or self._narrator.headline(self._scene), ink)
            rest = rest.shrink((1, 0, 0, 0))
        self._draw_speaker(canvas, rest)

    def _draw_winner(self, canvas: Canvas, size: Size) -> Region:
        """With room the crown sits on top of the head, where its band sets it off from a yellow face."""
        winner = self._scene.standings[0]
        crown = _CROWN if size == DOUBLED and canvas.height >= size.height + len(_CROWN) else ()
        face = Region(0, (canvas.height - size.height + len(crown)) // 2, *size)
        canvas.fill(face.grow((len(crown), 0, 0, 0)), self.ground)
        mood, own = Mood.PLEASED if crown else Mood.WINNER, self._faces.get(winner, USUAL_FACE)
        draw_portrait(canvas, face, self._seats[winner].bot, face=own, mood=mood)
        for y, row in enumerate(crown, face.y - len(crown)):
            canvas.centre(
                y, row if canvas.look.half_blocks else row.replace("▄", " "), "paint-yellow", within=face
            )
        if crown:
            canvas.centre(face.y, "█" * len(crown[0]), "paint-orange", within=face)
        return face

    def _draw_speaker(self, canvas: Canvas, area: Region) -> None:
        """The winner is in view already. A beaten character stands beside its words."""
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
        ending, said = self._ending, self._ending.last_word
        parts = [
            (ending.cheer or self._narrator.place(self._scene), "gold" if ending.cheer else "ink", "bold")
        ]
        if said:
            words = said.line(self._narrator.names) if named else said.quoted
            parts.append((words, likeness(self._seats[said.seat].bot).ink, "italic"))
        parts.append((ending.score, "ink", "bold"))
        return [(line, ink, look) for words, ink, look in parts for line in wrap(words, width)]

    def _write(self, canvas: Canvas, area: Region, lines: list[_Line]) -> None:
        top = area.y + max(0, area.height - len(lines)) // 2
        canvas.fill(Region(area.x - 1, top, area.width + 2, len(lines)), self.ground)
        for y, (words, ink, look) in enumerate(lines, top):
            canvas.centre(y, words, ink, look, area)

    def _draw_confetti(self, canvas: Canvas) -> None:
        """A sprinkle for the first rung, and a storm for the last."""
        feat, random = self._ending.feat, Random(0)
        for _piece in range(feat * (feat + 6) * canvas.area.area // 740):
            x, y = random.randrange(canvas.width), random.randrange(canvas.height)
            piece, ink = random.choice(_CONFETTI[: 2 + feat // 5]), random.choice(_CONFETTI_INKS)
            canvas.text(x, (y + self.fallen) % canvas.height, piece, ink)
