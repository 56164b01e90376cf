"""Draws one player's seat at the table, and their tokens."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.app.appearance import Mood, Status, just_lost, mood_of, statuses
from ono99_tui.app.moments import Moment
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.engine.cards import Cards
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import card_label, card_letters, level_name
from ono99_tui.tui.art import (
    CHIP_WIDTH,
    FACE_WIDTH,
    PORTRAIT,
    Likeness,
    draw_chip,
    draw_portrait,
    draw_small_hand,
    likeness,
    portrait_size,
    supplied_face,
)
from ono99_tui.tui.background import heat_of
from ono99_tui.tui.canvas import DOUBLE, HEAVY, ROUND, Canvas
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.floor_plan import WIDE_SEAT
from ono99_tui.tui.widgets.feed_widget import FeedWidget


class TokenDisplay(FeedWidget):
    """A `TokenDisplay` shows one seat's tokens as dots, which are hollow for the tokens that it has lost."""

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


_BESIDE_FACE, _BESIDE_PORTRAIT = FACE_WIDTH + 3, PORTRAIT.width + 3


def token_area(seat: Region, tokens: int) -> Region:
    """Return where a seat's tokens go: beside the face, or after the name in a low seat."""
    if _is_upright(seat.size):
        return Region(seat.right - 3, seat.y + 1 + (seat.height - 3 - tokens) // 2, 1, tokens)
    if seat.height < 4:
        return Region(seat.right - tokens - (seat.height == 3) * 2, seat.y, tokens, 1)
    x = seat.x + (_BESIDE_PORTRAIT if seat.height > 4 else _BESIDE_FACE)
    spaced = 2 * tokens - 1
    width = spaced if 0 < spaced <= min(5, seat.right - 2 - x) else tokens
    return Region(min(x, seat.right - 1 - width), seat.y + 1, width, 1)


def _is_upright(seat: Size) -> bool:
    """Return whether a seat of this size has its portrait above its cards, and not beside them."""
    return seat.height > WIDE_SEAT.height


class _Edge(NamedTuple):
    """An `_Edge` gives the style of a seat's border, and the status that is written on it."""

    words: str = ""
    ink: str = "line"
    lines: str = ROUND


_LOOKS = {
    Status.WINNER: ("gold", DOUBLE),
    Status.TO_PLAY: ("accent", HEAVY),
    Status.TO_PLAY_TWO: ("risky", DOUBLE),
    Status.NEXT: ("muted", ROUND),
    Status.NEXT_TWO: ("muted", ROUND),
}


class SeatPanel(FeedWidget):
    """A `SeatPanel` shows one player's name, face, cards, status and remark, as far as its size allows."""

    moves_in = (Moment.REVERSAL, Moment.EXIT, Moment.REVEAL)
    glows = False
    absence = reactive("")
    """This says in a word or two what is holding a friend up. It takes the place of their status."""
    says = reactive("")
    """This is a remark that the person in this seat has made."""

    def __init__(self, feed: Feed, seat: int) -> None:
        super().__init__(feed)
        self.seat = seat

    def draw(self, canvas: Canvas) -> None:
        edge = self._edge()
        if self.absence and self.feed.settled_scene.in_play and not self._is_out:
            edge = edge._replace(words=self.absence, ink="risky")
        if canvas.height < 3:
            self._draw_unboxed(canvas, edge)
            return
        canvas.box(canvas.area, heat_of(self.feed).lines if edge.ink == "line" else edge.ink, edge.lines)
        if canvas.height > 4 and not _is_upright(canvas.area.size):
            self._draw_wide(canvas)
            self._draw_foot(canvas, edge, self._remark(canvas.width - 2))
            return
        self._draw_title(canvas)
        upright, row = canvas.height > 4, Region(1, canvas.height - 2, canvas.width - 2, 1)
        if upright:
            self._draw_portrait(canvas, Region(1, 1, canvas.width - 4, canvas.height - 3))
        elif canvas.height == 4:
            self._draw_face(canvas, 2, 1)
        # A narrow border holds a remark or a status, but not both. So on this seat's turn the remark goes in
        # the row above, if that is free.
        remark = self._remark(row.width)
        if self._is_on_turn and not self._shows_cards and self._draw_remark(canvas, row):
            remark = ""
        else:
            self._draw_row(
                canvas, row, with_face=canvas.height == 3 or (upright and bool(self._supplied_face))
            )
        self._draw_foot(canvas, edge, remark)

    def _draw_wide(self, canvas: Canvas) -> None:
        """Draw the portrait with the cards beside it.

        In a seat that is a row short, the portrait overlaps the top border.
        """
        low = canvas.height < WIDE_SEAT.height
        frame = Region(2, 0 if low else 1, *PORTRAIT)
        beside = Region(_BESIDE_PORTRAIT, 1, canvas.width - _BESIDE_PORTRAIT - 1, 1)
        if low:
            canvas.text(1, 0, " " * frame.right)
        self._draw_title(canvas, frame.right if low else 1)
        self._draw_portrait(canvas, frame)
        self._draw_hand(canvas, Region(beside.x, 2, beside.width, 3))
        after_tokens = beside.shrink((0, 0, 0, 6))
        self._draw_last_play(canvas, after_tokens if low else beside.translate((0, 4)))
        if self._supplied_face and portrait_size(canvas, frame.size):
            self._draw_face(canvas, frame.x + 2, frame.bottom - 1)

    def _draw_portrait(self, canvas: Canvas, frame: Region) -> None:
        if portrait_size(canvas, frame.size):
            bot = self.feed.seats[self.seat].bot
            draw_portrait(canvas, frame, bot, face=self._chosen_face, mood=self._mood)
        else:
            self._draw_face(canvas, frame.x + 2, frame.y + 2)

    def _draw_face(self, canvas: Canvas, x: int, y: int) -> None:
        canvas.text(x, y, self._supplied_face or self._mood.on(self._likeness.face), self._ink, "bold")

    def _draw_foot(self, canvas: Canvas, edge: _Edge, remark: str) -> None:
        """Write the remark and the status on the bottom border, or only the remark if both do not fit."""
        row = Region(1, canvas.height - 1, canvas.width - 2, 1)
        if remark:
            spare = row.width - cell_len(remark) - cell_len(edge.words)
            if not edge.words or spare < 0:
                self._draw_remark(canvas, row)
                return
            bubble, row = row.split_vertical(cell_len(remark) + 2 * (spare > 3))
            self._draw_remark(canvas, bubble)
        if edge.words:
            attributes = "" if edge.lines == ROUND else "bold reverse" if edge.ink == "danger" else "bold"
            words = edge.words if cell_len(edge.words) + 2 > row.width else f" {edge.words} "
            canvas.centre(row.y, words, "muted" if edge.ink == "line" else edge.ink, attributes, row)

    def _draw_remark(self, canvas: Canvas, row: Region) -> bool:
        """Draw this seat's remark if it has one that fits, and return whether it was drawn."""
        if words := self._remark(row.width):
            words = f" {words} " if cell_len(words) + 2 <= row.width else words
            canvas.badge(row.x + (row.width - cell_len(words)) // 2, row.y, words, self._likeness.ink)
        return bool(words)

    def _remark(self, room: int) -> str:
        """Return this seat's remark, or "" if it has none that fits in `room` cells."""
        said = self.feed.remark
        words = self.says or (said.quoted if said and said.seat == self.seat else "")
        return words if cell_len(words) <= room else ""

    def _edge(self) -> _Edge:
        """Return the border for the seat's status. During a reversal, each seat lights up in turn."""
        feed, scene, seat = self.feed, self.feed.settled_scene, self.seat
        status = next(iter(statuses(scene, seat)), None)
        if just_lost(scene, seat):
            return _Edge(status.words if status else "", "danger", HEAVY)
        if (progress := feed.during(Moment.REVERSAL)) is not None and status is not Status.OUT:
            steps = (seat - feed.beat.before.turn.seat) * scene.turn.direction % scene.players
            return _Edge("", "turning", HEAVY) if steps == round(progress * scene.players) else _Edge()
        return _Edge(status.words, *_LOOKS.get(status, ())) if status else _Edge()

    def _draw_title(self, canvas: Canvas, x: int = 1) -> None:
        name, bot = self.feed.narrator.names[self.seat], self.feed.seats[self.seat].bot
        tokens = self.feed.scene.rules.tokens_of(self.seat) if canvas.height < 4 else 0
        room = canvas.width - x - 3 - (tokens and tokens + 1)
        name = f" {shorten(name, room)} "
        end = (
            canvas.badge(x, 0, name, "accent")
            if self._is_marked
            else canvas.text(x, 0, name, self._ink, "bold")
        )
        level = level_name(bot) if bot else ""
        spare = canvas.width - 1 - end - cell_len(level)
        if tokens:
            canvas.right(canvas.width - 1, 0, " " * (tokens + 2))
        # A plain bot's name already gives its level, so it is the first to lose the label.
        elif level and spare >= (0 if bot in CHARACTERS else 2):
            canvas.right(canvas.width - 1, 0, " " * (spare > 1) + level + " " * (spare > 0), "muted")

    def _draw_unboxed(self, canvas: Canvas, edge: _Edge) -> None:
        """Draw a seat that is too low for a border. Marks and colour on the name show its status."""
        scene, lit = self.feed.settled_scene, edge.lines != ROUND
        doubled = lit and scene.in_play and scene.turn.plays_owed == 2 and scene.turn.seat == self.seat
        mark = "×" if self._is_out else "›" if scene.in_play and scene.next_up == self.seat else " "
        mark = "○" if self.absence and not self._is_out else mark
        room = canvas.width - 2 - scene.rules.tokens_of(self.seat)
        name = shorten(self.feed.narrator.names[self.seat], room - 2 * doubled) + "×2" * doubled
        ink, attributes = (
            (edge.ink, "bold reverse") if lit else ("muted", "") if self._is_out else (self._ink, "bold")
        )
        canvas.text(
            0,
            0,
            mark + name + " " * (room - cell_len(name)),
            ink,
            attributes + " underline" * self._is_marked,
        )
        if canvas.height > 1:
            row = Region(0, 1, canvas.width, 1)
            if self._shows_cards or not self._draw_remark(canvas, row):
                self._draw_row(canvas, row, with_face=True)

    def _draw_row(self, canvas: Canvas, row: Region, *, with_face: bool) -> None:
        """Fill one row with the hand if it is face up or the player is out.

        Otherwise draw the pocket cards, the last play and perhaps a face.
        """
        if self._hand_is_face_up or self._is_out:
            self._draw_hand(canvas, row)
            return
        row = row.shrink((0, 0, 0, 1))
        for card in reversed(self._pockets):
            if (x := row.right - len(card_letters(card))) >= row.x:
                draw_chip(canvas, x, row.y, card, card_letters(card))
                row = row.shrink((0, row.right - x + 1, 0, 0))
        # The latest play has priority over the face.
        needed = CHIP_WIDTH if self._played_last else 4
        if with_face and row.width > FACE_WIDTH + needed:
            self._draw_face(canvas, row.x, row.y)
            row = row.shrink((0, 0, 0, FACE_WIDTH + 1))
        self._draw_last_play(canvas, row)

    def _draw_hand(self, canvas: Canvas, area: Region) -> None:
        feed, scene = self.feed, self.feed.hands_scene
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
        if not any(shown):
            pockets = iter(self._pockets)
            shown = tuple(None if slot == gap else next(pockets, None) for slot in range(len(hand)))
        draw_small_hand(canvas, area, shown, gap)

    def _draw_last_play(self, canvas: Canvas, row: Region) -> None:
        """Draw the last card that this seat played. It is bright only if it is the table's latest play."""
        scene = self.feed.settled_scene
        if not (played := scene.last_plays[self.seat]) or self._is_out:
            return
        label = card_label(played.card)
        if len(label) + 2 > row.width:
            label = card_letters(played.card)
        if len(label) + 1 > row.width and self._pockets:
            return
        if not self._played_last:
            canvas.text(row.x + 1, row.y, label, "muted")
            return
        x, result = draw_chip(canvas, row.x, row.y, played.card, f" {label} "), f" → {played.total}"
        if x + cell_len(result) <= row.right:
            canvas.text(x, row.y, result, "ink", "bold")

    @property
    def _pockets(self) -> Cards:
        """Return the pocket cards to show in this seat. Those in the hand widget are marked there instead."""
        return () if self.seat == self.feed.holder else self.feed.hands_scene.pockets_held(self.seat)

    @property
    def _likeness(self) -> Likeness:
        return likeness(self.feed.seats[self.seat].bot, self._chosen_face)

    @property
    def _chosen_face(self) -> str:
        return self.feed.faces.get(self.seat, USUAL_FACE)

    @property
    def _supplied_face(self) -> str:
        """Return the face that an outside bot supplied, or "" if there is none."""
        return supplied_face(self.feed.supplied_faces.get(self.seat, ""))

    @property
    def _is_marked(self) -> bool:
        """Return whether to point out that the hand widget shows this seat's cards."""
        return self.seat == self.feed.holder and self.feed.hand_needs_a_name and bool(self.plan.hand)

    @property
    def _is_on_turn(self) -> bool:
        return self.feed.settled_scene.in_play and self.feed.settled_scene.turn.seat == self.seat

    @property
    def _played_last(self) -> bool:
        plays = self.feed.settled_scene.plays
        return bool(plays) and plays[-1][0] == self.seat

    @property
    def _hand_is_face_up(self) -> bool:
        scene = self.feed.hands_scene
        return any(scene.hands[self.seat]) and (self.seat != self.feed.holder or scene.showdown)

    @property
    def _shows_cards(self) -> bool:
        return self._hand_is_face_up or self._played_last

    @property
    def _ink(self) -> str:
        return "muted" if self._is_out else self._likeness.ink

    @property
    def _mood(self) -> Mood:
        return mood_of(self.feed.settled_scene, self.seat)

    @property
    def _is_out(self) -> bool:
        return self.seat in self.feed.scene.out
