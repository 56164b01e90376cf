"""Shows the player's four cards, and lets the player pick one."""

import asyncio
from collections.abc import Callable

from rich.cells import cell_len
from textual.events import Click
from textual.geometry import Region

from ono99_tui.app.appearance import outcome_of
from ono99_tui.app.choosing import CardChoice
from ono99_tui.app.features import Ranking
from ono99_tui.app.moments import Moment
from ono99_tui.engine import Card
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.i18n import N_, _
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import percent
from ono99_tui.tui.art import draw_card
from ono99_tui.tui.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.tui.compat.rendering import paint_now
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.keys import CARDS, bind, now
from ono99_tui.tui.widgets.feed_widget import FeedWidget


class CardSlot(FeedWidget):
    """A `CardSlot` draws one card of the hand, and reports when the mouse points at it or clicks it."""

    moves_in = (Moment.DEAL,)

    def __init__(
        self, feed: Feed, slot: int, pointed_at: Callable[[int], None], clicked: Callable[[int, Click], None]
    ) -> None:
        super().__init__(feed)
        self.slot, self._pointed_at, self._clicked = slot, pointed_at, clicked
        self._choice: CardChoice | None = None
        self._ranking: Ranking | None = None
        self._selected = False

    def offer(self, choice: CardChoice | None, *, selected: bool) -> None:
        """Show the card as part of this choice, or as a plain card if `choice` is `None`."""
        offered = choice, choice.ranking if choice else None, selected
        if offered != (self._choice, self._ranking, self._selected):
            self._choice, self._ranking, self._selected = offered
            self.refresh()

    def on_click(self, event: Click) -> None:
        if self._choice and event.button == 1:
            event.stop()
            self._clicked(self.slot, event)

    def on_mouse_move(self) -> None:
        if not self._selected:
            self._pointed_at(self.slot)

    def draw(self, canvas: Canvas) -> None:
        scene, holder, area = self.feed.hands_scene, self.feed.holder, self.local(self.plan.card(self.slot))
        if not scene.hands[holder] or scene.gap == (holder, self.slot):
            canvas.box(area, "line")
        elif (card := scene.hands[holder][self.slot]) and self._choice:
            self._draw_playable(canvas, self._choice, card)
        else:
            dealt = self.feed.progress if self.feed.beat.moment is Moment.DEAL else 1
            turned_up = dealt * (HAND_SIZE + 1) > self.slot + 1
            draw_card(canvas, area, card if turned_up else None, foot=self.plan.can_lift)
            self._write_owner(canvas, area)
            if turned_up:
                self._mark_pocket(canvas, area)

    def _mark_pocket(self, canvas: Canvas, card: Region) -> None:
        """Put a star on a pocket card. Of several equal cards, only the first gets one."""
        scene, holder = self.feed.hands_scene, self.feed.holder
        hand = scene.hands[holder]
        if hand[self.slot] in scene.pockets_held(holder) and hand.index(hand[self.slot]) == self.slot:
            canvas.text(card.x, card.y, "★", "paint-yellow", "bold", on="card-ink")

    def _write_owner(self, canvas: Canvas, card: Region) -> None:
        """Write the owner's name on the card's bottom edge, if a name is needed and that edge is free."""
        if self.feed.hand_needs_a_name and self.plan.has_key_row:
            name = shorten(self.feed.narrator.names[self.feed.holder], card.width - 4)
            canvas.badge(
                card.x + (card.width - cell_len(name)) // 2 - 1, card.bottom - 1, f" {name} ", "accent"
            )

    def _draw_playable(self, canvas: Canvas, choice: CardChoice, card: Card) -> None:
        """Draw a card that is on offer, with its outcome, its key and any note.

        A tall card has its outcome inside and its key below. A low one has both on its edges.
        """
        place, tall, selected = self.local(self.plan.card(self.slot)), self.plan.can_lift, self._selected
        area = place.translate((0, -(selected and tall)))
        effect = outcome_of(choice.view, card, sums=choice.context.sums)
        word, outcome = effect.warning, effect.label
        ink, lines = "dull-ink" if word else "card-ink", DOUBLE if selected else ROUND
        draw_card(canvas, area, card, lines, foot=tall, dull=bool(word))
        inside = area.shrink((0, 1, 0, 1))
        if not tall:
            canvas.box(area, ink, lines)  # This erases the card's label from the top edge.
        if word and len(f" {word} {outcome} ") <= inside.width:
            outcome = f"{word} {outcome}"
        elif word and self.plan.has_key_row:
            _write(canvas, inside, area.bottom - 1, word, "dull-bust", "bold")
        elif word:
            outcome += "!"
        _write(canvas, inside, area.bottom - 1 - tall, outcome, "dull-bust" if word else ink, "bold")
        self._write_owner(canvas, area)
        self._mark_pocket(canvas, area)

        name = choice.context.keys.cards[self.slot]
        key, (note, picked_out) = (
            name and _("key {number}").format(number=name),
            _note(choice, card, effect.charms),
        )
        if tall:
            if self.plan.has_key_row:
                _write(canvas, place, place.bottom, key, "accent" if selected else "muted", "")
            else:
                _write(canvas, inside, area.bottom - 1, key, ink, "bold" * selected)
            free_row = place.bottom - 1 if selected else 0
            attributes = "bold reverse" * picked_out
            _write(canvas, place, free_row, note, "accent" if picked_out else "ink", attributes)
        else:
            words = f"{name} {note.split()[-1]}" if note and not choice.wanted else key
            _write(canvas, inside, area.y, words, ink, "bold reverse" * (picked_out or selected))


