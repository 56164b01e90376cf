"""The end of a round: who busted, with what, and every hand face up."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import Region

from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import CHIP_WIDTH, draw_card, draw_chip
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget
from ono99_tui.ui.widgets.token_display import draw_tokens


class _Hands(CanvasWidget):
    ground = "panel"

    def __init__(self, painter: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._painter = painter

    def draw(self, canvas: Canvas) -> None:
        self._painter(canvas)


class RoundEndDialog(Dialog):
    def __init__(self, feed: Feed) -> None:
        self._scene = scene = feed.scene
        self._names = feed.narrator.names
        self._verdict, self._cost = feed.narrator.round_summary(scene)
        self._seats = [seat for seat, hand in enumerate(scene.hands) if hand]
        last = len(scene.out) == scene.players - 1
        onward = _("See the result") if last else _("Next round")
        super().__init__(_("Round {number} is over").format(number=scene.round), {"next": onward})

    @property
    def _step(self) -> int:
        """The rows for each hand: its cards, and a gap below them if there is room."""
        room = (self.app.size.height - (12 if self.tall else 9)) // len(self._seats)
        return next((step for step in (6, 4, 2) if step <= room), 1)

    def body(self) -> ComposeResult:
        hands = _Hands(self.draw)
        hands.styles.height = 4 + len(self._seats) * self._step - (self._step > 1)
        yield hands

    def draw(self, canvas: Canvas) -> None:
        scene, height = self._scene, max(1, self._step - 1)
        width = CHIP_WIDTH + 2
        canvas.centre(1, self._verdict, "danger", "bold")
        canvas.centre(2, self._cost)
        for row, seat in enumerate(self._seats):
            top, lost = 4 + row * self._step, seat == scene.loser
            y = top + height // 2
            canvas.text(0, y, "›" if lost else "", "danger", "bold")
            canvas.text(2, y, self._names[seat], "danger" if lost else "ink", "bold")
            if seat in scene.out:
                canvas.text(17, y, _("OUT"), "danger", "bold")
            else:
                draw_tokens(canvas, 17, y, scene.tokens[seat], scene.rules.tokens)
            for slot, card in enumerate(scene.hands[seat]):
                area = Region(28 + slot * (width + 1), top, width, height)
                if card and height == 1:
                    draw_chip(canvas, area.x, y, card, width)
                else:
                    draw_card(canvas, area, card)
                if scene.gap == (seat, slot) and height > 1:
                    canvas.badge(area.x, area.bottom - 1, _("BUST").center(area.width), "card-bust", "number")
                elif scene.gap == (seat, slot):
                    canvas.badge(area.x, y, f"!{card:^{width - 2}}!", "card-bust", "number")
