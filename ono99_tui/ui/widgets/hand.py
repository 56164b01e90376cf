"""The player's four cards."""

import asyncio
from collections.abc import Callable

from textual.events import Click

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.frontend.choosing import CardChoice
from ono99_tui.text import N_
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.compat.prompt_paint import paint_now
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import CARDS, bind
from ono99_tui.ui.repeat_guard import now
from ono99_tui.ui.widgets.card_slot import CardSlot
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

    def __init__(self, feed: Feed, on_change: Callable[[], None]) -> None:
        super().__init__(feed)
        self.choice: CardChoice | None = None
        """Set only while the player is being asked for a card."""
        self.selected: int | None = None
        self.slots = [CardSlot(feed, slot, self._select, self._clicked) for slot in range(HAND_SIZE)]
        self.ready_at = 0.0
        self._on_change = on_change
        self._picked: asyncio.Future[int] | None = None

    async def ask(self, choice: CardChoice) -> int:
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
                self.slots[slot].offer(None, selected=False)  # the other three can wait for the next frame
                self._on_change()
            else:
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
        """The slots draw the cards. This widget is only the background between them."""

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
