"""A widget that paints itself on a canvas."""

from typing import Any, Self

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.compat.prompt_paint import paint_now
from ono99_tui.ui.look import Look, app_context


class CanvasWidget(Widget):
    ground = "ground"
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
        """The canvas, drawn on first use after a refresh."""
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
