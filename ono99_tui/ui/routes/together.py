"""Playing with friends: from the lobby to the table and back, until the player leaves or is shut out."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from ono99_tui.front.gathering import Gathering, Hosting, OwnGathering
from ono99_tui.storage.settings import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.table.lobby import ShutOut, Why
from ono99_tui.table.threads import first_of
from ono99_tui.text import _
from ono99_tui.text.lobby import tidy_link, why_shut_out
from ono99_tui.ui import requests
from ono99_tui.ui.company import Company
from ono99_tui.ui.screens.dialog import Question
from ono99_tui.ui.screens.friends_game import FriendsGame
from ono99_tui.ui.screens.lobby import LobbyScreen
from ono99_tui.ui.stage import Stage

_GROUP = "together"


class Together:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.company: Company | None = None
        self._gathering: Gathering | None = None
        self._farewells: list[asyncio.Task[None]] = []
        self._at_table = False

    def host(self, table: Settings, asked: Hosting) -> None:
        async def begin() -> None:
            own = await self._stage.club.host(table, asked)
            await self._stay(own, own, table)

        self._start(begin)

    def host_again(self, game: Summary) -> None:
        async def begin() -> None:
            reopened = await self._stage.club.host_again(game, self._stage.preferences.settings)
            if own := self._stage.notices.opened(reopened):
                await self._stay(own, own, own.table)

        self._start(begin)

    def join(self, link: str, name: str, *, watch: bool) -> None:
        async def begin() -> None:
            knocking = Question(_("Join a table"), _("Looking for the table…"), {"menu": _("Cancel")})
            await self._stage.push_screen(knocking)
            try:
                visit = await self._stage.club.join(link, name, watch=watch)
            except ShutOut:
                await self._stage.pop_screen()
                raise
            await self._stay(visit, None, self._stage.preferences.settings, tidy_link(link))

        self._start(begin)

    def answer(self, request: requests.Request) -> bool:
        """Whether it was a request that means something else among friends."""
        match request, self.company:
            case requests.Rematch(), Company(own=own) if own:
                own.start()
            case requests.Open("lobby"), Company() as company:
                self._show_lobby(company)
            case _:
                return False
        return True

    def warning(self) -> str:
        """What leaving now would do to the others, if anything."""
        company = self.company
        if not company or company.farewell:
            return ""
        if company.own and company.guests:
            if company.lobby.playing:
                return _("The game stops for everyone. Continue, in the menu, opens this table again.")
            return _("That closes the table for your friends too.")
        seated = any(each.id == company.lobby.you and each.seat is not None for each in company.guests)
        if seated and company.lobby.playing:
            return _("The game is not over. To get your seat back, join with the same link and name.")
        return ""

    def leave(self) -> None:
        self._stage.workers.cancel_group(self._stage, _GROUP)
        if self._gathering:
            self._gathering.close()
            self._farewells.append(asyncio.create_task(self._gathering.left()))
        self._gathering = self.company = None

    async def left(self) -> None:
        if self._farewells:
            await asyncio.wait(self._farewells)
            self._farewells.clear()

    def _start(self, begin: Callable[[], Awaitable[None]]) -> None:
        self.leave()
        attempt: Callable[[], Awaitable[None]] = partial(self._try, begin)
        self._stage.run_worker(attempt, group=_GROUP)

    async def _try(self, begin: Callable[[], Awaitable[None]]) -> None:
        at_the_start = len(self._stage.screen_stack) == 1
        await self.left()  # the last table may still have the port
        try:
            await begin()
        except ShutOut as error:
            if self.company:
                self._shut_out(self.company, error)
            elif at_the_start:
                self._stage.shut_out = error
                self._stage.exit()
            else:
                self._explain(error)

    async def _stay(
        self, gathering: Gathering, own: OwnGathering | None, table: Settings, link: str = ""
    ) -> None:
        self._gathering = gathering
        lobbies = gathering.lobbies()
        self.company = company = Company(await anext(lobbies), own, table, link)
        if not company.lobby.playing:
            self._show_lobby(company)

        async def follow_lobby() -> None:
            async for lobby in lobbies:
                company.hear(lobby)

        async def follow_games() -> None:
            while True:
                game = await gathering.next_game()
                self._at_table = True
                self._stage.show(FriendsGame(game, self._stage.preferences, self._stage.notices, company))

        await first_of(follow_lobby(), follow_games())

    def _show_lobby(self, company: Company) -> None:
        self._at_table = False
        self._stage.show(LobbyScreen(company))

    def _shut_out(self, company: Company, error: ShutOut) -> None:
        """Whoever has finished the game may keep its standings and its review."""
        if error.why is Why.CLOSED and self._at_table and not company.lobby.playing:
            company.farewell = why_shut_out(error)
            company.hear(company.lobby)
        else:
            self._stage.open_menu()
            self._explain(error)

    def _explain(self, error: ShutOut) -> None:
        self._stage.push_screen(Question(_("Play with friends"), why_shut_out(error), {"close": _("Close")}))
