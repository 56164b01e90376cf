"""After any frames, a terminal that got only the differences shows what a whole repaint would."""

import io
import random

import pyte
import pytest
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.geometry import Size
from textual.strip import Strip

from ono99_tui.tui.compat.mirror import Mirror

SIZE = Size(14, 4)
NARROW, ODD = "   aab▀─é", ["日", "本", "e\u0301", "x\u0323"]
COLOURS = [None, "default", "#c81e28", "#c81e29", "#0a5032", "#ffffff"]
ATTRIBUTES = ["bold", "dim", "italic", "underline", "reverse", "strike"]


class Emulator:
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.feed = pyte.Stream(self.screen).feed
        self.feed("\x1b[?7l")  # no wrapping, as Textual's driver sets it

    def cells(self):
        """What the eye can see, which of a blank is only its ground."""
        screen = self.screen
        return [
            cell.bg
            if cell.data == " " and not (cell.reverse or cell.underscore or cell.strikethrough)
            else cell
            for y in range(screen.lines)
            for cell in map(screen.buffer[y].__getitem__, range(screen.columns))
        ]


def whole(lines, size=SIZE):
    return LayoutUpdate([[line] for line in lines], size.region)


def some_cells(dice, styles, width):
    """Pairs of text and style. The second cell of a wide character has no text."""
    letters, cells, style = [*NARROW, *dice.choice([[], ODD])], [], None
    while len(cells) < width:
        letter, style = dice.choice(letters), dice.choice([style, dice.choice(styles)])
        cells += [(letter, style), ("", style)][: cell_len(letter)]
    return cut(cells, 0, width)


def cut(cells, left, right):
    """As Textual does, it leaves a blank for half of a wide character."""
    halves = {
        x for edge in (left, right) if edge < len(cells) and not cells[edge][0] for x in (edge - 1, edge)
    }
    return [(" " if x in halves else cells[x][0], cells[x][1]) for x in range(left, right)]


def strip(cells):
    return Strip([Segment(text, style) for text, style in cells if text]).simplify()


@pytest.mark.parametrize("colours", ["truecolor", "256", "standard"])
@pytest.mark.parametrize("seed", range(12))
def test_differences_add_up_to_a_whole_repaint(seed, colours):
    dice, console = random.Random(seed), Console(file=io.StringIO(), color_system=colours)
    styles = [None] + [
        Style(
            color=dice.choice(COLOURS),
            bgcolor=dice.choice(COLOURS),
            **{name: dice.random() < 0.25 for name in ATTRIBUTES},
        )
        for _ in range(5)
    ]
    mirror, terminal = Mirror(console._color_system), Emulator(SIZE)
    rows = [some_cells(dice, styles, SIZE.width) for _ in range(SIZE.height)]
    terminal.feed(mirror.take(whole(map(strip, rows)), SIZE).output)
    for _ in range(60):
        y = dice.randrange(SIZE.height)
        left, right = sorted(dice.sample(range(SIZE.width + 1), 2))
        cells = some_cells(dice, styles, right - left)
        rows[y] = cut(rows[y], 0, left) + cells + cut(rows[y], right, SIZE.width)
        piece, lines = strip(cells), [strip(row) for row in rows]
        update = ChopsUpdate({y: {left: piece}}, [(y, left, right)], {y: [right]})
        if dice.random() < 0.1:
            terminal.feed("\x1b[2;3H\x1b[1;41mstray")
            mirror.forget()
            update = whole(lines)
        terminal.feed(mirror.take(dice.choice([update, whole(lines)]), SIZE).output)

        repainted = Emulator(SIZE)
        repainted.feed(whole(lines).render_segments(console))
        assert terminal.cells() == repainted.cells()
        assert mirror.take(whole(lines), SIZE).output == ""


@pytest.mark.parametrize(
    ("before", "after", "sent"),
    [
        ([("total 41", "red")], [("total 51", "red")], "\x1b[1;7H\x1b[31m5"),
        ([("    ", "red on blue")], [("    ", "bold green on blue")], None),
        ([(" ", "reverse red")], [(" ", "reverse green")], "\x1b[1;1H\x1b[7;32m "),
        ([("..", "")], [("a", "red on blue"), ("b", "green on blue")], "\x1b[1;1H\x1b[31;44ma\x1b[32mb"),
        ([("..", "")], [("a", "bold dim"), ("b", "dim")], "\x1b[1;1H\x1b[1;2ma\x1b[22;2mb"),
        ([("a-b------c", "")], [("x-y------z", "")], "\x1b[1;1Hx-y\x1b[6Cz"),
    ],
)
def test_nothing_is_said_twice(before, after, sent):
    mirror = Mirror(ColorSystem.STANDARD)
    for pieces in (before, after):
        line = Strip([Segment(text, Style.parse(style)) for text, style in pieces])
        size = Size(line.cell_length, 1)
        output = mirror.take(whole([line], size), size).output
    assert output == (f"\x1b[m{sent}\x1b[m" if sent else "")
