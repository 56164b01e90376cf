"""Faces and portraits: the characters' own, and one each for a person and for any other bot."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import set_cell_size
from textual.geometry import Region, Size

from ono99_tui.engine.seats import PERSON
from ono99_tui.frontend.moods import Mood
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.faces import FACES, USUAL_FACE
from ono99_tui.text.names import printable
from ono99_tui.ui.art.canvas import Canvas

PORTRAIT, DOUBLED = Size(10, 5), Size(20, 10)
FACE_WIDTH = 5


class Likeness(NamedTuple):
    ink: str
    coat: str
    face: str
    portrait: str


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


def likeness(bot: str | None, face: str = USUAL_FACE) -> Likeness:
    """With no bot it is a person, who has that face."""
    if bot and (character := CHARACTERS.get(bot)):
        return Likeness(character.colour, f"{character.colour}-coat", character.face, character.portrait)
    return Likeness("ink", "", *FACES[face]) if bot in (None, PERSON) else _BOT


def own_face(brought: str) -> str:
    """An outside bot's face, made printable and cut to size."""
    return set_cell_size(printable(brought), FACE_WIDTH).strip()


def portrait_size(canvas: Canvas, room: Size) -> Size | None:
    """The largest portrait size that fits and that the terminal can show, or `None`."""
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
    """Centred, at 20×10 cells or 10×5, or else as a face. A `shadow` is someone not yet met."""
    draw_likeness(canvas, area, likeness(bot, face), shadow=shadow, mood=mood)


def draw_likeness(
    canvas: Canvas, area: Region, who: Likeness, *, shadow: bool = False, mood: Mood = Mood.CALM
) -> None:
    if (size := portrait_size(canvas, area.size)) is None:
        letters, ink = ("(???)", "muted") if shadow else (mood.on(who.face), who.ink)
        canvas.centre(area.y + area.height // 2, letters, ink, "bold", area)
        return
    left, top = area.x + (area.width - size.width) // 2, area.y + (area.height - size.height) // 2
    for x, y, blocks, paint, ground in _runs(who, Mood.OUT if shadow else mood, size):
        canvas.text(left + x, top + y, blocks, paint, on=ground)


@lru_cache(maxsize=64)
def _runs(who: Likeness, mood: Mood, size: Size) -> list[tuple[int, int, str, str, str | None]]:
    """The portrait as runs of equal cells, because every seat is drawn again for each play."""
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
    """The role of each pixel. Someone who is out leaves only a silhouette."""
    paints = _PAINTS | {"#": who.coat}
    if mood is Mood.OUT:
        paints = dict.fromkeys(paints, "shadow")
    rows = [[paints.get(dot) for dot in row] for row in who.portrait.split()]
    for row, over in zip(rows, _LAID_OVER.get(mood, "").split(), strict=False):
        row[:] = [paints.get(dot, under) for dot, under in zip(over, row, strict=True)]
    return rows
