"""The end of a game."""

from textual.app import ComposeResult
from textual.containers import Center

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front.outlook import Suggestion
from ono99_tui.text import _
from ono99_tui.text.tables import deal_number
from ono99_tui.ui import requests
from ono99_tui.ui.company import Company
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.pictures import Lettered
from ono99_tui.ui.widgets.words import Columns, Words, ink


class StandingsDialog(Dialog):
    BINDINGS = [bind("rematch", "rematch")]
    escape = "menu"

    def __init__(self, feed: Feed, record: Record, suggestion: Suggestion, series: str) -> None:
        scene, narrator = feed.scene, feed.narrator
        heading = f"{_('Game over')} · {narrator.wins(scene.standings[0])}"
        super().__init__(heading, self._buttons(record, suggestion) | {"menu": _("Menu")})
        self._suggestion, self._advice = suggestion, Words(suggestion.words, classes="centred gap calm")
        self._feed, self.record = feed, record
        self._ink = "gold" if narrator.cheers(scene) else "muted"
        self._headline = Lettered(narrator.headline(scene), self._ink)
        self._place = Words(
            ink(". ".join(filter(None, (narrator.place(scene), series))), "ink", "bold"),
            classes="centred",
            id="place",
        )
        self.panel.border_subtitle = deal_number(record.seed)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        buttons = {"rematch": _("Rematch"), **_review(record)}
        if suggestion.step in buttons:
            return buttons
        onward = {"next": suggestion.label}
        return onward | buttons if record.kind is Kind.LADDER else buttons | onward

    def body(self) -> ComposeResult:
        scene, narrator = self._feed.scene, self._feed.narrator
        rows = []
        for place, seat in enumerate(scene.standings, 1):
            own = seat in self._feed.own_seats
            colour = "gold" if place == 1 else "ink" if own else "muted"
            rows.append(
                (
                    ink(f"{'›' if own else ' '} {place}", colour, "bold"),
                    ink(narrator.names[seat], "gold" if place == 1 else "ink", "bold"),
                    ink(narrator.standing(scene, seat), colour),
                )
            )
        self._fit()
        yield from (self._headline, self._place, Center(Columns(rows)), self._advice)

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """The places come first, and the rest has the rows that they leave."""
        spare = self.app.size.height - self._feed.scene.players - 7
        self._place.display = spare >= 2
        self._headline.display = spare >= 8
        self._headline.styles.height = 7 if spare >= 16 else 5 if spare >= 9 else 4

    def act_on(self, name: str) -> None:
        if name == "review":
            self.post_message(requests.Review(self.record))
        elif name == "next":
            self.post_message(requests.Follow(self._suggestion, self.record))
        elif name == "rematch":
            self.post_message(requests.Rematch(self.record))
        else:
            super().act_on(name)

    def action_rematch(self) -> None:
        self.answer("rematch")


class FriendsStandings(StandingsDialog):
    """The host decides what comes next, and nothing is suggested that would break up the table."""

    def __init__(self, feed: Feed, record: Record, series: str, company: Company) -> None:
        self._company = company
        super().__init__(feed, record, Suggestion("rematch", self._outlook(), ""), series)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        if self._company.own:
            return {"rematch": _("Rematch"), **_review(record), "lobby": _("Change the table")}
        return {**_review(record), "lobby": _("Who has come")}

    def _outlook(self) -> str:
        company = self._company
        if company.own:
            return _("Another game? A rematch keeps everyone seated.")
        if company.lobby.connected or company.farewell:
            return company.farewell or _("The host decides on a rematch. Stay here to be in it.")
        return _("Reconnecting to the host…")

    def on_mount(self) -> None:
        self._company.listen(self, lambda: self._advice.update(self._outlook()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rematch" or self._company.own is not None

    def act_on(self, name: str) -> None:
        if name == "lobby":
            self.post_message(requests.Open("menu" if self._company.farewell else "lobby"))
        else:
            super().act_on(name)


def _review(record: Record) -> dict[str, str]:
    return {"review": _("Review")} if record.own_seats else {}
