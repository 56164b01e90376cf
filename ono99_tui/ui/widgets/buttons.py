"""A row of buttons for arrows and Enter, number keys, and the mouse."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button

from ono99_tui.text import N_
from ono99_tui.ui.keys import bind
from ono99_tui.ui.repeat_guard import now

_GLANCE_SECONDS = 0.6
"""Numbers play cards too. One that comes sooner than this after the buttons was meant for the hand."""


class FlatButton(Button, can_focus=False, inherit_css=False):
    """One row high. Textual's own style for buttons is long enough to delay the first frame."""

    def __init__(self, name: str, label: str) -> None:
        super().__init__(Content(label), name=name)
        self.active_effect_duration = 0

    def render(self) -> Content:
        # `text-align` pads without reverse video.
        return Content.from_text(self.label).center(self.size.width)


class _Flow(Layout):
    """Centred buttons that give up their padding to share a row, or else wrap into rows of equal length."""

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
    """The row takes the focus as a whole, so that up and down pass it in one step."""

    @dataclass
    class Pressed(Message):
        name: str

    @dataclass
    class Pointed(Message):
        name: str

    BINDINGS = [
        bind("confirm", "press", N_("choose")),
        bind("select", "press"),
        bind("left", "move(-1)"),
        bind("right", "move(1)"),
        *(bind(f"digit_{number}", f"number({number})") for number in range(1, 10)),
    ]

    def __init__(self, labels: Mapping[str, str], *, numbered: bool = True, id: str | None = None) -> None:
        super().__init__(id=id)
        self.ready_at = now()
        self._labels, self._wants_numbers = labels, numbered
        self._current = 0

    @property
    def layout(self) -> Layout:
        return _Flow(may_shrink=self._numbered)  # unnumbered labels need padding to look separate

    def compose(self) -> ComposeResult:
        for index, (name, label) in enumerate(self._labels.items()):
            button = FlatButton(name, f"{index + 1} {label}" if self._numbered else label)
            yield button.set_class(index == self._current, "-current")

    def relabel(self, labels: Mapping[str, str]) -> None:
        if labels != self._labels:
            self._labels, self._current = labels, 0
            self.refresh(recompose=True)

    def point_at(self, name: str) -> None:
        self._point_at(list(self._labels).index(name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A lone button leaves left and right to its screen."""
        return {"number": self._numbered, "move": len(self._labels) > 1}.get(action, True)

    def action_press(self) -> None:
        self.post_message(self.Pressed(list(self._labels)[self._current]))

    def action_number(self, number: int) -> None:
        if number <= len(self._labels) and now() >= self.ready_at + _GLANCE_SECONDS:
            self._point_at(number - 1)
            self.action_press()

    def action_move(self, by: int) -> None:
        self._point_at((self._current + by) % len(self._labels))

    def on_button_pressed(self, message: Button.Pressed) -> None:
        message.stop()
        if (name := str(message.button.name)) in self._labels:
            self._point_at(list(self._labels).index(name))
            self.action_press()

    def on_focus(self) -> None:
        self._point_at(self._current)

    @property
    def _numbered(self) -> bool:
        """A lone button has no number, so that a stray card key cannot press it."""
        return self._wants_numbers and len(self._labels) > 1

    def _point_at(self, index: int) -> None:
        self._current = index
        for each, button in enumerate(self.children):
            button.set_class(each == index, "-current")
        self.post_message(self.Pointed(list(self._labels)[index]))