def _write(canvas: Canvas, within: Region, y: int, words: str, ink: str, attributes: str) -> None:
    """Write words centred in row `y`, with a space on each side if there is room."""
    if words:
        canvas.centre(y, f" {words} " if len(words) + 2 <= within.width else words, ink, attributes, within)


def _note(choice: CardChoice, card: Card, charms: str) -> tuple[str, bool]:
    """Return the note to show with a card, and whether to highlight it. It may name the card's charms."""
    if card is choice.wanted:
        return _("this one"), True
    if choice.ranking is None or card not in choice.view.safe:
        return charms, bool(charms)
    chance = percent(choice.ranking.chances[card])
    return (f"{_('BEST')} {chance}", True) if card is choice.ranking.best else (chance, False)


HINT = bind("hint", "hint", N_("hint"), N_("hint"))
"""The screens that allow a hint add this binding to their own."""


class Hand(FeedWidget, can_focus=True):
    """The `Hand` has the keys that select and play a card, and owns the slots that draw the cards."""

    BINDINGS = [
        *(bind(id, f"pick({slot})", N_("play"), N_("play that card")) for slot, id in enumerate(CARDS)),
        bind("left", "move(-1)", in_help=N_("see what a card does")),
        bind("right", "move(1)", in_help=N_("see what a card does")),
        bind("confirm", "confirm", in_help=N_("play the lifted card")),
        bind("select", "confirm"),
    ]

    def __init__(self, feed: Feed, on_change: Callable[[], None]) -> None:
        super().__init__(feed)
        self.choice: CardChoice | None = None
        """This is the choice of a card that the player is making, or `None` if they are not being asked."""
        self.selected: int | None = None
        self.slots = [CardSlot(feed, slot, self._select, self._clicked) for slot in range(HAND_SIZE)]
        self.ready_at = 0.0
        """A key or click from before this time is ignored, because the player had not been asked yet."""
        self._on_change = on_change
        self._picked: asyncio.Future[int] | None = None

    async def ask(self, choice: CardChoice) -> int:
        """Offer the cards until `choice` accepts one, and return its slot."""
        self.choice, self.ready_at = choice, now()
        self._picked = asyncio.get_running_loop().create_future()
        self._changed()
        try:
            return await self._picked
        finally:
            self.choice = self.selected = None
            self._changed()

    def action_pick(self, slot: int) -> None:
        if self.choice and self._picked and not self._picked.done():
            self.selected = slot
            if self.choice.pick(slot):
                self.choice = self.selected = None
                self._picked.set_result(slot)
                self.slots[slot].offer(None, selected=False)  # The other three can wait for the next frame.
                self._on_change()
            else:
                self._changed()

    def action_confirm(self) -> None:
        """Play the selected card.

        With none selected, select the first, unless no card is safe: then play the one that goes over least.
        """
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
        """Ask the choice for a hint, and select the best card if it gives one."""
        if self.choice:
            if ranking := self.choice.hint():
                self.selected = self.choice.view.hand.index(ranking.best)
            self._changed()

    def draw(self, canvas: Canvas) -> None:
        """Draw nothing, because the slots draw the cards. This widget is only the background between them."""

    def _clicked(self, slot: int, click: Click) -> None:
        # The second half of a double click must not play the next card, or answer "Sure?", unseen.
        if click.time >= self.ready_at and click.chain == 1:
            self.action_pick(slot)
            paint_now(self.screen)

    def _select(self, slot: int) -> None:
        if self.choice:
            self.selected = slot
            self.choice.point_at(slot)
            self._changed()

    def _changed(self) -> None:
        for each in self.slots:
            each.offer(self.choice, selected=each.slot == self.selected)
        self._on_change()
