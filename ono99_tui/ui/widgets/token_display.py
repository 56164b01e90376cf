"""One seat's tokens."""

from rich.cells import cell_len
from textual.reactive import reactive

from ono99_tui.engine import events
from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.widgets.canvas_widget import FeedWidget

_VANISHING = "●○●○●*+·"


class TokenDisplay(FeedWidget):
    ground = "panel"
    loss = reactive(1.0)

    def __init__(self, feed: Feed, seat: int) -> None:
        super().__init__(feed)
        self.seat = seat

    def hear(self, beat: Beat) -> None:
        match beat.event:
            case events.TokenLost(self.seat):
                self.start_progress("loss", 0.9 * beat.tempo)
                self.refresh()
            case events.WentOut(self.seat) | None:
                self.refresh()

    def draw(self, canvas: Canvas) -> None:
        scene = self.feed.scene
        held, warning = scene.tokens[self.seat], _("last chance")
        if self.loss < 1:
            x = draw_tokens(canvas, 0, 0, held, scene.rules.tokens)
            canvas.text(2 * held, 0, _VANISHING[int(self.loss * len(_VANISHING))], "danger", "bold")
            canvas.badge(x, 0, " -1 ", "danger")
        elif scene.on_last_chance(self.seat):
            canvas.text(
                0, 0, f"○ {warning}" if cell_len(warning) + 2 <= canvas.width else warning, "danger", "bold"
            )
        else:
            draw_tokens(canvas, 0, 0, held, scene.rules.tokens)


def draw_tokens(canvas: Canvas, x: int, y: int, held: int, started_with: int) -> int:
    x = canvas.text(x, y, "● " * held, "accent")
    return canvas.text(x, y, "○ " * (started_with - held), "muted")
