"""One player's place at the table."""

from rich.cells import cell_len
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.engine import events
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.ui.art.canvas import DOUBLE, HEAVY, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_chip, draw_small_hand
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.widgets.canvas_widget import FeedWidget


def token_area(seat: Region) -> Region:
    """Where a seat's token display lies. A tall seat shares that row with the last play."""
    return Region(seat.x + 2, seat.y + 1, 12 if seat.height > 4 else seat.width - 3, 1)


class SeatPanel(FeedWidget):
    curtain = reactive(1.0)
    """Runs across the seat of a player who has just gone out."""

    def __init__(self, feed: Feed, seat: int) -> None:
        super().__init__(feed)
        self.seat = seat
        self._shown: object = None

    def hear(self, beat: Beat) -> None:
        if isinstance(beat.event, events.WentOut) and beat.event.seat == self.seat:
            self.start_progress("curtain", 0.8 * beat.tempo)
        scene, seat = self.feed.scene, self.seat
        shown = (self._status(), self._gap, scene.hands[seat], scene.last_plays[seat], self.feed.seats[seat])
        if shown != self._shown or beat.event is None:
            self._shown = shown
            self.refresh()

    @property
    def _gap(self) -> int | None:
        gap = self.feed.scene.gap
        return gap[1] if gap and gap[0] == self.seat else None

    def _status(self) -> tuple[str, str, str]:
        """The words on the bottom edge, and the colour and lines of the border."""
        scene, seat = self.feed.scene, self.seat
        turn = scene.turn
        if scene.winner == seat:
            return _("WINNER"), "accent", DOUBLE
        if seat in scene.out:
            return _("OUT"), "danger" if scene.loser == seat and not scene.in_play else "line", ROUND
        if not scene.in_play:
            busted = scene.loser == seat and scene.rules.can_bust
            return (_("BUST"), "danger", HEAVY) if busted else ("", "line", ROUND)
        if turn.seat == seat:
            return _("to play ×2") if turn.plays_owed == 2 else _("to play"), "accent", HEAVY
        if scene.next_up == seat:
            return _("next ×2") if turn.next_owes == 2 else _("next"), "muted", ROUND
        return "", "line", ROUND

    def draw(self, canvas: Canvas) -> None:
        status, colour, lines = self._status()
        out = self.seat in self.feed.scene.out
        canvas.fill(canvas.area, "panel")
        canvas.box(canvas.area, colour, lines)
        self._draw_title(canvas, "muted" if out else "ink")
        if status:
            look = "bold" if out or lines != ROUND else ""
            canvas.centre(canvas.height - 1, f" {status} ", "muted" if colour == "line" else colour, look)

        inside = Region(1, 2, canvas.width - 2, canvas.height - 3)
        if (
            out
            and self.curtain >= 1
            and (self.feed.scene.in_play or not any(self.feed.scene.hands[self.seat]))
        ):
            self._draw_curtain(canvas, inside)
        else:
            self._draw_cards(canvas, inside)
            if self.curtain < 1:
                self._draw_curtain(canvas, inside)

    def _draw_title(self, canvas: Canvas, ink: str) -> None:
        name, bot = self.feed.narrator.names[self.seat], self.feed.seats[self.seat].bot
        end = canvas.text(1, 0, f" {shorten(name, canvas.width - 4)} ", ink, "bold")
        if bot and (level := shorten(bot_name(bot), canvas.width - end - 3)):
            canvas.right(canvas.width - 1, 0, f" {level} ", "muted")

    def _draw_cards(self, canvas: Canvas, inside: Region) -> None:
        scene = self.feed.scene
        hand, last_play = scene.hands[self.seat], scene.last_plays[self.seat]
        held_below = self.seat == self.feed.holder
        if inside.height > 1:
            draw_small_hand(canvas, inside, (None,) * len(hand) if held_below else hand, self._gap)
        elif any(hand) and not held_below:
            draw_small_hand(canvas, inside, hand, self._gap)
            return
        if last_play:
            tall = inside.height > 1
            x, y = (token_area(canvas.area).right, 1) if tall else (2, 2)
            x, result = draw_chip(canvas, x, y, last_play.card), f" → {last_play.total}"
            if x + cell_len(result) < canvas.width:
                canvas.text(x, y, result, "muted")

    def _draw_curtain(self, canvas: Canvas, inside: Region) -> None:
        for y in inside.line_range:
            drawn = round(inside.width * self.curtain)
            canvas.text(inside.x, y, "░" * drawn, "danger" if self.curtain < 1 else "line", on="panel")
