"""The player's four cards."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events as input_events
from textual.geometry import Region

from ono99_tui.engine import Card
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.front.choosing import CardChoice
from ono99_tui.text import N_, _, advice
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import CARDS, bind
from ono99_tui.ui.moments import Moment
from ono99_tui.ui.repeat_guard import now
from ono99_tui.ui.widgets.feed_widget import FeedWidget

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
    moves_in = (Moment.DEAL,)

    def __init__(self, feed: Feed, on_change: Callable[[], None]) -> None:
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
        if self.selected is not None:
            self.action_pick(self.selected)
        elif self.choice and self.choice.last_resort is not None:
            self.action_pick(self.choice.last_resort)
        else:
            self._select(0)

    def action_move(self, by: int) -> None:
        first = 0 if by > 0 else HAND_SIZE - 1
        self._select(first if self.selected is None else (self.selected + by) % HAND_SIZE)

    def hint(self) -> None:
        if self.choice:
            if ranking := self.choice.hint():
                self.selected = self.choice.view.hand.index(ranking.best)
            self._changed()

    def draw(self, canvas: Canvas) -> None:
        scene, holder = self.feed.held, self.feed.holder
        dealt = self.feed.progress if self.feed.beat.moment is Moment.DEAL else 1
        for slot, card in enumerate(scene.hands[holder]):
            area = self.local(self.plan.card(slot))
            if scene.gap == (holder, slot):
                canvas.box(area, "line")
            elif self.choice and card:
                self._draw_playable(canvas, self.choice, slot, card)
            else:
                turned_up = dealt * (HAND_SIZE + 1) > slot + 1
                draw_card(canvas, area, card if turned_up else None, foot=self.plan.can_lift)
        if holder in scene.out and not scene.hands[holder]:
            canvas.centre(canvas.height // 2, _("No cards: out of this game."), "muted")

    def _draw_playable(self, canvas: Canvas, choice: CardChoice, slot: int, card: Card) -> None:
        """A tall card has its outcome inside and its key below. A low one has both on its edges."""
        place, tall, selected = self.local(self.plan.card(slot)), self.plan.can_lift, slot == self.selected
        area = place.translate((0, -(selected and tall)))
        word, outcome = _outcome(choice, card)
        ink, lines = "dull-ink" if word else "card-ink", DOUBLE if selected else ROUND
        draw_card(canvas, area, card, lines, foot=tall, dull=bool(word))
        inside = area.shrink((0, 1, 0, 1))
        if word or not tall:
            canvas.box(area, ink, lines)  # over the card's label
        if word and len(f" {word} {outcome} ") <= inside.width:
            outcome = f"{word} {outcome}"
        elif word and tall:
            _write(canvas, inside, area.y, word, "dull-bust", "bold")
        elif word:
            outcome += "!"
        _write(canvas, inside, area.bottom - 1 - tall, outcome, "dull-bust" if word else ink, "bold")

        name = choice.asked.keys[slot]
        key, (note, picked_out) = _("key {number}").format(number=name), _note(choice, card)
        if tall:
            if place.bottom < canvas.height:
                _write(canvas, place, place.bottom, key, "accent" if selected else "muted", "")
            else:
                _write(canvas, inside, area.bottom - 1, key, ink, "bold" * selected)
            free_row = place.bottom - 1 if selected else 0
            look = "bold reverse" * picked_out
            _write(canvas, place, free_row, note, "accent" if picked_out else "ink", look)
        else:
            words = f"{name} {note.split()[0]}" if note and not choice.wanted else key
            _write(canvas, inside, area.y, words, ink, "bold reverse" * (picked_out or selected))
        canvas.hotspot(place.grow((1, 0, 1, 0)), partial(self.action_pick, slot))

    def on_click(self, event: input_events.Click) -> None:
        # The second half of a double click must not play the next card, or answer "Sure?", unseen.
        if event.time < self.ready_at or event.chain > 1:
            event.prevent_default()
        if self.choice:
            event.stop()

    def on_mouse_move(self, event: input_events.MouseMove) -> None:
        for slot in range(HAND_SIZE):
            if slot != self.selected and self.local(self.plan.card(slot)).contains(event.x, event.y):
                self._select(slot)

    def _select(self, slot: int) -> None:
        if self.choice:
            self.selected = slot
            self.choice.point_at(slot)
            self._changed()

    def _changed(self) -> None:
        self.refresh()
        self._on_change()


def _write(canvas: Canvas, within: Region, y: int, words: str, ink: str, look: str) -> None:
    if words:
        canvas.centre(y, f" {words} " if len(words) + 2 <= within.width else words, ink, look, within)


def _outcome(choice: CardChoice, card: Card) -> tuple[str, str]:
    """A warning word if the card should recede, and what it would do."""
    view, total = choice.view, choice.view.total_after(card)
    if card not in view.legal:
        return _("HIGH"), str(total)
    if view.rules.is_swap(view.hand):
        return "", _("trade")
    if choice.asked.sums:
        return "", "→ ?"
    return (_("BUST"), str(total)) if view.rules.busts(total) else ("", f"→ {total}")


def _note(choice: CardChoice, card: Card) -> tuple[str, bool]:
    """Words to put with a card, and whether to pick them out."""
    if card is choice.wanted:
        return _("this one"), True
    if choice.ranking is None or card not in choice.view.safe:
        return "", False
    chance = advice.percent(choice.ranking.chances[card])
    return (f"{_('BEST')} {chance}", True) if card is choice.ranking.best else (chance, False)
