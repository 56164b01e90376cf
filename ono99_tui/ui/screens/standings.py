"""The end of a game."""

from textual.binding import Binding
from textual.geometry import Region

from ono99_tui.engine.record import Record
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.text.tables import deal_number
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.pixels import CUP, Lettering, draw_pixels
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.felt import draw_confetti

_CUP = Region(0, 3, 24, 8)


class StandingsDialog(Dialog):
    BINDINGS = [Binding("r", "rematch")]
    panel_width = 76
    escape = "menu"

    def __init__(self, feed: Feed, record: Record) -> None:
        review = {"review": _("Review")} if record.people else {}
        super().__init__(_("Game over"), {"rematch": _("Rematch"), **review, "menu": _("Menu")})
        self._feed, self._record = feed, record

    def act_on(self, name: str) -> None:
        if name == "review":
            from ono99_tui.ui.screens.review import ReviewDialog

            self.app.push_screen(ReviewDialog(self._record))
        else:
            super().act_on(name)

    def action_rematch(self) -> None:
        self.answer("rematch")

    def rows(self, width: int) -> int:
        return _CUP.bottom + 2

    def draw(self, canvas: Canvas) -> None:
        scene, narrator = self._feed.scene, self._feed.narrator
        if self._feed.seats[scene.standings[0]].bot is None:
            draw_confetti(canvas, Region(0, 0, canvas.width, _CUP.y))
        canvas.centre(1, f"  {narrator.wins(scene.standings[0])}  ", "accent", "bold reverse")
        draw_pixels(canvas, _CUP, CUP, Lettering("large", 2), "accent")
        step = 2 if scene.players <= 4 else 1
        top = _CUP.y + (_CUP.height - step * (scene.players - 1)) // 2
        for place, seat in enumerate(scene.standings):
            y, bot = top + place * step, self._feed.seats[seat].bot
            ink = "muted" if place else "accent"
            canvas.text(26, y, f"{place + 1}.", ink, "bold")
            canvas.text(29, y, narrator.names[seat], "ink" if place else ink, "bold")
            canvas.text(44, y, shorten(bot_name(bot), 9) if bot else "", "muted")
            canvas.right(canvas.width - 1, y, narrator.standing(scene, seat), ink)
        canvas.centre(canvas.height - 1, deal_number(self._record.seed), "muted")
