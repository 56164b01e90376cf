"""A table with friends, in lines: the wait, the games, and who comes and goes meanwhile."""

import asyncio
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.lines.review import sum_up
from ono99_tui.features.friends.announcements import fresh_reactions, spoken
from ono99_tui.features.friends.connection import TableConnection, series_at
from ono99_tui.features.friends.lobby import (
    Interrupted,
    Lobby,
    React,
    Reason,
    Rename,
    Sit,
    TableError,
    TakeOver,
    WantAgain,
    Wish,
)
from ono99_tui.features.friends.turn_signal import TurnSignal
from ono99_tui.features.friends.words import (
    REACTIONS,
    attendee_name,
    bad_name_words,
    bot_names,
    describe_error,
    describe_interruption,
    leave_warning,
    out_of_reach,
    roles,
)
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.plain.console import Commands, GoTo, Quit, no_commands
from ono99_tui.plain.display import LineDisplay
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.names import name_key
from ono99_tui.table.faces import face_of
from ono99_tui.table.link import Link
from ono99_tui.table.threads import first_of, forever
from ono99_tui.text import N_, _, translate
from ono99_tui.text.folding import folded
from ono99_tui.text.tables import describe_rules


class LineGuest:
    _lobby: Lobby

    def __init__(self, lines: LineMode, connection: TableConnection) -> None:
        self._lines, self._console, self._connection = lines, lines.console, connection
        self._usual, self._say = self._console.extras, self._console.say
        self._table: Commands = no_commands
        self._console.words += [N_("who"), N_("again"), N_("back"), N_("sit")]
        self._console.verbs += [N_("name"), N_("say")]
        self._asides = self._console.asides

    async def attend(self) -> None:
        """Until the player leaves. It raises `TableError` if the table goes first."""
        self._console.extras, self._console.leave_warning = self._answer, lambda: ""
        self._console.asides = {**self._asides, "face": self._choose_face}
        with _cancelled_by_signals():
            try:
                if lobby := await anext(self._connection.lobbies(), None):
                    self._lobby = lobby
                    self._greet()
                link = await self._wait_for_a_game()
                while True:
                    try:
                        link = await self._after(await self._follow(link))
                    except Interrupted as interruption:
                        self._say(describe_interruption(interruption))
                        link = await self._wait_for_a_game()
            finally:
                self._console.extras, self._lines.settings_commands.next_table = self._usual, None
                self._console.asides = self._asides
                self._connection.close()
                await self._connection.left()

    async def _choose_face(self, typed: str) -> None:
        """Run the usual command, and show the new face to the friends at once."""
        await self._asides["face"](typed)
        self._connection.wish(Rename("", face_of(self._lines.player)))

    def _greet(self) -> None:
        self._say(*self._who(), *spoken(None, self._lobby))
        self._say(_("To react, type say. To change your name, type name and the new one."))
        if not self._lobby.playing:
            self._say(self._waiting())

    def _waiting(self) -> str:
        return _("Waiting for the host to start. Type who to hear who is here, or quit.")

    def _needs_input(self) -> bool:
        """Whether no game can start once the input has ended."""
        return False

    async def _wait_for_a_game(self) -> Link:
        listen = self._console.listen(no_commands, self._waiting(), to_the_end=self._needs_input())
        return await first_of(self._connection.next_game(), self._tell_news(), listen)

    async def _follow(self, link: Link) -> Record:
        session, display = self._lines.session, self._lines.sit_down(link)
        turn_signal = TurnSignal(self._console.signal, lambda: session.settings)
        display.after_choosing, self._table = turn_signal.lower, display.answer
        presenter = Presenter(link, display, session, turn_signal.choice)
        presenter.watching = True  # the rest of a game takes no time to print, so there is nothing to skip
        unsaved = self._console.leave_warning
        self._console.leave_warning = lambda: unsaved() or self._leave_warning()
        listen = self._console.listen(self._off_turn, _("It is not your turn. Type help for the commands."))
        with closing(link):
            try:
                record = await first_of(presenter.follow_game(), self._tell_news(), listen)
            except (Quit, GoTo, asyncio.CancelledError):
                self._say(*self._way_back(link))
                raise
            finally:
                self._console.leave_warning = lambda: ""
        self._lines.tell_ending(record, await session.history(), presenter.stars)
        return record

    def _off_turn(self, command: str) -> Iterable[str] | None:
        tries_to_play = self._lobby.bot_plays_for_you and command in ("", *LineDisplay.card_keys)
        return self._answer("back") if tries_to_play else self._table(command)

    def _leave_warning(self) -> str:
        """Only a person is asked: a script that types quit expects to end."""
        return leave_warning(self._lobby) if sys.stdin.isatty() else ""

    def _way_back(self, link: Link) -> list[str]:
        return (
            [_("Your seat is kept. To play on, join with the same link and name.")]
            if link.welcome.own_seats
            else []
        )

    async def _after(self, record: Record) -> Link:
        self._say(*filter(None, [series_at(self._connection, record)]))
        sum_up(self._console, record)
        try:
            return await first_of(
                self._connection.next_game(), self._between_games(record), self._tell_news()
            )
        except TableError as error:
            if error.why is not Reason.CLOSED:
                raise
            self._say(describe_error(error))
            raise Quit from None

    async def _between_games(self, record: Record) -> NoReturn:
        while await self._what_next(record) != "no":
            await self._lines.review(record)
        raise Quit

    async def _what_next(self, record: Record) -> str:
        """Either no or review."""
        question = _("Waiting for the host's rematch. Type no to leave.")
        if self._lobby.connected:
            question += f" {_('Type again to ask for one.')}"
        if record.own_seats:
            question += f" {_('Type review to hear what the coach thinks.')}"
        return await self._console.ask(question, "no", "review", also=self._table)

    async def _tell_news(self) -> NoReturn:
        async for lobby in self._connection.lobbies():
            before, self._lobby = self._lobby, lobby
            self._say(*self._news(before))
        await forever()  # the link, or the wait for one, says why the connection has ended

    def _news(self, before: Lobby) -> list[str]:
        lobby = self._lobby
        news = spoken(before, lobby)
        if lobby.bot_plays_for_you and not before.bot_plays_for_you:
            news.append(_("A bot is playing for you. Type back to play on."))
        if lobby.may_sit and not before.may_sit:
            news.append(_("For that, type sit."))
        if self._lines.session.settings.reactions:
            news += [
                f'{attendee_name(each, lobby)}: "{words}"' for each, words in fresh_reactions(before, lobby)
            ]
        if before.rules != lobby.rules and lobby.you != lobby.attendees[0].id:
            news.append(self._rules())
        return news

    def _rules(self) -> str:
        return f"{_('Rules')}: {describe_rules(self._lobby.rules)}."

    def _answer(self, command: str) -> Iterable[str] | None:
        match command.partition(" "):
            case "who", "", "":
                return self._who()
            case "help" | "commands", "", "":
                return [*(self._usual(command) or ()), self._commands()]
            case "say", _space, words:
                return self._react(words)
            case "name", _space, words:
                if not words.strip():
                    return [_("Type name, and then your name.")]
                return self._wish(Rename(words)) if name_key(words) else [bad_name_words()]
            case "sit", "", "" if self._lobby.me != self._lobby.attendees[0]:
                return self._wish(Sit()) if self._lobby.me.watches else [_("You have a seat already.")]
            case "again", "", "":
                if self._lobby.playing:
                    return [_("A game is being played.")]
                return self._wish(WantAgain(), _("The host knows that you want another game."))
            case "back", "", "":
                return self._wish(TakeOver(), _("You play for yourself."))
        return self._usual(command)

    def _react(self, typed: str) -> list[str]:
        def bare(words: str) -> str:
            return "".join(filter(str.isalnum, folded(words)))

        listed = []
        for number, (kind, words) in enumerate(REACTIONS.items(), 1):
            if bare(typed) in (str(number), bare(words), bare(translate(words))):
                return [_("One reaction at a time.")] if self._lobby.me.reaction else self._wish(React(kind))
            listed.append(f"{number}. {translate(words)}")
        return [
            " ".join(listed),
            _("Type say and one of these, or its number. To mute them: set reactions off."),
        ]

    def _wish(self, wish: Wish, *granted: str) -> list[str]:
        if not self._lobby.connected:
            return [out_of_reach(self._lobby)]
        self._connection.wish(wish)
        return [*granted]

    def _commands(self) -> str:
        return _(
            "With friends: who, say, name NAME, face, sit to stop watching, again for another game, "
            "back to take over from a bot."
        )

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
def _cancelled_by_signals() -> Iterator[None]:
    """A kill or a closed window then acts as Ctrl+C does, so that the others are told."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    usual = {
        number: signal.signal(number, lambda *_signal: loop.call_soon_threadsafe(task.cancel))
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
