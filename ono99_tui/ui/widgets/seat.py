"""One player's place at the table, from one row high to seven."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from ono99_tui.text import _
from ono99_tui.text.names import bot_name, card_label, card_letters, shorten
from ono99_tui.ui.art.canvas import DOUBLE, HEAVY, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_chip, draw_small_hand
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.moments import Moment
from ono99_tui.ui.widgets.feed_widget import FeedWidget

_FACE_WIDTH, _PORTRAIT_WIDTH = 6, 10


def token_area(seat: Region, tokens: int) -> Region:
    """Where a seat's token display lies: inside, beside the face, or in a low seat after the name."""
    if seat.height < 4:
        return Region(seat.right - tokens - (seat.height == 3) * 2, seat.y, tokens, 1)
    x = seat.x + 2 + (_PORTRAIT_WIDTH if seat.height > 4 else _FACE_WIDTH)
    spaced = 2 * tokens - 1
    width = spaced if 0 < spaced <= min(5, seat.right - 2 - x) else tokens
    return Region(min(x, seat.right - 1 - width), seat.y + 1, width, 1)


class _Status(NamedTuple):
    words: str = ""
    ink: str = "line"
    lines: str = ROUND


class SeatPanel(FeedWidget):
    moves_in = (Moment.REVERSAL, Moment.EXIT, Moment.REVEAL)

    def __init__(self, feed: Feed, seat: int) -> None:
        super().__init__(feed)
        self.seat = seat

    def draw(self, canvas: Canvas) -> None:
        status = self._status()
        if canvas.height < 3:
            self._draw_unboxed(canvas, status)
            return
        canvas.box(canvas.area, status.ink, status.lines)
        self._draw_title(canvas)
        if status.words:
            look = "" if status.lines == ROUND else "bold reverse" if status.ink == "danger" else "bold"
            ink = "muted" if status.ink == "line" else status.ink
            words = status.words if cell_len(status.words) + 4 > canvas.width else f" {status.words} "
            canvas.centre(canvas.height - 1, words, ink, look, canvas.area.shrink((0, 1, 0, 1)))
        if canvas.height > 4:
            left = 2 + _PORTRAIT_WIDTH
            self._draw_hand(canvas, Region(left, 2, canvas.width - left - 2, 3))
            self._draw_last_play(canvas, Region(left + 6, 1, canvas.width - left - 7, 1))
        else:
            self._draw_row(canvas, Region(1, canvas.height - 2, canvas.width - 2, 1))

    def _status(self) -> _Status:
        feed, scene, seat = self.feed, self.feed.told, self.seat
        if scene.winner == seat:
            return _Status(_("WINNER"), "gold", DOUBLE)
        just_lost = scene.loser == seat and not scene.in_play and scene.winner is None
        if seat in scene.out:
            return _Status(_("OUT"), "danger", HEAVY) if just_lost else _Status(_("OUT"))
        if just_lost:
            return _Status(_("BUST") if scene.rules.can_bust else "", "danger", HEAVY)
        if (progress := feed.during(Moment.REVERSAL)) is not None:
            steps = (seat - feed.beat.before.turn.seat) * scene.turn.direction % scene.players
            return _Status("", "turning", HEAVY) if steps == round(progress * scene.players) else _Status()
        if scene.in_play and scene.turn.seat == seat:
            if scene.turn.plays_owed == 2:
                return _Status(_("to play ×2"), "risky", DOUBLE)
            return _Status(_("to play"), "accent", HEAVY)
        if scene.in_play and scene.next_up == seat:
            return _Status(_("next ×2") if scene.turn.next_owes == 2 else _("next"), "muted")
        return _Status(_("last chance")) if scene.on_last_chance(seat) else _Status()

    def _draw_title(self, canvas: Canvas) -> None:
        name, bot = self.feed.narrator.names[self.seat], self.feed.seats[self.seat].bot
        tokens = self.feed.scene.rules.tokens if canvas.height < 4 else 0
        room = canvas.width - 4 - (tokens and tokens + 1)
        end = canvas.text(1, 0, f" {shorten(name, room)} ", "muted" if self._is_out else "ink", "bold")
        if tokens:
            canvas.right(canvas.width - 1, 0, " " * (tokens + 2))
        elif bot and end + cell_len(bot_name(bot)) + 3 <= canvas.width:
            canvas.right(canvas.width - 1, 0, f" {bot_name(bot)} ", "muted")

    def _draw_unboxed(self, canvas: Canvas, status: _Status) -> None:
        """With no border to carry the status, the name carries it."""
        scene, lit = self.feed.told, status.lines != ROUND
        doubled = lit and scene.in_play and scene.turn.plays_owed == 2 and scene.turn.seat == self.seat
        mark = "×" if self._is_out else "›" if scene.in_play and scene.next_up == self.seat else " "
        room = canvas.width - 2 - scene.rules.tokens
        name = shorten(self.feed.narrator.names[self.seat], room - 2 * doubled) + "×2" * doubled
        ink, look = (
            (status.ink, "bold reverse") if lit else ("muted", "") if self._is_out else ("ink", "bold")
        )
        canvas.text(0, 0, mark + name + " " * (room - cell_len(name)), ink, look)
        if canvas.height > 1:
            self._draw_row(canvas, Region(0, 1, canvas.width, 1))

    def _draw_row(self, canvas: Canvas, row: Region) -> None:
        """One row has room for the hand or for the last play."""
        scene = self.feed.held
        face_up = any(scene.hands[self.seat]) and (self.seat != self.feed.holder or scene.showdown)
        if face_up or self._is_out:
            self._draw_hand(canvas, row)
        else:
            self._draw_last_play(canvas, row.shrink((0, 0, 0, 1)))

    def _draw_hand(self, canvas: Canvas, area: Region) -> None:
        feed, scene = self.feed, self.feed.held
        hand = scene.hands[self.seat]
        leaving = feed.during(Moment.EXIT) if self._is_out and scene.out[-1] == self.seat else None
        if self._is_out and not (scene.showdown and hand):
            drawn = area.width if leaving is None else round(area.width * min(1, 2 * leaving))
            for y in area.line_range:
                canvas.text(area.x, y, "░" * drawn, "line" if leaving is None else "danger")
            return
        turned = int((feed.progress if feed.beat.moment is Moment.REVEAL else 1) * len(hand))
        hidden = self.seat == feed.holder and not scene.showdown
        shown = tuple(card if slot < turned and not hidden else None for slot, card in enumerate(hand))
        gap = scene.gap[1] if scene.gap and scene.gap[0] == self.seat and not scene.showdown else None
        draw_small_hand(canvas, area, shown, gap)

    def _draw_last_play(self, canvas: Canvas, row: Region) -> None:
        """Only the latest play at the table is bright."""
        scene = self.feed.told
        if not (played := scene.last_plays[self.seat]) or self._is_out:
            return
        label = card_label(played.card) if row.width >= 9 else card_letters(played.card)
        if scene.plays[-1][0] != self.seat:
            canvas.text(row.x + 1, row.y, label, "muted")
            return
        x, result = draw_chip(canvas, row.x, row.y, played.card, f" {label} "), f" → {played.total}"
        if x + cell_len(result) <= row.right:
            canvas.text(x, row.y, result, "ink", "bold")

    @property
    def _is_out(self) -> bool:
        return self.seat in self.feed.scene.out
