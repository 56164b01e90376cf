"""A widget that paints itself on a canvas."""

from collections.abc import Callable
from typing import Any, Self

from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.look import Look, surroundings


class CanvasWidget(Widget):
    ground = "ground"
    _painted: tuple[tuple[Size, Look], list[Strip]] | None = None
    _hotspots: list[tuple[Region, Callable[[], object]]] = []

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def blank_canvas(self, look: Look) -> Canvas:
        return Canvas(*self.size, self.ground, look)

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._painted = None
        return super().refresh(*regions, **options)

    def render_line(self, y: int) -> Strip:
        look = surroundings(self).look
        key = (self.size, look)
        if self._painted is None or self._painted[0] != key:
            canvas = self.blank_canvas(look)
            self.draw(canvas)
            self._painted, self._hotspots = (key, canvas.strips()), canvas.hotspots
        strips = self._painted[1]
        return strips[y] if y < len(strips) else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        for area, action in self._hotspots:
            if event.button == 1 and area.contains(event.x, event.y):
                action()
                return
