"""Defines the widgets that screens are built from: a canvas, text, buttons, the key bar and a chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button, Static

from ono99_tui.app.features import REVIEW_KEY
from ono99_tui.engine import Card
from ono99_tui.i18n import N_
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import card_label
from ono99_tui.tui import keys
from ono99_tui.tui.art import CHIP_WIDTH, colour_of
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.compat.rendering import paint_now
from ono99_tui.tui.context import app_context
from ono99_tui.tui.keys import bind, now
from ono99_tui.tui.palette import Look


class CanvasWidget(Widget):
    """A `CanvasWidget` paints itself on a `Canvas` in `draw`, and passes clicks to the canvas's hotspots."""

    ground = "ground"
    """This is the name of the palette's colour for the background."""
    _canvas: Canvas | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def blank_canvas(self, look: Look) -> Canvas:
        return Canvas(*self.size, self.ground, look)

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._canvas = None
        return super().refresh(*regions, **options)

    @property
    def canvas(self) -> Canvas:
        """Return the canvas. Draw it first if there was a refresh, or the size or the look has changed."""
        look = app_context(self).look
        if not self._canvas or (self._canvas.area.size, self._canvas.look) != (self.size, look):
            self._canvas = self.blank_canvas(look)
            self.draw(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y)

    def on_click(self, event: events.Click) -> None:
        for area, action in self.canvas.hotspots:
            if event.button == 1 and area.contains(event.x, event.y):
                action()
                paint_now(self.screen)
                return


def ink(text: str, colour: str, attributes: str = "") -> Content:
    """Return text in one of the palette's colours. `look` adds styles, such as `bold`."""
    return Content.styled(text, f"${colour} {attributes}")


def chip(card: Card, label: str = "") -> Content:
    """Return a card as a small coloured label, for use in a line of text."""
    return ink(f"{label or card_label(card):^{CHIP_WIDTH}}", colour_of(card), "bold reverse on $card-ink")


