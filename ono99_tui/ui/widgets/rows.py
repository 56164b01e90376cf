"""The rows that menus are made of. Each has an `id` that says what it stands for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input

from ono99_tui.text import N_
from ono99_tui.text.names import printable, shorten
from ono99_tui.ui.keys import bind
from ono99_tui.ui.widgets.words import Words, ink

Changed = Callable[[str, Any], None]
"""Called at once, with a row's id and its value, so that the next key already finds the change made."""


class Row(Horizontal):
    """A label, and what goes beside it."""

    def __init__(self, id: str | None, label: str) -> None:
        super().__init__(id=id)
        self._text, self.label = label, Words(f"  {label}", classes="label")

    def relabel(self, label: str) -> None:
        self._text = label
        self.mark(self.has_focus_within)

    def mark(self, focused: bool) -> None:
        self.label.update(f"{'›' if focused else ' '} {self._text}", layout=False)

    def on_focus(self) -> None:
        self.mark(True)

    def on_blur(self) -> None:
        self.mark(False)


class ActionRow(Row, can_focus=True):
    """Does something, or leads somewhere."""

    @dataclass
    class Pressed(Message):
        name: str

    BINDINGS = [bind("select", "press")]

    def __init__(self, id: str, label: str, detail: str = "") -> None:
        super().__init__(id, label)
        self._detail = Words(detail, classes="detail")

    def compose(self) -> ComposeResult:
        yield self.label
        yield self._detail

    def describe(self, detail: str) -> None:
        self._detail.update(detail, layout=False)

    def action_press(self) -> None:
        self.post_message(self.Pressed(str(self.id)))

    def on_click(self) -> None:
        self.action_press()


class OptionRow(Row, can_focus=True):
    """One value out of a few."""

    BINDINGS = [
        bind("left", "step(-1)", N_("change")),
        bind("right", "step(1)", N_("change")),
        bind("select", "step(1)"),
        *(bind(f"digit_{digit}", f"digit({digit})") for digit in range(10)),
    ]

    def __init__(self, id: str, label: str, changed: Changed) -> None:
        super().__init__(id, label)
        self.options: Mapping[Any, str] = {}
        self.value: Any = None
        self._changed = changed
        self._shown = _Options(self)

    def compose(self) -> ComposeResult:
        yield self.label
        yield self._shown

    def mark(self, focused: bool) -> None:
        super().mark(focused)
        self._shown.refresh()

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        self.options, self.value = options, value
        self._shown.refresh()

    def action_step(self, by: int) -> None:
        values = list(self.options)
        self.pick((values.index(self.value) + by) % len(values) if self.value in values else 0)

    def action_digit(self, digit: int) -> None:
        """A digit is the number itself among numbers, and otherwise the nth option."""
        numbers = [value for value in self.options if type(value) is int]
        if not numbers:
            self.pick(digit - 1)
        elif digit in numbers:
            self.pick(numbers.index(digit))

    def pick(self, index: int) -> None:
        """A click can come after the options have changed, or gone."""
        if 0 <= index < len(self.options):
            self._changed(str(self.id), list(self.options)[index])


class _Options(Widget):
    """All of a row's options if they fit, and else the chosen one between arrows."""

    def __init__(self, row: OptionRow) -> None:
        super().__init__()
        self._row = row

    def render(self) -> Content:
        options, chosen = self._row.options, self._row.value
        if sum(cell_len(label) + 2 for label in options.values()) > self.size.width:
            label = self._chosen(shorten(options.get(chosen, ""), self.size.width - 6))
            return _clickable(Content(" ‹"), step=-1) + _clickable(label + "› ", step=1)
        return Content().join(
            _clickable(self._chosen(label) if value == chosen else ink(f" {label} ", "muted"), pick=index)
            for index, (value, label) in enumerate(options.items())
        )

    def _chosen(self, label: str) -> Content:
        if self._row.has_focus:
            return ink(f" {label} ", "accent", "bold reverse on $ground")
        return ink(f"[{label}]", "accent", "bold")

    def on_click(self, event: events.Click) -> None:
        if "step" in event.style.meta:
            self._row.action_step(event.style.meta["step"])
        elif "pick" in event.style.meta:
            self._row.pick(event.style.meta["pick"])


def _clickable(content: Content, **meaning: int) -> Content:
    return content.stylize(Style.from_meta(meaning))


class NameInput(Input):
    def __init__(self, id: str, placeholder: str, changed: Changed) -> None:
        self._changed = changed
        self._known = ""
        super().__init__(placeholder=placeholder, id=id, compact=True, select_on_focus=False)
        self.cursor_blink = False  # a blink is a repaint, and an idle game makes none

    def fill_in(self, name: str) -> None:
        """Show a name without reporting it as typed."""
        self._known = printable(name)
        self.value, self.cursor_position = name, len(self._known)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("submit", "scroll_up", "scroll_down")  # Enter, up and down are the screen's

    def validate_value(self, value: str) -> str:
        return printable(value)

    def watch_value(self, name: str) -> None:
        if name != self._known:
            self._known = name
            self._changed(str(self.id), name)


class NameRow(Row):
    def __init__(self, label: str, field: NameInput) -> None:
        super().__init__(None, label)
        self._field = field

    def compose(self) -> ComposeResult:
        yield self.label
        yield self._field

    def on_descendant_focus(self) -> None:
        self.mark(True)

    def on_descendant_blur(self) -> None:
        self.mark(False)
