"""Keeps a copy of what the terminal shows, and sends only the cells that have changed.

Textual sends every cell of a widget that repaints, with its colours in full. That is about ten times as many
bytes, which is slow over SSH, and over the budget in docs/performance.md.

Blanks go as spaces, since erasing loses the colour on some terminals. Hyperlinks are not sent.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.color import Color, ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip

_ON = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "blink": 5, "reverse": 7, "strike": 9}
_OFF = {1: 22, 2: 22, 3: 23, 4: 24, 5: 25, 7: 27, 9: 29}
_SEEN_ON_A_BLANK = frozenset({4, 7, 9})


class _Pen(NamedTuple):
    """A `_Pen` is a cell's style, as parameters of the SGR escape sequence.

    Its `ink` is `None` for a space, whose foreground does not matter.
    """

    attributes: frozenset[int]
    ink: str | None
    ground: str


_Cell = tuple[str, _Pen]
"""A cell is a character and its style. The second cell of a wide character has no text."""
_PLAIN = _Pen(frozenset(), "39", "49")
_UNKNOWN: _Cell = ("\0", _PLAIN)


class MirroredApp(App[None], inherit_bindings=False):
    """A `MirroredApp` passes its screen updates through a `Mirror`, so that only changes are sent."""

    def __init__(self) -> None:
        super().__init__()
        self._mirror = Mirror(self.console._color_system or ColorSystem.TRUECOLOR)

    def action_redraw(self) -> None:
        self._mirror.forget()
        self.refresh()

    def on_resize(self) -> None:
        # Redraw even at the same size, because the window may have shrunk and grown again.
        if self._mirror.has_painted:
            self.action_redraw()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        # A browser or a Windows console can lose its contents unnoticed, so they get Textual's full updates.
        mirrored = sys.platform != "win32" and not (self.is_web or self.is_headless or self.is_inline)
        if mirrored and isinstance(renderable, LayoutUpdate | ChopsUpdate) and not self._batch_count:
            difference = self._mirror.take(renderable, screen._compositor.size)
            cursor = screen.outer_size.clamp_offset(self.cursor_position)
            news = difference.output or cursor != self._previous_cursor_position
            renderable = difference if news else None  # type: ignore[assignment]
        super()._display(screen, renderable)


class Difference(CompositorUpdate):
    """A `Difference` holds the output for the changed cells, and takes the place of Textual's update.

    Textual still wraps it in synchronized output, and puts the cursor back.
    """

    def __init__(self, output: str) -> None:
        self.output = output

    def render_segments(self, console: Console) -> str:
        return self.output


class Mirror:
    """A `Mirror` holds a copy of every cell that the terminal shows."""

    def __init__(self, colours: ColorSystem) -> None:
        self._colours = colours
        self.forget()

    @property
    def has_painted(self) -> bool:
        return bool(self._rows)

    def forget(self) -> None:
        """Discard the copy, because something else may have drawn on the terminal."""
        self._size = Size()
        self._rows: list[list[_Cell]] = []

    def take(self, update: LayoutUpdate | ChopsUpdate, size: Size) -> Difference:
        """Apply an update to the copy, and return the output that makes the terminal match it."""
        if size != self._size:
            self._size, self._rows = size, [[_UNKNOWN] * size.width for _ in range(size.height)]
        writer = _Writer()
        for x, y, strip in _pieces(update):
            if y < size.height:
                cells: list[_Cell] = []
                for segment in strip:
                    cells += _cells(segment, self._colours)
                self._put(x, y, cells[: size.width - x], writer)
        return Difference(writer.finish())

    def _put(self, x: int, y: int, new: list[_Cell], writer: "_Writer") -> None:
        """Store these cells in the copy from (x, y) on, and write those that need sending."""
        row, end = self._rows[y], x + len(new)
        old = row[x:end]
        if new == old:
            return
        if set(map(len, set(map(itemgetter(0), old + new)))) == {1} and (end == len(row) or row[end][0]):
            row[x:end] = new
            writer.write(row, y, [at for at, cell in enumerate(old, x) if cell != row[at]])
            return
        # Terminals disagree on the widths of wide and combined characters, so such a piece is sent whole.
        if not row[x][0]:  # The first half of a wide character would be left behind.
            x -= 1
            new.insert(0, _blank(row[x][1]))
        if end < len(row) and not row[end][0]:
            new.append(_blank(row[end][1]))
            end += 1
        row[x:end] = new
        writer.write(row, y, range(x, end))
        writer.lose_the_cursor()


class _Writer:
    """A `_Writer` builds one frame's output.

    It tracks the terminal's cursor and style, to avoid redundant sequences.
    """

    def __init__(self) -> None:
        self._output: list[str] = []
        self._pen = _PLAIN
        self.lose_the_cursor()

    def lose_the_cursor(self) -> None:
        """Treat the cursor's position as unknown, so that the next write sets it in full."""
        self._x = self._y = -1

    def write(self, row: Sequence[_Cell], y: int, columns: Iterable[int]) -> None:
        add, wanted = self._output.append, None
        if y != self._y:
            self.lose_the_cursor()
        for x in columns:
            text, pen = row[x]
            if x != self._x:
                add(self._move(row, x, y))
            if pen is not wanted:
                wanted = pen
                change, self._pen = _change(self._pen, pen)
                add(change)
            add(text)
            self._x, self._y = x + 1, y

    def finish(self) -> str:
        return f"\x1b[m{''.join(self._output)}\x1b[m" if self._output else ""

    def _move(self, row: Sequence[_Cell], x: int, y: int) -> str:
        """Return the output that moves the cursor to (x, y)."""
        if y != self._y or x < self._x:
            return f"\x1b[{y + 1};{x + 1}H"
        jump = f"\x1b[{x - self._x}C"
        if x - self._x < len(jump):  # It may be shorter to write the cells in between again.
            between = row[self._x : x]
            if all(" " <= text <= "~" and not _change(self._pen, pen)[0] for text, pen in between):
                return "".join(text for text, _pen in between)
        return jump


