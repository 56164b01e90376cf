"""What a puzzle adds to the table: its goal, Orla's open hand, and the pile in two lanes."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.engine.cards import HOLD, Card
from ono99_tui.features.puzzles import words
from ono99_tui.features.puzzles.position import ORLA, YOU, Position
from ono99_tui.features.puzzles.screens.plan import Plan
from ono99_tui.features.puzzles.sitting import Sitting
from ono99_tui.frontend.appearance import Status, statuses
from ono99_tui.frontend.moods import mood_of
from ono99_tui.text import _
from ono99_tui.text.names import card_label, card_letters
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import colour_of, draw_card, draw_chip
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.widgets.feed_widget import FeedWidget

_NAME_WIDTH = 6
_INKS = {YOU: "accent", ORLA: "orla"}


class Outlook(NamedTuple):
    position: Position
    card: Card | None = None
    """The card that is lifted there, or on its way."""


class OpenWidget(FeedWidget):
    outlook: reactive[Outlook | None] = reactive(None)
    places: Plan

    def __init__(self, feed: Feed, sitting: Sitting) -> None:
        super().__init__(feed)
        self.sitting = sitting

    @property
    def ahead(self) -> Outlook:
        return self.outlook or Outlook(self.sitting.puzzle)


class Goal(OpenWidget):
    def draw(self, canvas: Canvas) -> None:
        puzzle, left, wide = self.sitting.puzzle, self.ahead.position.left, canvas.width >= 76
        dots = (" " * wide).join("●" * (puzzle.left - left) + "○" * left)
        x = canvas.badge(0, 0, " O'NO 99 ", "accent") + 1 if wide else 0
        x = canvas.text(x, 0, words.goal(puzzle), "ink", "bold") + 1
        x = canvas.text(x + wide, 0, dots, "gold")
        label = words.title(self.sitting) if self.sitting.day else self.sitting.code
        if x + cell_len(label) + 2 < canvas.width:
            canvas.right(canvas.width - 1, 0, label, "muted")


class Opponent(OpenWidget):
    """Her cards go grey where they would bust: on her turn, and after the lifted card."""

    def draw(self, canvas: Canvas) -> None:
        self._draw_orla(canvas)
        scene, (position, card) = self.feed.hands_scene, self.ahead
        if card and position.turn.seat == YOU:
            position = position.after(card)
        tested = scene.loser == ORLA or (position.turn.seat == ORLA and not position.busted)
        total = scene.total_before if scene.loser == ORLA else position.total
        for slot, held in enumerate(filter(None, scene.hands[ORLA])):
            if scene.gap != (ORLA, slot) or scene.loser == ORLA:
                busts = tested and not scene.rules.safe((held,), total)
                _draw_held(canvas, self.local(self.places.her_card(slot)), held, busts=busts)

    def _draw_orla(self, canvas: Canvas) -> None:
        scene, cards, name = self.feed.settled_scene, self.local(self.places.her_cards), "Orla"
        if cards.height < 5:
            canvas.text(0, cards.height // 2, name, _INKS[ORLA], "bold")
            canvas.right(canvas.width, 0, _("total"), "muted")
            if canvas.height == 2:  # the lanes below have no room for a heading
                canvas.text(0, 1, _("Who draws what:"), "muted")
            return
        portrait = Region(cards.right, 0, min(cards.x, 2 * cards.height + 4), cards.height)
        draw_portrait(canvas, portrait, self.feed.seats[ORLA].bot, mood=mood_of(scene, ORLA))
        y = (cards.height - 1) // 2
        canvas.right(cards.x - 2, y, name, _INKS[ORLA], "bold")
        for status in {Status.TO_PLAY, Status.TO_PLAY_TWO, Status.BUST} & {*statuses(scene, ORLA)}:
            canvas.right(cards.x - 2, y + 1, status.words, "danger" if status is Status.BUST else "ink")


class Lanes(OpenWidget):
    """The pile from left to right, each card on the side of whoever will draw it. None moves along."""

    def __init__(self, feed: Feed, sitting: Sitting) -> None:
        super().__init__(feed, sitting)
        self._draw_count = feed.scene.draw_count

    @property
    def drawn(self) -> int:
        return self._draw_count - self.feed.scene.draw_count

    def place_of(self, index: int, seat: int) -> Region:
        """In the floor plan's coordinates."""
        area, count = self.places.lanes, len(self.sitting.puzzle.pile)
        middle, rows = area.y + area.height // 2, 3 if area.height in (7, 9) else area.height // 2
        left = _NAME_WIDTH + (rows > 1)
        step = min((area.width - left) // count, 2 * rows + 3)
        if step < 3:  # twelve cards in the narrowest window
            step, left = 3, 4
        y = middle - rows if seat == ORLA else middle + (rows > 1)
        return Region(area.x + left + index * step, y, max(3, step - 1), rows)

    def draw(self, canvas: Canvas) -> None:
        (position, lifted), pile = self.ahead, self.sitting.puzzle.pile
        if self.drawn < len(pile):
            self._draw_names(canvas)
        for index, seat in enumerate(position.drawers(lifted), len(pile) - len(position.pile)):
            if index >= self.drawn:
                area = self.local(self.place_of(index, seat))
                if pile[index] is HOLD and area.width == 3 and canvas.height > 2:  # its word takes the gap
                    area = area.grow((0, 1, 0, 0))
                (draw_card if area.height > 3 and area.width > 5 else _draw_tile)(canvas, area, pile[index])
                if canvas.height > 2:
                    order = f"{index - self.drawn + 1}{'↑' if seat == ORLA else '↓'}"
                    canvas.centre(canvas.height // 2, order, _INKS[seat], "bold", area)

    def _draw_names(self, canvas: Canvas) -> None:
        for seat, label in ((ORLA, _("Orla draws")), (YOU, _("You draw"))):
            lane = self.local(self.place_of(0, seat))
            if canvas.height > 2:
                for y, word in enumerate(label.split(), lane.y + (lane.height - 1) // 2):
                    canvas.text(0, y, word, _INKS[seat], "bold")
            else:
                name, *_verb = label.split()
                canvas.text(0, lane.y, name, _INKS[seat], "bold")
        if canvas.height > 2:
            canvas.text(0, canvas.height // 2, _("pile"), "muted")


def _draw_held(canvas: Canvas, area: Region, card: Card, *, busts: bool) -> None:
    if area.height > 1 and area.width > 5:
        draw_card(canvas, area, card, dull=busts)
        canvas.centre(area.bottom - 1, f" {_('BUST')} " * busts, "dull-bust", "bold", area)
    elif busts:
        canvas.text(
            area.x,
            area.y + area.height // 2,
            f"{card_label(card)}!".center(area.width),
            "dull-bust",
            on="dull",
        )
    else:
        _draw_tile(canvas, area, card)


def _draw_tile(canvas: Canvas, area: Region, card: Card) -> None:
    """A card with no border, down to three cells."""
    label = card_label(card) if len(card_label(card)) <= area.width else card_letters(card)
    y = area.y + area.height // 2
    draw_chip(canvas, area.x, y, card, label.center(area.width))
    if area.height > 2:
        for edge, row in zip("▄▀" if canvas.look.half_blocks else "██", (y - 1, y + 1), strict=True):
            canvas.text(area.x, row, edge * area.width, colour_of(card))
