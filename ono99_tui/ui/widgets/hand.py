"""The player's four cards."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events as input_events
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.engine import Card, events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.front.choosing import CardChoice
from ono99_tui.text import N_, _, advice
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.floor_plan import CARD_GAP
from ono99_tui.ui.keys import CARDS, bind
from ono99_tui.ui.repeat_guard import now
from ono99_tui.ui.widgets.canvas_widget import FeedWidget

HINT = bind("hint", "hint", N_("hint"), N_("hint"))
"""For the screens that allow one."""


class Hand(FeedWidget, can_focus=True):
    BINDINGS = [
        *(bind(id, f"pick({slot})", N_("play"), N_("play that card")) for slot, id in enumerate(CARDS)),
        bind("left", "move(-1)", in_help=N_("see what a card does")),
        bind("right", "move(1)", in_help=N_("see what a card does")),
        bind("confirm", "confirm", in_help=N_("play the lifted card")),
        bind("select", "confirm"),
    ]

    deal = reactive(1.0)

    def __init__(self, feed: Feed, on_change: Callable[[CardChoice | None], None]) -> None:
        super().__init__(feed)
        self.choice: CardChoice | None = None
        """Set only while the player is being asked for a card."""
        self.selected: int | None = None
        self.ready_at = 0.0
        self._on_change = on_change
        self._picked: asyncio.Future[int] | None = None

    async def ask(self, choice: CardChoice) -> int:
        self.choice, self.ready_at = choice, now()
        self._picked = asyncio.get_running_loop().create_future()
        self._changed()
        return await self._picked

    def action_pick(self, slot: int) -> None:
        if self.choice and self._picked and not self._picked.done():
            self.selected = slot
            if self.choice.pick(slot):
                self.choice = self.selected = None
                self._picked.set_result(slot)
            self._changed()

    def action_confirm(self) -> None:
        if self.selected is None:
            self._select(0)
        else:
            self.action_pick(self.selected)

    def action_move(self, by: int) -> None:
        first = 0 if by > 0 else HAND_SIZE - 1
        self._select(first if self.selected is None else (self.selected + by) % HAND_SIZE)

    def hint(self) -> None:
        if self.choice:
            self.choice.hint()
            self._changed()

    def hear(self, beat: Beat) -> None:
        match beat.event:
            case events.Dealt(self.feed.holder):
                self.start_progress("deal", 0.45 * beat.tempo)
                self.refresh()
            case events.Played(self.feed.holder) | events.Drew(self.feed.holder):
                self.refresh()
            case events.RoundStarted() | events.RoundEnded() | None:
                self.refresh()

    def slot_area(self, slot: int) -> Region:
        width = (self.size.width + CARD_GAP) // HAND_SIZE
        return Region(slot * width, 1, width - CARD_GAP, self.size.height - 2)

    def draw(self, canvas: Canvas) -> None:
        scene, holder = self.feed.scene, self.feed.holder
        for slot, card in enumerate(scene.hands[holder]):
            area = self.slot_area(slot)
            if scene.gap == (holder, slot):
                canvas.box(area, "line")
            elif self.choice and card:
                self._draw_playable(canvas, self.choice, slot, card)
            else:
                turned_up = self.deal * (HAND_SIZE + 1) > slot + 1
                draw_card(canvas, area, card if turned_up else None, foot=1)
        if holder in scene.out and not scene.hands[holder]:
            canvas.centre(canvas.height // 2, _("No cards: out of this game."), "muted")

    def _draw_playable(self, canvas: Canvas, choice: CardChoice, slot: int, card: Card) -> None:
        view, totals = choice.view, not choice.asked.sums
        place, lifted = self.slot_area(slot), slot == self.selected
        area = place.translate((0, -lifted))
        draw_card(canvas, area, card, DOUBLE if lifted else ROUND, foot=1)
        foot, total = Region(area.x + 1, area.bottom - 2, area.width - 2, 1), view.total_after(card)
        if card not in view.legal or (totals and view.rules.busts(total)):
            words = _("BUST {total}").format(total=total) if card in view.legal else _("TOO HIGH")
            canvas.badge(foot.x, foot.y, words.center(foot.width), "card-bust", "number")
        elif view.rules.is_swap(view.hand):
            canvas.centre(foot.y, _("trade"), "card-ink", "bold", foot)
        else:
            canvas.centre(foot.y, f"→ {total if totals else '?'}", "card-ink", "bold", foot)

        key = _("key {number}").format(number=choice.asked.keys[slot])
        note, picked_out = _note(choice, card)
        canvas.centre(place.bottom, key, "accent" if lifted else "muted", within=place)
        if note:  # in the row that the card leaves free
            y = place.bottom - 1 if lifted else 0
            canvas.centre(
                y, f" {note} ", "accent" if picked_out else "ink", "bold reverse" * picked_out, place
            )
        canvas.hotspot(place.grow((1, 0, 1, 0)), partial(self.action_pick, slot))

    def on_click(self, event: input_events.Click) -> None:
        # The second half of a double click must not play the next card, or answer "Sure?", unseen.
        if event.time < self.ready_at or event.chain > 1:
            event.prevent_default()

    def on_mouse_move(self, event: input_events.MouseMove) -> None:
        for slot in range(HAND_SIZE):
            if slot != self.selected and self.slot_area(slot).contains(event.x, event.y):
                self._select(slot)

    def _select(self, slot: int) -> None:
        if self.choice:
            self.selected = slot
            self.choice.point_at(slot)
            self._changed()

    def _changed(self) -> None:
        self.refresh()
        self._on_change(self.choice)


def _note(choice: CardChoice, card: Card) -> tuple[str, bool]:
    """Words to put with a card, and whether to pick them out."""
    if card is choice.wanted:
        return _("this one"), True
    if choice.ranking is None or card not in choice.ranking.chances:
        return "", False
    shown = [advice.percent(chance) for chance in choice.ranking.chances.values()]
    chance = advice.percent(choice.ranking.chances[card])  # cards that look equal share a place
    return f"#{shown.index(chance) + 1} {chance}", card is choice.ranking.best and card in choice.view.safe