class Words(Static):
    """`Words` shows text that is never read as markup, so that any name is safe in it."""

    def __init__(self, words: str | Content = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(words, markup=False, id=id, classes=classes)


class Columns(Grid):
    """`Columns` shows rows of cells that line up. The last column takes the room that is left."""

    def __init__(self, rows: Sequence[Sequence[str | Content]], classes: str | None = None) -> None:
        super().__init__(*(Words(cell) for row in rows for cell in row), classes=classes)
        self.styles.grid_size_columns = len(rows[0])
        self.styles.grid_columns = "auto " * (len(rows[0]) - 1) + "1fr"


_LEAST_GAP, _MOST_GAP = 2, 4


class KeyBar(CanvasWidget):
    """The `KeyBar` lists the screen's active keys and what they do. Clicking one runs its action."""

    def __init__(self, words: Callable[[Binding], str], log_width: Callable[[], int]) -> None:
        super().__init__()
        self._words, self._log_width = words, log_width

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def draw(self, canvas: Canvas) -> None:
        entries = self._entries(canvas.width)
        room, needed = canvas.width - self._log_width(), self._width(entries, gap=0)
        gap = max(_LEAST_GAP, min(_MOST_GAP, (room - needed) // max(len(entries), 1)))
        x = max(0, (room - self._width(entries, gap)) // 2)
        for does, ids in entries.items():
            for piece, id in keys.spell(ids, app_context(self).keymap):
                x = self._write(canvas, x, piece, id, "accent", "bold")
            clicked = None if ids[0] in keys.CARDS else ids[0]
            x = self._write(canvas, x, shorten(f" {does}", canvas.width - x), clicked, "muted") + gap

    def _entries(self, room: int) -> dict[str, list[str]]:
        """Return as many entries of the legend as fit in `room` columns. Help and the way out always stay."""
        keymap = app_context(self).keymap
        entries = keys.legend(
            (each.binding for each in self.screen.active_bindings.values()), self._words, keymap
        )
        kept = {"help", "back" if any("back" in ids for ids in entries.values()) else "quit"}
        needs = {does: keymap.declared(ids[0]).need for does, ids in entries.items()}
        for need in sorted(set(needs.values())):
            if self._width(entries, _LEAST_GAP) <= room:
                break
            entries = {does: ids for does, ids in entries.items() if needs[does] > need or kept & set(ids)}
        return entries

    def _width(self, entries: dict[str, list[str]], gap: int) -> int:
        keymap = app_context(self).keymap
        pieces = [piece for ids in entries.values() for piece, _id in keys.spell(ids, keymap)]
        return cell_len("".join(pieces) + "".join(f" {does}" for does in entries)) + gap * (len(entries) - 1)

    def _write(
        self, canvas: Canvas, x: int, text: str, id: str | None, ink: str, attributes: str = ""
    ) -> int:
        """Draw text, make it clickable if it has a key's id, and return the column where it ends."""
        end = canvas.text(x, 0, text, ink, attributes)
        if id:
            canvas.hotspot(Region(x, 0, end - x, 1), partial(self._press, id))
        return end

    def _press(self, id: str) -> None:
        for active in self.screen.active_bindings.values():
            if active.binding.id == id:
                self.app.call_later(self.app.run_action, active.binding.action, active.node)
                return


_GLANCE_SECONDS = 0.6
"""Buttons ignore number keys for this long after they appear.

Numbers play cards too, so one that comes sooner was meant for the hand.
"""


class FlatButton(Button, can_focus=False, inherit_css=False):
    """A `FlatButton` is a button that is one row high.

    It does not inherit Textual's style for buttons, which is long enough to delay the first frame.
    """

    def __init__(self, name: str, label: str) -> None:
        super().__init__(Content(label), name=name)
        self.active_effect_duration = 0

    def render(self) -> Content:
        # The label is centred here, because `text-align` would pad it without reverse video.
        return Content.from_text(self.label).center(self.size.width)


class _Flow(Layout):
    """Lays out centred buttons, which drop their padding to share a row, or else wrap into equal rows."""

    name = "flow"

    def __init__(self, *, may_shrink: bool) -> None:
        self._may_shrink = may_shrink

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        widths = {child: min(size.width, child.get_content_width(size, size)) for child in children}
        unpadded = {child: max(3, width - 2) for child, width in widths.items()}
        room = size.width - (len(children) - 1)
        if self._may_shrink and sum(unpadded.values()) <= room < sum(widths.values()):
            widths = unpadded

        def span(row: list[Widget], gap: int) -> int:
            return sum(widths[child] + gap for child in row) - gap

        rows: list[list[Widget]] = []
        for count in range(1, len(children) + 1):
            each = -(-len(children) // count)
            rows = [children[start : start + each] for start in range(0, len(children), each)]
            if all(span(row, 1) <= size.width for row in rows):
                break
        placements = []
        for y, row in enumerate(rows):
            gap = 2 if span(row, 2) <= size.width else 1
            x = (size.width - span(row, gap)) // 2
            for child in row:
                placements.append(
                    WidgetPlacement(Region(x, y, widths[child], 1), NULL_OFFSET, NULL_SPACING, child)
                )
                x += widths[child] + gap
        return placements


class Buttons(Widget, can_focus=True):
    """`Buttons` is a row of buttons, chosen with the arrows, a number or a click.

    The row takes the focus as a whole, so that up and down pass it in one step. A button called `review`
    has a letter in place of a number, so that its key does not depend on what else is offered.
    """

    @dataclass
    class Pressed(Message):
        """This message says that the button with this name was pressed."""

        name: str

    @dataclass
    class Pointed(Message):
        """This message says that the button with this name is now the highlighted one."""

        name: str

    BINDINGS = [
        bind("confirm", "press", N_("choose")),
        bind("select", "press"),
        bind("left", "move(-1)"),
        bind("right", "move(1)"),
        *(bind(f"digit_{number}", f"number({number})") for number in range(1, 10)),
        bind(REVIEW_KEY, "review"),
    ]

    def __init__(self, labels: Mapping[str, str], *, numbered: bool = True, id: str | None = None) -> None:
        super().__init__(id=id)
        self.takes_arrows = True
        """If this is false, the row leaves the left and right keys to its screen."""
        self.ready_at = now()
        self._labels, self._wants_numbers = labels, numbered
        self._current = 0

    @property
    def layout(self) -> Layout:
        return _Flow(may_shrink=self._numbered)  # Unnumbered labels need padding to look separate.

    def compose(self) -> ComposeResult:
        for index, (name, label) in enumerate(self._labels.items()):
            button = FlatButton(name, f"{self._key_of(name)} {label}".lstrip() if self._numbered else label)
            yield button.set_class(index == self._current, "-current")

    def relabel(self, labels: Mapping[str, str]) -> None:
        if labels != self._labels:
            self._labels, self._current = labels, 0
            self.refresh(recompose=True)

    def point_at(self, name: str) -> None:
        self._point_at(list(self._labels).index(name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the number keys, the arrows and the review key only where this row has a use for them."""
        moves = self.takes_arrows and len(self._labels) > 1
        return {"number": self._numbered, "move": moves, "review": "review" in self._labels}.get(action, True)

    def action_press(self) -> None:
        self.post_message(self.Pressed(list(self._labels)[self._current]))

    def action_number(self, number: int) -> None:
        if number <= len(self._by_number) and now() >= self.ready_at + _GLANCE_SECONDS:
            self.point_at(self._by_number[number - 1])
            self.action_press()

    def action_review(self) -> None:
        self.point_at("review")
        self.action_press()

    def action_move(self, by: int) -> None:
        self._point_at((self._current + by) % len(self._labels))

    def on_button_pressed(self, message: Button.Pressed) -> None:
        message.stop()
        if (name := str(message.button.name)) in self._labels:
            self.point_at(name)
            self.action_press()

    def on_focus(self) -> None:
        self._point_at(self._current)

    @property
    def _by_number(self) -> list[str]:
        return [name for name in self._labels if name != "review"][:9]

    def _key_of(self, name: str) -> str:
        if name == "review":
            return keys.key_name(REVIEW_KEY.id, app_context(self).keymap)
        return str(self._by_number.index(name) + 1) if name in self._by_number else ""

    @property
    def _numbered(self) -> bool:
        """Return whether the buttons have numbers.

        A lone one has none, so a stray card key cannot press it.
        """
        return self._wants_numbers and len(self._labels) > 1

    def _point_at(self, index: int) -> None:
        self._current = index
        for each, button in enumerate(self.children):
            button.set_class(each == index, "-current")
        self.post_message(self.Pointed(list(self._labels)[index]))


class Chart(CanvasWidget):
    """`Chart` is the base class for a drawing with one line of heading above a fixed number of rows."""

    ground = "panel"

    def __init__(self, heading: str, rows: int) -> None:
        super().__init__()
        self._heading, self._rows = heading, rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + self._rows

    def draw_heading(self, canvas: Canvas, *key: tuple[str, str, str]) -> None:
        """Draw the heading, with the legend at its right.

        Each item of `key` is (mark, ink, meaning). Items that do not fit are left out.
        """
        end = canvas.text(0, 0, self._heading, "calm", "bold")
        while key and end + sum(cell_len(mark + meaning) + 3 for mark, _ink, meaning in key) > canvas.width:
            key = key[:-1]
        x = canvas.width
        for mark, ink, meaning in reversed(key):
            x = canvas.right(canvas.right(x, 0, meaning, "muted") - 1, 0, mark, ink) - 2
