"""From the lobby to the table and back, until the player leaves or loses the connection for good."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from ono99_tui.features.friends.connection import HostConnection, TableConnection
from ono99_tui.features.friends.lobby import Reason, TableError
from ono99_tui.features.friends.screens.game import FriendsGame
from ono99_tui.features.friends.screens.lobby import LobbyScreen
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import describe_error, describe_for_command, tidy_link
from ono99_tui.frontend.places import Failure
from ono99_tui.settings.declarations import Settings
from ono99_tui.table.threads import first_of
from ono99_tui.text import _
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.open_table import LeaveQuestion
from ono99_tui.ui.screens.dialog import Question

_GROUP = "friends"


class FriendsNavigation:
    """The app's `OpenTable` for as long as the player is with friends."""

    def __init__(self, app: Navigator) -> None:
        self._app = app
        self.state: LobbyState | None = None
        self._connection: TableConnection | None = None
        self._at_table = False

    def host(self, open_table: Callable[[], Awaitable[HostConnection | None]]) -> None:
        async def begin() -> None:
            if own := await open_table():
                await self._stay(own, own, own.table)

        self._start(begin)

    def join(self, connect: Callable[[], Awaitable[TableConnection]], link: str) -> None:
        async def begin() -> None:
            waiting = Question(_("Join a table"), _("Looking for the table…"), {"menu": _("Cancel")})
            await self._app.push_screen(waiting)
            try:
                connection = await connect()
            except TableError:
                await self._app.pop_screen()
                raise
            await self._stay(connection, None, self._app.session.settings, tidy_link(link))

        self._start(begin)

    def ask_before_leaving(self) -> LeaveQuestion | None:
        warning = self._warning()
        return LeaveQuestion(_("Leave the table?"), warning, _("Stay")) if warning else None

    def close(self) -> None:
        self._app.workers.cancel_group(self._app, _GROUP)
        if self._connection:
            self._connection.close()
            self._app.closing.append(asyncio.create_task(self._connection.left()))

    def _warning(self) -> str:
        """What leaving now would do to the others, if anything."""
        state = self.state
        if not state or state.farewell:
            return ""
        if state.own and state.guests:
            if state.lobby.playing:
                return _("The game stops for everyone. Continue, in the menu, opens this table again.")
            return _("That closes the table for your friends too.")
        seated = any(each.id == state.lobby.you and each.seat is not None for each in state.guests)
        if seated and state.lobby.playing:
            return _("The game is not over. To get your seat back, join with the same link and name.")
        return ""

    def _start(self, begin: Callable[[], Awaitable[None]]) -> None:
        attempt: Callable[[], Awaitable[None]] = partial(self._try, begin)
        self._app.run_worker(attempt, group=_GROUP)

    async def _try(self, begin: Callable[[], Awaitable[None]]) -> None:
        from_the_command_line = len(self._app.screen_stack) == 1
        await self._app.tables_closed()  # the last table may still have the port
        try:
            await begin()
        except TableError as error:
            if self.state:
                self._ended(self.state, error)
            elif from_the_command_line:
                self._app.failure = Failure(describe_for_command(error))
                self._app.exit()
            else:
                self._explain(error)

    async def _stay(
        self, connection: TableConnection, own: HostConnection | None, table: Settings, link: str = ""
    ) -> None:
        self._connection = connection
        lobbies = connection.lobbies()
        self.state = state = LobbyState(await anext(lobbies), own, table, link)
        if not state.lobby.playing:
            self._show_lobby(state)

        async def follow_lobby() -> None:
            async for lobby in lobbies:
                state.hear(lobby)

        async def follow_games() -> None:
            while True:
                game = await connection.next_game()
                self._at_table = True
                self._app.show(FriendsGame(game, self._app.session, state, partial(self._show_lobby, state)))

        await first_of(follow_lobby(), follow_games())

    def _show_lobby(self, state: LobbyState) -> None:
        self._at_table = False
        self._app.show(LobbyScreen(state))

    def _ended(self, state: LobbyState, error: TableError) -> None:
        """Whoever has finished the game may keep its standings and its review."""
        if error.why is Reason.CLOSED and self._at_table and not state.lobby.playing:
            state.farewell = describe_error(error)
            state.hear(state.lobby)
        else:
            self._app.open_menu()
            self._explain(error)

    def _explain(self, error: TableError) -> None:
        self._app.push_screen(Question(_("Play with friends"), describe_error(error), {"close": _("Close")}))
