"""The end of a game with friends."""

from collections.abc import Callable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.frontend.suggestions import Suggestion
from ono99_tui.text import _
from ono99_tui.ui.screens.standings import StandingsDialog, review_button


class FriendsStandings(StandingsDialog):
    """The host decides what comes next, and nothing is suggested that would break up the table."""

    def __init__(self, record: Record, series: str, state: LobbyState, to_lobby: Callable[[], None]) -> None:
        self._state, self._to_lobby = state, to_lobby
        super().__init__(record, Suggestion("rematch", self._what_next(), ""), series)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        if self._state.own:
            return {"rematch": _("Rematch"), **review_button(record), "lobby": _("Change the table")}
        return {**review_button(record), "lobby": _("Who has come")}

    def _what_next(self) -> str:
        state = self._state
        if state.own:
            return _("Another game? A rematch keeps everyone seated.")
        if state.lobby.connected or state.farewell:
            return state.farewell or _("The host decides on a rematch. Stay here to be in it.")
        return _("Reconnecting to the host…")

    def on_mount(self) -> None:
        self._state.listen(self, lambda: self._advice.update(self._what_next()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rematch" or self._state.own is not None

    def act_on(self, name: str) -> None:
        if name == "rematch" and self._state.own:
            self._state.own.start()
        elif name == "lobby" and self._state.farewell:
            super().act_on("menu")
        elif name == "lobby":
            self._to_lobby()
        else:
            super().act_on(name)