def _pieces(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    """Yield the column, row and content of each piece of a line in the update."""
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            x = update.region.x
            for whole in line:
                yield x, y, whole
                x += whole.cell_length
        return
    for y, left, right in update.spans:
        for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
            if strip is not None and x < right and end > left:
                yield x, y, strip


@lru_cache(maxsize=512)
def _cells(segment: Segment, colours: ColorSystem) -> list[_Cell]:
    text, style, _control = segment
    pen = _pen(style or Style.null(), colours)
    letters: Sequence[str] = text
    if not text.isascii() and any(cell_len(character) != 1 for character in set(text)):
        graphemes, _width = split_graphemes(text)
        letters = [
            "" if half else text[start:end] for start, end, width in graphemes for half in range(width)
        ]
    cells = {letter: (letter, pen) for letter in set(letters)} | {" ": _blank(pen)}
    return [cells[letter] for letter in letters]


@lru_cache(maxsize=1024)
def _blank(pen: _Pen) -> _Cell:
    """Return a space in this style, less whatever part of the style a space cannot show."""
    return " ", pen if pen.attributes & _SEEN_ON_A_BLANK else _Pen(frozenset(), None, pen.ground)


@lru_cache(maxsize=1024)
def _pen(style: Style, colours: ColorSystem) -> _Pen:
    attributes = frozenset(code for name, code in _ON.items() if getattr(style, name))
    ink, ground = (
        ";".join((colour or Color.default()).downgrade(colours).get_ansi_codes(foreground))
        for colour, foreground in ((style.color, True), (style.bgcolor, False))
    )
    return _Pen(attributes, ink, ground)


@lru_cache(maxsize=1024)
def _change(old: _Pen, new: _Pen) -> tuple[str, _Pen]:
    """Return the shortest SGR sequence from the old pen to the new, and the pen that it leaves set."""
    if new.ink is None:
        new = _Pen(old.attributes - _SEEN_ON_A_BLANK, old.ink, new.ground)
    off = {_OFF[code] for code in old.attributes - new.attributes}
    on = {code for code in new.attributes if code not in old.attributes or _OFF[code] in off}
    colours = [colour for colour, before in zip(new[1:], old[1:], strict=True) if colour != before]
    parameters = ";".join(map(str, [*sorted(off), *sorted(on), *colours]))
    return f"\x1b[{parameters}m" if parameters else "", new
