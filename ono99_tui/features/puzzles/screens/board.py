"""The table of a puzzle: both hands, the total, and the pile in two lanes that show who draws what."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.events import Click, MouseMove
from textual.geometry import Region

from ono99_tui.engine.cards import HAND_SIZE, Card
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, Step
from ono99_tui.features.puzzles.referee import OPPONENT
from ono99_tui.frontend.moods import Mood
from ono99_tui.text import _
from ono99_tui.text.names import card_label, card_letters
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas, wrap
from ono99_tui.ui.art.cards import draw_card, draw_chip
from ono99_tui.ui.art.pixels import draw_large
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.keys import CARDS, key_name
from ono99_tui.ui.look import app_context
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class Picture(NamedTuple):
    """All that the board shows."""

    goal: str
    plays: int
    position: Position
    trail: list[Step]
    choosing: bool
    lifted: int | None
    words: str
    ink: str
    more_words: str


class Plan(NamedTuple):
    heading: Region
    portrait: Region
    total: Region
    hands: tuple[Region, Region]
    lanes: Region
    trail: Region
    words: Region

    def card(self, seat: int, slot: int) -> Region:
        hand = self.hands[seat]
        step = min((hand.width + 1) // HAND_SIZE, 2 * self.hands[YOU].height + 3 if self.total.width else 12)
        return Region(
            hand.x + (hand.width + 1 - HAND_SIZE * step) // 2 + slot * step, hand.y, step - 1, hand.height
        )


def plan_for(width: int, height: int) -> Plan:
    """Orla's cards, her lane, the player's lane and their cards, from top to bottom."""
    roomy, grand = width >= 76 and height >= 23, width >= 100 and height >= 29
    if grand:
        side, rows = 24, (2, 7, 1, 3, 2, 8, 2, 1, 3)
    elif roomy:
        side, rows = 18, (2, 5, 1, 3, 2, 6, 1, 1, 2)
    elif height >= 19:
        side, rows = 0, (2, 3, 1, 3, 1, 3, 1, 1, 4)
    else:
        side, rows = 0, (1, 1, 0, 3, 0, 3, 0, 0, 3)
    across = min(width, 108 if grand else 80)
    left, y, bands = (width - across) // 2, (height - sum(rows)) // 2, []
    for count in rows:
        bands.append(Region(left, y, across, count))
        y += count
    heading, hers, _above, lanes, _below, yours, _keys, trail, words = bands
    hers, lanes, yours = (band.shrink((0, 0, 0, side)) for band in (hers, lanes, yours))
    portrait = Region(left, hers.y, side, hers.height)
    total = Region(left, lanes.y, side, yours.y + 2 - lanes.y)
    return Plan(heading, portrait, total, (yours, hers), lanes, trail, words)


class Board(CanvasWidget):
    ground = "felt"

    def __init__(
        self, picture: Callable[[], Picture], point: Callable[[int], None], pick: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._picture, self._point, self._pick = picture, point, pick
        self.styles.height = "1fr"

    def on_mouse_move(self, event: MouseMove) -> None:
        plan = plan_for(*self.size)
        for slot in range(HAND_SIZE):
            if plan.card(YOU, slot).contains(event.x, event.y):
                self._point(slot)

    def on_click(self, event: Click) -> None:
        if event.chain > 1:  # the second half of a double click must not play the next card
            event.prevent_default()

    def draw(self, canvas: Canvas) -> None:
        picture, plan = self._picture(), plan_for(canvas.width, canvas.height)
        position = picture.position
        lifted = None if picture.lifted is None else position.hands[YOU][picture.lifted]
        _draw_heading(canvas, plan.heading, picture)
        _draw_total(canvas, plan, position)
        _draw_orla(canvas, plan, position, lifted)
        _draw_lanes(canvas, plan, position, lifted)
        for slot, card in enumerate(position.hands[YOU]):
            self._draw_own_card(canvas, plan, picture, slot, card)
        _draw_trail(canvas, plan.trail, picture.trail)
        _draw_words(canvas, plan.words, picture)

    def _draw_own_card(self, canvas: Canvas, plan: Plan, picture: Picture, slot: int, card: Card) -> None:
        area, lifted = plan.card(YOU, slot), slot == picture.lifted
        tall, total = area.height > 3, STANDARD.total_after(picture.position.total, card)
        busts = picture.choosing and STANDARD.busts(total)
        canvas.hotspot(area, partial(self._pick, slot))
        face = area.translate((0, -(lifted and tall)))
        draw_card(canvas, face, card, DOUBLE if lifted else ROUND, foot=tall, dull=busts)
        if picture.choosing:
            outcome, ink = (_("BUST"), "dull-bust") if busts else (f"→ {total}", "card-ink")
            canvas.centre(face.bottom - 1 - tall, f" {outcome} ", ink, "bold", face)
            key = _("key {number}").format(number=key_name(CARDS[slot], app_context(self).keymap))
            if tall:
                canvas.centre(area.bottom, key, "accent" if lifted else "muted", "", area)
            else:
                canvas.centre(area.y, key, "dull-ink" if busts else "card-ink", "bold reverse" * lifted, area)


def _draw_heading(canvas: Canvas, area: Region, picture: Picture) -> None:
    left = picture.position.left
    dots = ["●"] * (picture.plays - left) + ["○"] * left
    canvas.centre(
        area.y, f"{picture.goal}  {(' ' if area.width > 50 else '').join(dots)}", "accent", "bold", area
    )


def _draw_total(canvas: Canvas, plan: Plan, position: Position) -> None:
    ink = "danger" if position.busted else "ink"
    if plan.total.width:
        canvas.centre(plan.total.y, _("total"), "muted", "", plan.total)
        draw_large(canvas, plan.total.translate((0, 1)), str(position.total), ink, like=["100"])
    else:
        words = f" {_('total')} {position.total} "
        canvas.badge(plan.lanes.right - cell_len(words), plan.lanes.y + 1, words, ink)


def _draw_orla(canvas: Canvas, plan: Plan, position: Position, lifted: Card | None) -> None:
    """Her cards go grey where they would bust: on her turn, and after the lifted card."""
    ahead = position.after(lifted) if lifted in position.safe and lifted else position
    hers = ahead.turn.seat == ORLA or position.busted
    if plan.portrait.width:
        mood = Mood.BUST if position.busted else Mood.CALM
        draw_portrait(canvas, plan.portrait, OPPONENT, mood=mood)
    for slot, card in enumerate(position.hands[ORLA]):
        area = plan.card(ORLA, slot)
        busts = position.busted or (hers and not STANDARD.safe((card,), ahead.total))
        if area.height > 1:
            draw_card(canvas, area, card, dull=busts)
            if busts:
                canvas.centre(area.bottom - 1, f" {_('BUST')} ", "dull-bust", "bold", area)
        elif busts:
            canvas.text(area.x, area.y, f"{card_label(card)}!".center(area.width), "dull-bust", on="dull")
        else:
            draw_chip(canvas, area.x, area.y, card, card_label(card).center(area.width))


def _draw_lanes(canvas: Canvas, plan: Plan, position: Position, lifted: Card | None) -> None:
    """The pile runs from left to right, and each card lies on the side of whoever will draw it."""
    area, roomy = plan.lanes, plan.lanes.width >= 58
    names = (_("You draw"), _("Orla draws")) if roomy else (_("You"), "Orla")
    rows, left = (area.bottom - 1, area.y), area.x + max(map(cell_len, names)) + roomy
    step = max(3, min((area.right - left) // max(len(position.pile), 1), 10 if roomy else 5))
    for seat in (YOU, ORLA):
        canvas.text(area.x, rows[seat], names[seat], "orla" if seat else "accent", "bold")
    if not plan.total.width:
        canvas.text(area.x, area.y + 1, _("pile, top first →"), "muted")
    for index, (card, seat) in enumerate(zip(position.pile, position.drawers(lifted), strict=True)):
        x, width = left + index * step, max(3, step - 1)
        label = card_label(card) if len(card_label(card)) <= width else card_letters(card)
        draw_chip(canvas, x, rows[seat], card, label.center(width))
        if plan.total.width:
            canvas.text(x, area.y + 1, ("↑" if seat else "↓").center(width), "muted")
    if plan.total.width:
        canvas.text(area.x, area.y + 1, _("in order"), "muted")


def _draw_trail(canvas: Canvas, area: Region, trail: list[Step]) -> None:
    """The latest plays, as many as fit."""
    plays = [f"{'Orla' if step.seat else _('You')} {card_label(step.card)}" for step in trail]
    while cell_len(words := " › ".join(plays)) > area.width:
        del plays[0]
    if area.height:
        canvas.centre(area.y, words, "muted", "", area)


def _draw_words(canvas: Canvas, area: Region, picture: Picture) -> None:
    width = area.width - 4 * (area.width > 60)
    lines = [(line, picture.ink, "bold") for line in wrap(picture.words, width)]
    lines += [(line, "calm", "") for line in wrap(picture.more_words, width)]
    for y, (line, ink, look) in zip(area.line_range, lines, strict=False):
        canvas.centre(y, line, ink, look, area)
