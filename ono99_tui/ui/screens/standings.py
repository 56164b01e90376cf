"""The end of a game."""

from textual.app import ComposeResult
from textual.containers import Center

from ono99_tui.engine.record import Record
from ono99_tui.frontend.suggestions import Suggestion
from ono99_tui.table.scene import Scene
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.tables import deal_number
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.pictures import Lettered
from ono99_tui.ui.widgets.words import Columns, Words, ink


class StandingsDialog(Dialog):
    BINDINGS = [bind("rematch", "rematch")]
    escape = "menu"

    def __init__(self, record: Record, suggestion: Suggestion, series: str) -> None:
        self._scene = scene = Scene.at_the_end_of(record)
        self._narrator = narrator = Narrator(record.seats, record.own_seats)
        heading = f"{_('Game over')} · {narrator.wins(scene.standings[0])}"
        super().__init__(heading, self._buttons(record, suggestion))
        self._suggestion, self._advice = suggestion, Words(suggestion.words, classes="centred gap calm")
        self.record = record
        self._ink = "gold" if narrator.cheers(scene) else "muted"
        self._headline = Lettered(narrator.headline(scene), self._ink)
        self._place = Words(
            ink(". ".join(filter(None, (narrator.place(scene), series))), "ink", "bold"),
            classes="centred",
            id="place",
        )
        self.panel.border_subtitle = deal_number(record.seed)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        buttons = {"rematch": _("Rematch"), **review_button(record)}
        onward = {} if suggestion.step in buttons else {"next": suggestion.label}
        return (onward | buttons if suggestion.first else buttons | onward) | {"menu": _("Menu")}

    def body(self) -> ComposeResult:
        scene, narrator = self._scene, self._narrator
        rows = []
        for place, seat in enumerate(scene.standings, 1):
            own = seat in narrator.own_seats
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
        """Show the standings in full, and the headline and the player's place only if rows are left."""
        spare = self.app.size.height - self._scene.players - 7
        self._place.display = spare >= 2
        self._headline.display = spare >= 8
        self._headline.styles.height = 7 if spare >= 16 else 5 if spare >= 9 else 4

    def act_on(self, name: str) -> None:
        if name == "review":
            self.post_message(requests.Review(self.record))
        elif name == "next":
            self.post_message(requests.Go(lambda session: session.follow(self._suggestion, self.record)))
        elif name == "rematch":
            self.post_message(requests.Go(lambda session: session.rematch(self.record)))
        else:
            super().act_on(name)

    def action_rematch(self) -> None:
        self.answer("rematch")


def review_button(record: Record) -> dict[str, str]:
    return {"review": _("Review")} if record.own_seats else {}
