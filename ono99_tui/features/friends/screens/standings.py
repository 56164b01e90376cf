"""The end of a game with friends."""

from collections.abc import Callable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import Sit, WantAgain
from ono99_tui.features.friends.screens.lobby_state import LobbyState, Result
from ono99_tui.features.friends.screens.request_bar import REQUEST_KEYS, AnswersRequests, RequestBar
from ono99_tui.features.friends.words import who_wants_again
from ono99_tui.frontend.suggestions import Suggestion, suggest_rematch
from ono99_tui.text import _
from ono99_tui.ui.screens.standings import StandingsDialog, review_button


class FriendsStandings(AnswersRequests, StandingsDialog):
    """The host decides what comes next, and nothing is suggested that would break up the table."""

    BINDINGS = [*REQUEST_KEYS]

    def __init__(self, result: Result, state: LobbyState, to_lobby: Callable[[], None], tempo: float) -> None:
        self._state, self._to_lobby, self.request_bar = state, to_lobby, RequestBar(state)
        super().__init__(result.record, suggest_rematch(self._what_next()), *result[1:], tempo=tempo)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        state, review, menu = self._state, review_button(record), {"menu": _("Menu")}
        if state.own:
            return {"rematch": _("Rematch"), **review, "lobby": _("Change the table"), **menu}
        if state.farewell:
            return review | menu
        if state.go_on:
            return {"go on": _("To the next game")}
        again = {"rematch": _("Again!")} if state.lobby.connected else {}
        return {
            **({"sit": _("Take a seat")} if state.lobby.may_sit else again),
            **review,
            "lobby": _("Who has come"),
            **menu,
        }

    def _what_next(self) -> str:
        state, keen = self._state, who_wants_again(self._state.lobby)
        if state.own:
            return keen or _("Another game? A rematch keeps everyone seated.")
        if state.farewell or not state.lobby.connected:
            return state.farewell or _("Reconnecting to the host…")
        if state.go_on:
            return _("The next game has begun.")
        return (
            f"{keen} {_('The host decides.')}"
            if keen
            else _("The host decides on a rematch. Stay here to be in it.")
        )

    def on_mount(self) -> None:
        self._state.listen(self, self._follow_lobby)

    def _follow_lobby(self) -> None:
        self._advice.update(self._what_next())
        self.buttons = self._buttons(self.record, self._suggestion)
        self.button_row.relabel(self.buttons)

    def act_on(self, name: str) -> None:
        state = self._state
        if name == "rematch" and state.own:
            state.own.start()
        elif name in ("rematch", "go on") and state.go_on:
            state.go_on.set()
        elif name == "rematch":
            state.connection.wish(WantAgain())
        elif name == "sit":
            state.connection.wish(Sit())
        elif name == "lobby":
            self._to_lobby()
        elif name != "go on":
            super().act_on(name)


class LastResult(StandingsDialog):
    """The same standings, to look back on during the next game."""

    escape = "close"

    def __init__(self, result: Result) -> None:
        super().__init__(result.record, suggest_rematch(""), *result[1:])

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        return {"close": _("Close")}

    def act_on(self, name: str) -> None:
        self.dismiss(name)
