"""A table with friends, in lines: the wait, the games, and who comes and goes meanwhile."""

import asyncio
import signal
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.lines.review import sum_up
from ono99_tui.features.friends.connection import TableConnection
from ono99_tui.features.friends.lobby import Lobby, Reason, TableError
from ono99_tui.features.friends.words import (
    attendee_name,
    bot_names,
    comings_and_goings,
    describe_error,
    roles,
)
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.frontend.series import series_score
from ono99_tui.plain.console import Commands, GoTo, Quit, no_commands
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.table.link import Link
from ono99_tui.table.threads import first_of
from ono99_tui.text import N_, _
from ono99_tui.text.tables import describe_rules


class LineGuest:
    _lobby: Lobby

    def __init__(self, lines: LineMode, connection: TableConnection) -> None:
        self._lines, self._console, self._connection = lines, lines.console, connection
        console = lines.console
        console.words.append(N_("who"))
        self._usual, self._say = console.extras, console.say
        self._table: Commands = no_commands

    async def attend(self) -> None:
        """Until the player leaves. It raises `TableError` if the table goes first."""
        self._console.extras, self._console.safe_to_quit = self._answer, lambda: True
        with _cancelled_by_sigterm():
            try:
                self._lobby = await anext(aiter(self._connection.lobbies()))
                self._greet()
                link = await self._first_game()
                while True:
                    record = await self._follow(link)
                    link = await first_of(self._connection.next_game(), self._after(record))
            finally:
                self._console.extras, self._lines.settings_commands.next_table = self._usual, None
                self._connection.close()
                await self._connection.left()

    def _greet(self) -> None:
        self._say(*self._who())
        if not self._lobby.playing:
            self._say(self._waiting())

    def _waiting(self) -> str:
        return _("Waiting for the host to start. Type who to hear who is here, or quit.")

    def _needs_input(self) -> bool:
        """Whether no game can start once the input has ended."""
        return False

    async def _first_game(self) -> Link:
        listen = self._console.listen(no_commands, self._waiting(), to_the_end=self._needs_input())
        return await first_of(self._connection.next_game(), self._tell_news(), listen)

    async def _follow(self, link: Link) -> Record:
        display = self._lines.sit_down(link)
        presenter = Presenter(link, display, self._lines.session)
        presenter.watching = True  # the offer to skip would keep the others waiting
        self._table = display.answer
        listen = self._console.listen(display.answer, _("It is not your turn. Type help for the commands."))
        with closing(link):
            try:
                return await first_of(presenter.follow_game(), self._tell_news(), listen)
            except (Quit, GoTo, asyncio.CancelledError):
                self._say(*self._way_back(link))
                raise

    def _way_back(self, link: Link) -> list[str]:
        return (
            [_("Your seat is kept. To play on, join with the same link and name.")]
            if link.welcome.own_seats
            else []
        )

    async def _after(self, record: Record) -> NoReturn:
        """Until the next game cuts it short."""
        games = await self._lines.session.history()
        if record.own_seats and (score := series_score(record, games)):
            self._say(score)
        sum_up(self._console, record)
        while True:
            try:
                answer = await first_of(self._what_next(record), self._tell_news())
            except TableError as error:
                if error.why is not Reason.CLOSED:
                    raise
                self._say(describe_error(error))
                raise Quit from None
            if answer == "no":
                raise Quit
            if answer == "review":
                await self._lines.review(record)

    async def _what_next(self, record: Record) -> str:
        question = _("Waiting for the host's rematch. Type no to leave.")
        if record.own_seats:
            question += f" {_('Type review to hear what the coach thinks.')}"
        return await self._console.ask(question, "no", "review", also=self._table)

    async def _tell_news(self) -> NoReturn:
        async for lobby in self._connection.lobbies():
            before, self._lobby = self._lobby, lobby
            self._say(*self._news(before))
        raise TableError(Reason.CLOSED)

    def _news(self, before: Lobby) -> list[str]:
        news = comings_and_goings(before, self._lobby)
        if before.rules != self._lobby.rules and self._lobby.you != self._lobby.attendees[0].id:
            news.append(self._rules())
        return news

    def _rules(self) -> str:
        return f"{_('Rules')}: {describe_rules(self._lobby.rules)}."

    def _answer(self, command: str) -> Iterable[str] | None:
        if command == "who":
            return self._who()
        if command in ("help", "commands"):
            return [*(self._usual(command) or ()), self._commands()]
        return self._usual(command)

    def _commands(self) -> str:
        return _("Type who to hear who is here.")

    def _who(self) -> list[str]:
        lobby = self._lobby
        lines = [
            f"{number}. {', '.join([attendee_name(each, lobby), *roles(each, lobby)])}."
            for number, each in enumerate(lobby.attendees, 1)
        ]
        if not lobby.playing:
            if lobby.bots:
                lines.append(_("Bots: {names}.").format(names=", ".join(bot_names(lobby))))
            lines.append(self._rules())
        return [_("Who is here:"), *lines]


@contextmanager
def _cancelled_by_sigterm() -> Iterator[None]:
    """As by Ctrl+C, so that the others are told."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    usual = signal.signal(signal.SIGTERM, lambda *_signal: loop.call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
