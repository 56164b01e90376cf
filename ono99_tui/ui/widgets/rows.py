"""The rows that menus are made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Input

from ono99_tui.text.names import printable, shorten
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.widgets.drawn import Drawn, Picture

LABEL_WIDTH = 20


def _draw_label(canvas: Canvas, label: str, focused: bool) -> None:
    canvas.text(0, 0, "›" if focused else " ", "accent", "bold")
    canvas.text(2, 0, label, "accent" if focused else "muted", "bold" if focused else "")


class Row(Drawn, can_focus=True):
    """Its `id` says what it stands for."""

    ground = "panel"

    def __init__(self, id: str, label: str) -> None:
        super().__init__(id=id)
        self.label = label

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()


class Action(Row):
    """Does something, or leads somewhere."""

    @dataclass
    class Pressed(Message):
        name: str

    def __init__(self, id: str, label: str, detail: str = "") -> None:
        super().__init__(id, label)
        self.detail = detail

    def describe(self, detail: str) -> None:
        self.detail = detail
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        detail = shorten(self.detail, canvas.width - LABEL_WIDTH - 1)
        if self.has_focus:
            canvas.badge(0, 0, f"› {self.label}".ljust(canvas.width), "accent")
            canvas.text(LABEL_WIDTH + 1, 0, detail, "accent", "reverse", on="ground")
        else:
            canvas.text(2, 0, self.label, "ink", "bold")
            canvas.text(LABEL_WIDTH + 1, 0, detail, "muted")
        canvas.hotspot(canvas.area, self._press)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "space"):
            event.stop()
            self._press()

    def _press(self) -> None:
        self.post_message(self.Pressed(str(self.id)))


class Choice(Row):
    """One value out of a few. All of them show if they fit."""

    @dataclass
    class Changed(Message):
        name: str
        value: Any

    def __init__(self, id: str, label: str, label_width: int = LABEL_WIDTH) -> None:
        super().__init__(id, label)
        self.options: Mapping[Any, str] = {}
        self.value: Any = None
        self._label_width = label_width

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        self.options, self.value = options, value
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        _draw_label(canvas, self.label, self.has_focus)
        x = self._label_width
        if x + sum(cell_len(label) + 2 for label in self.options.values()) > canvas.width:
            label = shorten(self.options.get(self.value, ""), canvas.width - x - 8)
            end = self._draw_chosen(canvas, canvas.text(x, 0, " ‹ "), label)
            canvas.text(end, 0, " › ")
            canvas.hotspot(Region(x, 0, 3, 1), partial(self.step, -1))
            canvas.hotspot(Region(x + 3, 0, end - x, 1), partial(self.step, 1))
            return
        for value, label in self.options.items():
            chosen = value == self.value
            end = self._draw_chosen(canvas, x, label) if chosen else canvas.text(x, 0, f" {label} ", "muted")
            canvas.hotspot(Region(x, 0, end - x, 1), partial(self._pick, value))
            x = end

    def _draw_chosen(self, canvas: Canvas, x: int, label: str) -> int:
        if self.has_focus:
            return canvas.badge(x, 0, f" {label} ", "accent")
        return canvas.text(x, 0, f"[{label}]", "accent", "bold")

    def on_key(self, event: events.Key) -> None:
        if self.take_key(event.key):
            event.stop()

    def take_key(self, key: str) -> bool:
        """Arrows step. A digit is the number itself among numbers, and otherwise the nth option."""
        values = list(self.options)
        if key in ("left", "right", "space"):
            self.step(-1 if key == "left" else 1)
        elif key.isdecimal():
            by_digit = values if type(values[0]) is int else range(1, len(values) + 1)
            if int(key) in by_digit:
                self._pick(values[by_digit.index(int(key))])
        else:
            return False
        return True

    def step(self, by: int) -> None:
        values = list(self.options)
        self._pick(
            values[(values.index(self.value) + by) % len(values)] if self.value in values else values[0]
        )

    def _pick(self, value: Any) -> None:
        self.value = value
        self.post_message(self.Changed(str(self.id), value))


class NameInput(Input):
    def __init__(self, id: str, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, id=id, compact=True, select_on_focus=False)
        self.cursor_blink = False  # a blink is a repaint, and an idle game makes none

    def fill_in(self, name: str) -> None:
        """Show a name without reporting it as typed."""
        with self.prevent(Input.Changed):
            self.value = name
        self.cursor_position = len(self.value)

    def validate_value(self, value: str) -> str:
        return printable(value)


class NameRow(Horizontal):
    def __init__(self, label: str, field: NameInput) -> None:
        super().__init__()
        self._field = field
        self._label = Picture(lambda canvas: _draw_label(canvas, label, field.has_focus))

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._field

    def on_descendant_focus(self) -> None:
        self._label.refresh()

    def on_descendant_blur(self) -> None:
        self._label.refresh()
