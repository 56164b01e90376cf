"""The screens that begin with the history. It is read in a thread: with no index, that can take a minute."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from typing import cast

from textual.app import App
from textual.worker import WorkType

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front import daily
from ono99_tui.front.club import Club
from ono99_tui.front.lessons import Chapter, Run, start_run
from ono99_tui.front.notices import Notices
from ono99_tui.front.outlook import series_score, suggest
from ono99_tui.storage.ladder import climb_of
from ono99_tui.storage.summary import Summary
from ono99_tui.table.link import Link
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.ui.company import Company
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.daily import DailyDialog
from ono99_tui.ui.screens.ladder import LadderDialog, SummitDialog
from ono99_tui.ui.screens.standings import FriendsStandings, StandingsDialog

GROUP = "history"
Games = list[Summary]


class LookingBack:
    def __init__(
        self,
        app: App[None],
        club: Club,
        preferences: Preferences,
        notices: Notices,
        play: Callable[[Link], None],
        open_menu: Callable[[], None],
    ) -> None:
        self._app, self._club, self._preferences, self._notices = app, club, preferences, notices
        self._play, self._open_menu = play, open_menu
        self._origin = app.screen

    def games(self) -> None:
        from ono99_tui.ui.screens.games import GamesDialog

        async def show(games: Games) -> None:  # the menu is made anew, as its saved game may have gone
            self._app.push_screen(
                GamesDialog(games, self._club, self._notices), lambda _answer: self._open_menu()
            )

        self._with_history(show)

    def statistics(self, name: str) -> None:
        from ono99_tui.ui.screens.statistics import StatisticsDialog

        async def show(games: Games) -> None:
            self._app.push_screen(StatisticsDialog(games, self._club, self._notices, name))

        self._with_history(show)

    def ladder(self, name: str, *, summit: bool = False) -> None:
        async def show(games: Games) -> None:
            climb, tutor = climb_of(name, games), self._preferences.settings.for_person(name).tutor
            self._app.push_screen(SummitDialog(climb) if summit else LadderDialog(name, climb, tutor=tutor))

        self._with_history(show)

    def daily(self, name: str, day: date | None = None) -> None:
        async def show(games: Games) -> None:
            game = daily.take_up(self._club, self._notices, games, name, day or date.today())
            if isinstance(game, Record):
                await self._daily_result(game, games, just_played=False)
            elif game:
                self._play(game)

        self._with_history(show)

    def lesson(self, name: str, chapter: Chapter, practise: Callable[[Run], None]) -> None:
        async def show(games: Games) -> None:
            run = await start_run(name, chapter, self._club, games, self._notices)
            if self._still_there():
                practise(run)

        self._with_history(show)

    def game_over(self, feed: Feed, record: Record, company: Company | None) -> None:
        async def show(games: Games) -> None:
            if company:
                self._app.push_screen(FriendsStandings(feed, record, series_score(record, games), company))
            elif record.kind is Kind.DAILY and record.own_seats:
                await self._daily_result(record, games, just_played=True)
            else:
                suggestion, score = suggest(record, games), series_score(record, games)
                self._app.push_screen(StandingsDialog(feed, record, suggestion, score))

        self._with_history(show)

    async def _daily_result(self, record: Record, games: Games, *, just_played: bool) -> None:
        result = await daily.daily_result(self._club, record, games)
        if self._still_there():
            self._app.push_screen(DailyDialog(result, suggest(record, games), just_played=just_played))

    def _with_history(self, show: Callable[[Games], Awaitable[None]]) -> None:
        async def read() -> None:
            reading = asyncio.ensure_future(in_thread(self._club.finished))
            if not (await asyncio.wait([reading], timeout=1))[0]:
                self._notices.say(_("Reading your games. That is slow only the first time."))
            games = list(self._notices.readable(await reading))
            if self._still_there():
                await show(games)

        self._app.run_worker(cast("WorkType[None]", read), group=GROUP, exclusive=True)

    def _still_there(self) -> bool:
        """Whether the player has not left meanwhile."""
        return self._origin in self._app.screen_stack
