"""One seat's tokens."""

from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.widgets.feed_widget import FeedWidget


class TokenDisplay(FeedWidget):
    glows = False

    def __init__(self, feed: Feed, seat: int) -> None:
        super().__init__(feed)
        self.seat = seat

    def draw(self, canvas: Canvas) -> None:
        scene = self.feed.scene
        held, at_first = scene.tokens[self.seat], scene.rules.tokens_of(self.seat)
        step = 2 if canvas.width > at_first else 1
        empty = "risky" if scene.on_last_chance(self.seat) else "muted"
        for token in range(at_first):
            x, y = (0, token) if canvas.height > 1 else (token * step, 0)
            canvas.text(x, y, *(("●", "gold") if token < held else ("○", empty)))
