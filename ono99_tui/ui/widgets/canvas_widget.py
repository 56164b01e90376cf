"""The base of the game's widgets: each paints itself on a canvas."""

from collections.abc import Callable
from typing import Any, Self

from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.look import Look, surroundings


class CanvasWidget(Widget):
    ground = "ground"
    _painted: tuple[tuple[Size, Look], list[Strip]] | None = None
    _hotspots: list[tuple[Region, Callable[[], object]]] = []

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._painted = None
        return super().refresh(*regions, **options)

    def render_line(self, y: int) -> Strip:
        look = surroundings(self).look
        key = (self.size, look)
        if self._painted is None or self._painted[0] != key:
            canvas = Canvas(*self.size, self.ground, look)
            self.draw(canvas)
            self._painted, self._hotspots = (key, canvas.strips()), canvas.hotspots
        strips = self._painted[1]
        return strips[y] if y < len(strips) else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        for area, action in self._hotspots:
            if event.button == 1 and area.contains(event.x, event.y):
                action()
                return

    def start_progress(self, progress: str, seconds: float) -> None:
        """Run a reactive from 0 to 1, or set it to 1 where there is to be no animation."""
        if seconds and self.is_mounted and self.app.animation_level == "full":
            self.app.animator.force_stop_animation(self, progress)
            setattr(self, progress, 0.0)
            self.animate(progress, 1.0, duration=seconds, easing="linear")
        elif getattr(self, progress) < 1:
            self.app.animator.force_stop_animation(self, progress)
            setattr(self, progress, 1.0)

    def place(self, area: Region) -> None:
        self.styles.offset = area.offset
        self.styles.width, self.styles.height = area.size


class FeedWidget(CanvasWidget):
    """A widget of the table. It hears each event, and draws the feed's scene."""

    ground = "felt"

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        feed.subscribe(self.hear)

    def hear(self, beat: Beat) -> None:
        raise NotImplementedError
