"""A second try at a position from a review."""

from dataclasses import replace

from textual.binding import Binding

from ono99_tui.coach.judge import MISTAKE
from ono99_tui.coach.review import Decision
from ono99_tui.engine.record import Record
from ono99_tui.table.table import Table
from ono99_tui.text import _, advice
from ono99_tui.text.names import card_name
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.screens.choosing import ChoosingStage
from ono99_tui.ui.widgets.captions import KeyHint


class RetryScreen(ChoosingStage[None]):
    BINDINGS = [Binding("escape", "dismiss")]

    def __init__(self, record: Record, decision: Decision) -> None:
        super().__init__(Feed(record.rules, record.seats), _("Retry"))
        self._decision = decision
        view = decision.view
        self.feed.holder = view.seat
        until_then = replace(record, plays=record.plays[: view.move])
        self.feed.jump(Table(until_then).events(view.seat))

    def key_hints(self) -> list[KeyHint]:
        return [
            KeyHint("1-4", _("try a card")),
            KeyHint("h", _("hint"), "h"),
            KeyHint("l", _("log"), "l"),
            KeyHint("Esc", _("back to the review"), "escape"),
        ]

    def on_mount(self) -> None:
        self.run_worker(self._keep_asking())

    async def _keep_asking(self) -> None:
        view, played, ranking = self._decision
        words = _("Your turn again. Last time you chose the {card}. Can you do better?").format(
            card=card_name(played)
        )
        while True:
            card = view.hand[await self.choose(view, words)]
            words = advice.verdict(ranking, card)
            if ranking.loss(card) < MISTAKE:
                self.show_chances(view, ranking)
