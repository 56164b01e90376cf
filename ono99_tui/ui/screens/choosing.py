"""A stage on which a person chooses a card."""

import asyncio

from ono99_tui.engine import Card, View
from ono99_tui.text import _
from ono99_tui.ui.screens.page import Answer
from ono99_tui.ui.screens.stage import Stage
from ono99_tui.ui.widgets.hand import Hand


class ChoosingStage(Stage[Answer]):
    _choice: "asyncio.Future[int] | None" = None
    _questioned: Card | None = None
    """The card that the player has been asked about. Choosing it again plays it."""
    _totals = True

    async def choose(self, view: View, *, totals: bool = True) -> int:
        """Wait for the player, and return the slot of their card."""
        self._choice = asyncio.get_running_loop().create_future()
        self._questioned, self._totals = None, totals
        self.view.hand.ask(view, totals=totals)
        self.view.prompt.say(self.invitation(view), "accent")
        return await self._choice

    def invitation(self, view: View) -> str:
        return self.feed.narrator.prompt(view)

    def refusal(self, view: View, card: Card) -> str | None:
        """Why this card cannot be played at all."""
        return None if card in view.legal else self.feed.narrator.explain(view, card)

    def doubt(self, view: View, card: Card) -> str | None:
        """Why the player should be asked once before this card is played."""
        if view.safe and card not in view.safe:
            return _("That card busts, and you have a safe one.")
        return None

    def on_hand_selected(self, message: Hand.Selected) -> None:
        if view := self.view.hand.view:
            self._questioned = None
            self.view.prompt.say(
                self.feed.narrator.explain(view, view.hand[message.slot], totals=self._totals)
            )

    def on_hand_chosen(self, message: Hand.Chosen) -> None:
        view, prompt = self.view.hand.view, self.view.prompt
        if view is None or self._choice is None or message.move != view.move:
            return
        card = view.hand[message.slot]
        if refusal := self.refusal(view, card):
            prompt.say(refusal, "danger")
        elif card is not self._questioned and (doubt := self.doubt(view, card)):
            self._questioned = card
            prompt.say(f"{doubt} {_('Sure? Press {key} again.').format(key=message.slot + 1)}", "danger")
        else:
            self.view.hand.rest()
            prompt.say("")
            self._choice.set_result(message.slot)
