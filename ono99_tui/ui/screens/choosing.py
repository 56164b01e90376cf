"""A stage on which a person chooses a card, with the coach at hand."""

import asyncio

from textual.binding import Binding

from ono99_tui.coach.judge import Ranking, rank
from ono99_tui.engine import Card, View
from ono99_tui.text import _, advice
from ono99_tui.ui.screens.page import Answer
from ono99_tui.ui.screens.stage import Stage
from ono99_tui.ui.widgets.hand import Hand


class ChoosingStage(Stage[Answer]):
    BINDINGS = [Binding("h", "hint")]

    _choice: "asyncio.Future[int] | None" = None
    _questioned: Card | None = None
    """The card that the player has been asked about. Choosing it again plays it."""
    _totals = True

    async def choose(self, view: View, invitation: str | None = None, *, totals: bool = True) -> int:
        """Wait for the player, and return the slot of their card."""
        self._choice = asyncio.get_running_loop().create_future()
        self._questioned, self._totals = None, totals
        self.view.hand.ask(view, totals=totals)
        self.view.prompt.say(invitation or self.feed.narrator.prompt(view), "accent")
        return await self._choice

    def refusal(self, view: View, card: Card) -> str | None:
        """Why this card cannot be played at all."""
        return None if card in view.legal else self.feed.narrator.explain(view, card)

    def doubt(self, view: View, card: Card) -> str | None:
        """Why the player should be asked once before this card is played."""
        return None

    def action_hint(self) -> None:
        if view := self.view.hand.view:
            ranking = rank(view)
            self.show_chances(view, ranking)
            self.view.prompt.say(advice.hint(view, ranking), "calm")

    def show_chances(self, view: View, ranking: Ranking) -> None:
        self.view.narration.aside = _("Your chance of surviving this round, with each card:")
        shown = [advice.percent(chance) for chance in ranking.chances.values()]
        self.view.hand.notes = {  # cards that look equal share a place
            card: (f"#{shown.index(chance) + 1} {chance}", card is ranking.best and card in view.safe)
            for card, chance in zip(ranking.chances, shown, strict=True)
        }

    def on_hand_selected(self, message: Hand.Selected) -> None:
        if view := self.view.hand.view:
            self._questioned = None
            self.view.prompt.say(self.explanation(view, view.hand[message.slot]))

    def explanation(self, view: View, card: Card) -> str:
        return self.feed.narrator.explain(view, card, totals=self._totals)

    def on_hand_chosen(self, message: Hand.Chosen) -> None:
        view, prompt = self.view.hand.view, self.view.prompt
        if view is None or self._choice is None or self._choice.done() or message.move != view.move:
            return
        card = view.hand[message.slot]
        if refusal := self.refusal(view, card):
            prompt.say(refusal, "danger")
        elif card is not self._questioned and (doubt := self.doubt(view, card)):
            self._questioned = card
            prompt.say(f"{doubt} {_('Sure? Press {key} again.').format(key=message.slot + 1)}", "danger")
        else:
            self.view.hand.rest()
            self.view.narration.aside = ""
            prompt.say("")
            self._choice.set_result(message.slot)
