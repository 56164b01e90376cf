"""Moves between the lobby and the games, until the player leaves or loses the connection for good."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from ono99_tui.app.features import Failure
from ono99_tui.features.friends import SOUND_SWITCH
from ono99_tui.features.friends.connection import HostConnection, RoomConnection
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.screens.game import FriendsGame
from ono99_tui.features.friends.screens.lobby import LobbyScreen
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import (
    describe_error,
    describe_for_command,
    leave_warning,
    lost_link_question,
    news_about_you,
    waiting_words,
)
from ono99_tui.host.waiting import first_of, forever
from ono99_tui.i18n import _
from ono99_tui.tui.navigator import LeaveQuestion, Navigator
from ono99_tui.tui.screens.base import Question

_GROUP = "friends"
RESULT_SECONDS = 7
"""A guest has at least this long to read a result before the next game takes its place."""


class FriendsNavigation:
    """Opens the connection and shows each screen of a room with friends.

    It is the app's `OpenTable` for as long as the player is there.
    """

    def __init__(self, app: Navigator) -> None:
        self._app = app
        self.state: LobbyState | None = None
        self._connection: RoomConnection | None = None
        self._at_table = False

    def host(self, open_room: Callable[[], Awaitable[HostConnection | None]]) -> None:
        """Open a room in the background, and stay in it. `open_room` returns `None` if there is none."""

        async def begin() -> None:
            if own := await open_room():
                await self._stay(own, own)

        self._start(begin)

    def join(self, connect: Callable[..., Awaitable[RoomConnection]], link: str) -> None:
        """Join a room. `connect` takes `on_waiting`, which it calls if the host has to be asked."""
        waiting = Question(_("Join a room"), _("Looking for the room…"), {"menu": _("Cancel")})

        def host_is_asked() -> None:
            if self.state:
                self._tell([waiting_words()])
            else:
                waiting.words.update(waiting_words())

        async def begin() -> None:
            await self._app.push_screen(waiting)
            try:
                connection = await connect(on_waiting=host_is_asked)
            except RoomError:
                await self._app.pop_screen()
                raise
            await self._stay(connection, None, str(read_link(link)))

        self._start(begin)

    async def may_use_network(self) -> bool:
        """Ask the host whether a room that has lost its old link may listen on the network."""
        buttons = {"no": _("This computer only"), "yes": _("Yes")}
        question = Question(_("Play with friends"), lost_link_question(), buttons, escape="no")
        return await asyncio.shield(self._app.push_screen(question, wait_for_dismiss=True)) == "yes"

    def ask_before_leaving(self) -> LeaveQuestion | None:
        warning = self.state and not self.state.farewell and leave_warning(self.state.lobby)
        return LeaveQuestion(_("Leave the room?"), warning, _("Stay")) if warning else None

    def close(self) -> None:
        self._app.workers.cancel_group(self._app, _GROUP)
        if self._connection:
            self._connection.close()
            self._app.closing.append(asyncio.create_task(self._connection.left()))

    def _start(self, begin: Callable[[], Awaitable[None]]) -> None:
        attempt: Callable[[], Awaitable[None]] = partial(self._try, begin)
        self._app.run_worker(attempt, group=_GROUP)

    async def _try(self, begin: Callable[[], Awaitable[None]]) -> None:
        """Run `begin`, and explain any `RoomError` in a dialog.

        If a room that was asked for on the command line cannot be opened or joined, exit with the error
        instead.
        """
        from_the_command_line = len(self._app.screen_stack) == 1
        await self._app.tables_closed()  # The last room may still have the port.
        try:
            await begin()
        except RoomError as error:
            if self.state:
                self._app.open_menu()
                self._explain(error)
            elif from_the_command_line:
                self._app.failure = Failure(describe_for_command(error))
                self._app.exit()
            else:
                self._explain(error)

    async def _stay(self, connection: RoomConnection, own: HostConnection | None, link: str = "") -> None:
        """Follow the room's lobby and games until the connection ends."""
        self._connection = connection
        lobbies = connection.lobbies()
        if (lobby := await anext(lobbies, None)) is None:
            await connection.next_game()  # This raises the reason why the connection has already ended.
            return
        table = own.table if own else self._app.session.settings
        self.state = state = LobbyState(lobby, connection, own, table, link)
        self._tell(news_about_you(None, lobby))
        if not lobby.playing:
            self._show_lobby(state)

        async def follow_lobby() -> None:
            async for lobby in lobbies:
                self._tell(news_about_you(state.lobby, lobby))
                someone_knocks = lobby.for_host.requests_since(state.lobby.for_host)
                if someone_knocks and self._app.session.settings.value_of(SOUND_SWITCH):
                    self._app.bell()
                state.hear(lobby)
            await forever()

        await first_of(follow_lobby(), self._follow_games(state))

    async def _follow_games(self, state: LobbyState) -> None:
        """Show each game in turn. Whatever the host does next, the current one is first shown to its end."""
        link = await state.connection.next_game()
        while True:
            game = FriendsGame(link, self._app.session, state, partial(self._show_lobby, state))
            self._at_table = True
            self._app.show(game)
            try:
                link = await state.connection.next_game()
            except RoomError as error:
                if error.why is not Reason.CLOSED:
                    raise
                state.farewell = describe_error(error)
                state.hear(state.lobby)
                await game.stopped.wait()
                if self._at_table and game.result_shown_at:
                    return  # The game's standings and its review stay on the screen.
                raise
            game.hurry_to_the_end()
            await game.stopped.wait()
            if self._at_table and game.result_shown_at and not state.own:
                await self._let_them_read(state, game.result_shown_at + RESULT_SECONDS - monotonic())

    async def _let_them_read(self, state: LobbyState, seconds: float) -> None:
        """Keep the result on the screen for these seconds, or until the guest chooses to go on."""
        state.go_on = go_on = asyncio.Event()
        state.hear(state.lobby)
        with suppress(TimeoutError):
            await asyncio.wait_for(go_on.wait(), seconds)
        state.go_on = None

    def _tell(self, news: list[str]) -> None:
        if news:
            self._app.notify(" ".join(news), timeout=8, markup=False)

    def _show_lobby(self, state: LobbyState) -> None:
        self._at_table = False
        self._app.show(LobbyScreen(state, self._app.session.preferences))

    def _explain(self, error: RoomError) -> None:
        self._app.push_screen(Question(_("Play with friends"), describe_error(error), {"close": _("Close")}))
