"""Defines the base class of the table's widgets."""

from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.strip import Strip

from ono99_tui.app.moments import Moment
from ono99_tui.tui.background import BACKGROUND_MOVES_IN, background_colour, decorate, draw_glow
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.feed import Beat, Feed
from ono99_tui.tui.floor_plan import FloorPlan
from ono99_tui.tui.palette import Look
from ono99_tui.tui.widgets.base import CanvasWidget


class FeedWidget(CanvasWidget):
    """A `FeedWidget` subscribes to the feed, and draws on its own part of the table's background."""

    moves_in: tuple[Moment, ...] = ()
    """These are the moments in which the widget is drawn again for every frame, and not just once."""
    glows = True
    """This says whether the glow of a hot table shows through. Faces and names are clearer without it."""
    plan: FloorPlan
    area = Region()
    _stale = False

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self._heard = feed.beat
        feed.subscribe(self.hear)

    def on_unmount(self) -> None:
        self.feed.unsubscribe(self.hear)

    def hear(self, beat: Beat) -> None:
        """Repaint if the beat is new, or if the widget or the background moves in its moment."""
        if beat is not self._heard or beat.moment in (*self.moves_in, *BACKGROUND_MOVES_IN):
            self._heard = beat
            if not self._stale:  # When skipping, hundreds of beats come between two frames.
                self._stale = True
                self.refresh()

    def place(self, plan: FloorPlan, area: Region) -> None:
        """Take a new floor plan, and move to this area of it."""
        self.plan = plan
        self.move_to(area)
        self.refresh()

    def move_to(self, area: Region) -> None:
        """Cover this area of the table, or hide if the area is empty."""
        self.area, self.display = area, bool(area.area)
        if self.display:
            self.styles.offset = area.offset
            self.styles.width, self.styles.height = area.size

    def local(self, area: Region) -> Region:
        """Convert an area from the floor plan's coordinates to the canvas's."""
        return area.translate(-self.area.offset)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render the canvas without Textual's styling, which would take a fifth of a frame's time.

        These widgets have no border or padding, so they do not need it.
        """
        canvas, self._stale = self.canvas, False
        strips = [canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]
        for each in self.app.get_line_filters():
            if each.enabled:
                strips = [strip.apply_filter(each, TRANSPARENT) for strip in strips]
        return strips

    def blank_canvas(self, look: Look) -> Canvas:
        canvas = Canvas(*self.size, background_colour(self.feed), look)
        if self.glows:
            draw_glow(canvas, self.feed, self.plan.felt.size, self.area.offset)
        decorate(canvas, self.feed, self.plan, self.area.offset)
        return canvas
