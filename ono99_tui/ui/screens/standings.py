"""The end of a game."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from ono99_tui.engine.record import Record
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, shorten
from ono99_tui.text.tables import deal_number
from ono99_tui.ui import requests
from ono99_tui.ui.art.pixels import CUP
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.pictures import Lettered
from ono99_tui.ui.widgets.words import Columns, Words, ink


class StandingsDialog(Dialog):
    BINDINGS = [bind("rematch", "rematch")]
    escape = "menu"

    def __init__(self, feed: Feed, record: Record) -> None:
        review = {"review": _("Review")} if record.own_seats else {}
        super().__init__(_("Game over"), {"rematch": _("Rematch"), **review, "menu": _("Menu")})
        self._feed, self.record = feed, record

    def body(self) -> ComposeResult:
        scene, narrator = self._feed.scene, self._feed.narrator
        banner = ink(f"  {narrator.wins(scene.standings[0])}  ", "accent", "bold reverse")
        yield Words(banner, classes="centred gap")
        places = [
            (
                ink(f"{place}.", "muted" if place > 1 else "accent", "bold"),
                ink(narrator.names[seat], "ink" if place > 1 else "accent", "bold"),
                ink(shorten(bot_name(self._feed.seats[seat].bot or ""), 9), "muted"),
                ink(narrator.standing(scene, seat), "muted" if place > 1 else "accent"),
            )
            for place, seat in enumerate(scene.standings, 1)
        ]
        yield Horizontal(Lettered(CUP, "accent", id="cup"), Columns(places), id="podium", classes="gap")
        yield Words(deal_number(self.record.seed), classes="centred gap muted")

    def act_on(self, name: str) -> None:
        if name == "review":
            self.post_message(requests.Review(self.record))
        elif name == "rematch":
            self.post_message(requests.Rematch(self.record))
        else:
            super().act_on(name)

    def action_rematch(self) -> None:
        self.answer("rematch")
