"""A game with friends: the usual table, which also shows who is away."""

from collections.abc import Callable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import Presence
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.screens.people import FriendsDialog
from ono99_tui.features.friends.screens.standings import FriendsStandings
from ono99_tui.features.friends.words import absence, comings_and_goings
from ono99_tui.frontend.series import series_score
from ono99_tui.frontend.session import Session
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.keys import bind, key_name
from ono99_tui.ui.look import app_context
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.game import GameScreen

_FRIENDS = bind("friends", "friends", N_("friends"), N_("friends, and the link"))


class FriendsGame(GameScreen):
    BINDINGS = [*GameScreen.BINDINGS, _FRIENDS]

    def __init__(self, link: Link, session: Session, state: LobbyState, to_lobby: Callable[[], None]) -> None:
        super().__init__(link, session)
        self._to_lobby = to_lobby
        self._state, self._known = state, state.lobby
        self.table.prompt.alert_action = self.action_friends

    def on_mount(self) -> None:
        self._state.listen(self, self._mark_seats)
        self.table.feed.subscribe(self._hear)

    def show_result(self, record: Record) -> None:
        async def standings(app: Navigator) -> None:
            series = series_score(record, await app.session.history())
            app.push_screen(FriendsStandings(record, series, self._state, self._to_lobby))

        self.post_message(requests.Run(standings))

    def action_friends(self) -> None:
        self.app.push_screen(FriendsDialog(self._state, self.table.feed.scene.turn.seat))

    def _presence(self, seat: int) -> Presence:
        """A person's seat that is nobody's has gone to a bot for good."""
        lobby = self._state.lobby
        if self.table.feed.seats[seat].bot or not lobby.playing:
            return Presence.HERE
        return next((each.presence for each in lobby.attendees if each.seat == seat), Presence.COVERED)

    def _mark_seats(self) -> None:
        before, self._known = self._known, self._state.lobby
        if before.connected and len(before.attendees) != len(self._known.attendees):  # the seats say the rest
            self.notify(" ".join(comings_and_goings(before, self._known)), timeout=3, markup=False)
        for panel in self.table.seats:
            panel.absence = absence(self._presence(panel.seat))
        self._hear(self.table.feed.beat)

    def _hear(self, _beat: Beat) -> None:
        if self.is_attached:
            self.table.alert(self._hold_up())

    def _hold_up(self) -> str:
        """Why play cannot go on, if it cannot."""
        feed, state = self.table.feed, self._state
        if not state.lobby.connected and not state.farewell:
            return _("Waiting for the host to come back. The game is kept.")
        seat = feed.told.turn.seat
        if not feed.told.in_play or self._presence(seat) is not Presence.AWAY:
            return ""
        words = _("{name} is away. Press {key} to let a bot play.")
        words = words if state.own else _("Waiting for {name}, who is away.")
        return words.format(name=feed.narrator.names[seat], key=key_name("friends", app_context(self).keymap))
