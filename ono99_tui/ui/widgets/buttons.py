"""A row of buttons for arrows and Enter, number keys, and the mouse."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.keys import now
from ono99_tui.ui.widgets.drawn import Drawn


class Buttons(Drawn, can_focus=True):
    @dataclass
    class Pressed(Message):
        name: str

    @dataclass
    class Pointed(Message):
        """The focus has come to one of the buttons."""

        name: str

    ground = "panel"
    current = reactive(0)

    def __init__(self, labels: Mapping[str, str], *, numbered: bool = True) -> None:
        super().__init__()
        self.labels, self._wants_numbers = labels, numbered
        self.made_at = now()

    @property
    def _numbered(self) -> bool:
        """A lone button has no number, so that a stray card key cannot press it."""
        return self._wants_numbers and len(self.labels) > 1

    def relabel(self, labels: Mapping[str, str]) -> None:
        if labels != self.labels:
            self.labels, self.current = labels, 0
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        faces = [
            f" {number} {label} " if self._numbered else f" {label} "
            for number, label in enumerate(self.labels.values(), 1)
        ]
        needed = sum(map(cell_len, faces))
        gap = 1 if needed + 2 * len(faces) > canvas.width else 2
        x = (canvas.width - needed - gap * (len(faces) - 1)) // 2
        for index, face in enumerate(faces):
            if index == self.current and self.has_focus:
                end = canvas.badge(x, 0, face, "accent")
            else:
                end = canvas.text(x, 0, face, on="felt")
                if self._numbered:
                    canvas.text(x + 1, 0, str(index + 1), "accent", "bold")
            canvas.hotspot(Region(x, 0, end - x, 1), partial(self._press, index))
            x = end + gap

    def on_key(self, event: events.Key) -> None:
        if event.time < self.made_at:
            event.stop()  # meant for whatever was on the screen before
        elif event.key in ("enter", "space"):
            self._press(self.current)
        elif event.key in ("left", "right"):
            self.current = (self.current + (1 if event.key == "right" else -1)) % len(self.labels)
            self.on_focus()
        elif self._numbered and event.key.isdecimal() and 1 <= int(event.key) <= len(self.labels):
            self._press(int(event.key) - 1)
        else:
            return
        event.stop()

    def on_focus(self) -> None:
        self.post_message(self.Pointed(list(self.labels)[self.current]))
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def _press(self, index: int) -> None:
        self.current = index
        self.post_message(self.Pressed(list(self.labels)[index]))
