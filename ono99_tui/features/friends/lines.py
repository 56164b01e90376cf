"""Lets a guest or the host take part in a room with friends, in line mode."""

import asyncio
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from ono99_tui.app.presenter import Presenter
from ono99_tui.characters.portraits import face_of
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.lines import sum_up
from ono99_tui.features.friends import REACTIONS_SWITCH
from ono99_tui.features.friends.connection import (
    LONGEST_CLOCK,
    SHORTEST_CLOCK,
    HostConnection,
    RoomConnection,
    series_at,
)
from ono99_tui.features.friends.lobby import (
    Attendee,
    GuestAction,
    Interrupted,
    JoinRequest,
    Lobby,
    Presence,
    React,
    Reason,
    Rename,
    RoomError,
    Sit,
    TakeOver,
    WantAgain,
)
from ono99_tui.features.friends.turn_signal import TurnSignal
from ono99_tui.features.friends.words import (
    REACTIONS,
    address_advice,
    attendee_name,
    bot_names,
    describe_error,
    describe_interruption,
    fresh_reactions,
    leave_warning,
    lobby_news,
    out_of_reach,
    reaction_line,
    request_words,
    requester_name,
    roles,
)
from ono99_tui.host.link import Link
from ono99_tui.host.waiting import first_of, forever
from ono99_tui.i18n import N_, _, folded, ngettext, translate
from ono99_tui.i18n.typed import name_key
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Commands, GoTo, Quit, no_commands
from ono99_tui.line_mode.reports import CARD_KEYS
from ono99_tui.text.names import bad_name_words, describe_rules, shown_name


class LineGuest:
    """A `LineGuest` takes a guest through the lobby, the games and the waits between them, in line mode."""

    _lobby: Lobby

    def __init__(self, lines: LineMode, connection: RoomConnection) -> None:
        self._lines, self._console, self._connection = lines, lines.console, connection
        self._usual, self._say = self._console.extras, self._console.say
        self._table: Commands = no_commands
        self._console.words += [N_("who"), N_("again"), N_("back"), N_("sit")]
        self._console.verbs += [N_("name"), N_("say")]
        self._asides = self._console.asides

    async def attend(self) -> None:
        """Follow the room's games until the player leaves.

        Raise `RoomError` if the connection ends first.
        """
        self._console.extras, self._console.leave_warning = self._answer, self._leave_warning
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
                self._console.asides, self._console.leave_warning = self._asides, lambda: ""
                self._connection.close()
                await self._connection.left()

    async def _choose_face(self, typed: str) -> None:
        """Run the usual command, and show the new face to the friends at once."""
        await self._asides["face"](typed)
        self._connection.act(Rename("", face_of(self._lines.player)))

    def _greet(self) -> None:
        self._say(*self._who(), *lobby_news(None, self._lobby))
        self._say(_("To react, type say. To change your name, type name and the new one."))
        if not self._lobby.playing:
            self._say(self._waiting())

    def _waiting(self) -> str:
        """Return the sentence that says how the next game will start."""
        return _("Waiting for the host to start. Type who to hear who is here, or quit.")

    def _needs_input(self) -> bool:
        """Return whether the wait ends when piped input does, as only a typed `start` can begin the game."""
        return False

    async def _wait_for_a_game(self) -> Link:
        listen = self._console.listen(no_commands, self._waiting(), to_the_end=self._needs_input())
        return await first_of(self._connection.next_game(), self._tell_news(), listen)

    async def _follow(self, link: Link) -> Record:
        """Play or watch one game to its end, tell the result, and return its record."""
        session, display = self._lines.session, self._lines.sit_down(link)
        turn_signal = TurnSignal(self._console.signal, lambda: session.settings)
        display.after_choosing, self._table = turn_signal.lower, display.answer
        presenter = Presenter(link, display, session, turn_signal.choice)
        presenter.watching = True  # The rest of a game takes no time to print, so there is nothing to skip.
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
                self._console.leave_warning = self._leave_warning
        self._lines.tell_ending(record, await session.history(), presenter.stars)
        return record

    def _off_turn(self, command: str) -> Iterable[str] | None:
        """Answer a command typed out of turn. Trying to play stops the bot that plays for this person."""
        tries_to_play = self._lobby.bot_plays_for_you and command in ("", *CARD_KEYS)
        return self._answer("back") if tries_to_play else self._table(command)

    def _leave_warning(self) -> str:
        """Return the warning about leaving, but only at a terminal.

        A script that types quit expects to end.
        """
        return leave_warning(self._lobby) if sys.stdin.isatty() else ""

    def _way_back(self, link: Link) -> list[str]:
        """Return the lines that tell someone who leaves during a game how to come back to it."""
        return (
            [_("Your seat is kept. To play on, join with the same link and name.")]
            if link.welcome.own_seats and not self._lobby.me.out
            else []
        )

    async def _after(self, record: Record) -> Link:
        """Sum up a finished game, and return the link to the next one once it starts."""
        self._say(*filter(None, [series_at(self._connection, record)]))
        sum_up(self._console, record)
        try:
            return await first_of(
                self._connection.next_game(), self._between_games(record), self._tell_news()
            )
        except RoomError as error:
            if error.why is not Reason.CLOSED:
                raise
            self._say(describe_error(error))
            raise Quit from None

    async def _between_games(self, record: Record) -> NoReturn:
        """Review the last game as often as the player asks, and raise `Quit` when they answer no."""
        while await self._what_next(record) != "no":
            await self._lines.review(record)
        raise Quit

    async def _what_next(self, record: Record) -> str:
        """Ask what to do after a game, and return either "no" or "review"."""
        question = _("Waiting for the host's rematch. Type no to leave.")
        if self._lobby.connected:
            question += f" {_('Type again to ask for one.')}"
        if record.own_seats:
            question += f" {_('Type review to hear what the coach thinks.')}"
        return await self._console.ask(question, "no", "review", also=self._table)

    async def _tell_news(self) -> NoReturn:
        """Print what changes in the lobby, until this is cancelled."""
        async for lobby in self._connection.lobbies():
            before, self._lobby = self._lobby, lobby
            self._say(*self._news(before))
        await forever()  # The link, or the wait for one, raises the reason why the connection has ended.

    def _news(self, before: Lobby) -> list[str]:
        lobby = self._lobby
        news = lobby_news(before, lobby)
        if lobby.bot_plays_for_you and not before.bot_plays_for_you:
            news.append(_("A bot is playing for you. Type back to play on."))
        if lobby.may_sit and not before.may_sit:
            news.append(_("For that, type sit."))
        if self._lines.session.settings.value_of(REACTIONS_SWITCH):
            news += [reaction_line(each, lobby) for each in fresh_reactions(before, lobby)]
        if before.rules != lobby.rules and not lobby.you_are_host:
            news.append(self._rules())
        return news

    def _rules(self) -> str:
        return f"{_('Rules')}: {describe_rules(self._lobby.rules)}."

    def _answer(self, command: str) -> Iterable[str] | None:
        """Run a typed command and return its reply, or `None` if the command is unknown."""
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
                return self._send(Rename(words)) if name_key(words) else [bad_name_words()]
            case "sit", "", "" if not self._lobby.you_are_host:
                return self._send(Sit()) if self._lobby.me.watches else [_("You have a seat already.")]
            case "again", "", "":
                if self._lobby.playing:
                    return [_("A game is being played.")]
                return self._send(WantAgain(), _("The host knows that you want another game."))
            case "back", "", "":
                return self._send(TakeOver(), _("You play for yourself."))
        return self._usual(command)

    def _react(self, typed: str) -> list[str]:
        """Send the reaction with these words or this number, or else return the list of reactions."""

        def bare(words: str) -> str:
            return "".join(filter(str.isalnum, folded(words)))

        listed = []
        for number, (kind, words) in enumerate(REACTIONS.items(), 1):
            if bare(typed) in (str(number), bare(words), bare(translate(words))):
                return [_("One reaction at a time.")] if self._lobby.me.reaction else self._send(React(kind))
            listed.append(f"{number}. {translate(words)}")
        return [
            " ".join(listed),
            _("Type say and one of these, or its number. To mute them: set reactions off."),
        ]

    def _send(self, action: GuestAction, *granted: str) -> list[str]:
        """Send an action and return the lines in `granted`, or return that the host is out of reach."""
        if not self._lobby.connected:
            return [out_of_reach(self._lobby)]
        self._connection.act(action)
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
    """Cancel the current task on SIGTERM or SIGHUP.

    A kill or a closed window then acts as Ctrl+C does, so that the others are told.
    """
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    usual = {
        number: signal.signal(number, lambda *_signal: loop.call_soon_threadsafe(task.cancel))
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # An ignored signal, as under nohup, stays ignored.
    }
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


class LineHost(LineGuest):
    """A `LineHost` is a `LineGuest` with the host's commands added."""

    _connection: HostConnection

    def __init__(self, lines: LineMode, connection: HostConnection, people: int | None = None) -> None:
        super().__init__(lines, connection)
        self._people, self._settings = people, lines.settings_commands
        self._moving: asyncio.Task[None] | None = None
        lines.console.words += [N_("start"), N_("link")]
        lines.console.verbs += [
            N_("address"),
            N_("remove"),
            N_("cover"),
            N_("hints"),
            N_("give"),
            N_("admit"),
            N_("refuse"),
            N_("clock"),
        ]

    def _greet(self) -> None:
        self._settings.next_table = self._connection.table
        self._say(*self._link(), self._commands())
        super()._greet()

    def _waiting(self) -> str:
        if self._people:
            return ngettext(
                "The game starts when {count} person sits, or when you type start.",
                "The game starts when {count} people sit, or when you type start.",
                self._people,
            ).format(count=self._people)
        return _("Type start when everyone is here.")

    def _needs_input(self) -> bool:
        return not (self._people or self._lobby.host.watches)

    def _way_back(self, link: Link) -> list[str]:
        return [_("The game is saved. Run ono99-tui --plain to continue it.")] if link.save() else []

    async def _what_next(self, record: Record) -> str:
        question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
        if not record.own_seats:
            question = _("Rematch? Type yes or no.")
        answer = await self._console.ask(question, "no", "yes", "start", "review", also=self._table)
        if answer in ("yes", "start"):
            self._connection.start()
            await forever()  # The start of the game cancels this wait.
        return answer

    def _news(self, before: Lobby) -> list[str]:
        news, lobby = super()._news(before), self._lobby
        was = {each.id: each.presence for each in before.attendees}
        for each in lobby.attendees:
            name = attendee_name(each, lobby)
            if (
                was.get(each.id) is Presence.HERE
                and each.presence is Presence.AWAY
                and lobby.is_still_in(each)
            ):
                news.append(_("To let a bot play for them, type cover {name}.").format(name=name))
        return [*news, *map(self._question, lobby.for_host.requests_since(before.for_host))]

    def _question(self, request: JoinRequest) -> str:
        """Return a request with the commands that answer it. They name it if there is more than one."""
        lobby = self._lobby
        which = f" {self._number_of(request)}" if len(lobby.for_host.requests) > 1 else ""
        answers = [_("Type admit{which} to let them in as someone new, or refuse{which}.")]
        if owner := lobby.for_host.owner_of(request):
            answers.append(_("Type give{which} to give them the seat of {owner}."))
        elif lobby.for_host.seats:
            answers.append(_("To give them someone's seat, type give{which} and a comma, and whose it is."))
        words = " ".join(answers).format(which=which, owner=owner and attendee_name(owner, lobby))
        return f"{request_words(request)} {words}"

    def _number_of(self, request: JoinRequest) -> str:
        """Return what to type for a request. It never changes, so a late answer reaches nobody else."""
        return f"#{request.id}"

    def _who(self) -> list[str]:
        return [*super()._who(), *map(self._question, self._lobby.for_host.requests)]

    def _commands(self) -> str:
        return _(
            "As the host: start, who, link, address, remove NAME, cover NAME, admit, refuse, "
            "give NAME, clock SECONDS, hints on, hints off, set."
        )

    def _answer(self, command: str) -> Iterable[str] | None:
        match command.partition(" "):
            case "start", "", "":
                self._connection.start()
                return [_("A game is being played.")] if self._lobby.playing else []
            case "link", "", "":
                return self._link()
            case "address", _space, words:
                return self._address(words)
            case "remove", _space, words:
                return self._remove(words)
            case "cover", _space, words:
                return self._cover(words)
            case "give", _space, words:
                return self._give(words)
            case "admit" | "refuse" as verb, _space, words:
                return self._admit_or_refuse(verb, words)
            case "clock", _space, words:
                return self._clock(words)
            case "help" | "commands", "", "":
                return [*(super()._answer(command) or ()), super()._commands()]
            case "hints", _space, words:
                return self._hints(words.casefold())
            case "set", _space, words:
                lines = self._settings.set(words)
                self._set_table(hints=self._lobby.hints)
                return lines
        return super()._answer(command)

    def _link(self) -> list[str]:
        return [
            _("Friends open this link in a browser, or give it to ono99-tui join:"),
            self._connection.link,
            *filter(None, [address_advice(self._connection)]),
        ]

    def _address(self, typed: str) -> list[str]:
        """Put the typed address, or the one with that number, in the link. Otherwise list the addresses."""
        addresses = {str(number): each for number, each in enumerate(self._connection.addresses, 1)}
        if (address := addresses.get(typed, typed)) in addresses.values():
            self._moving = asyncio.create_task(self._move_to(address))
            return []
        listed = [f"{number}. {each}" for number, each in addresses.items()]
        return [*listed, _("To put one in the link, type address and its number.")]

    async def _move_to(self, address: str) -> None:
        try:
            await self._connection.use_address(address)
            self._say(*self._link())
        except RoomError as error:
            self._say(describe_error(error))

    def _find(self, typed: str) -> Attendee | None:
        """Return the attendee who has this name, or this number in `who`, if there is one."""
        attendees = self._lobby.attendees
        named = {name_key(attendee_name(each, self._lobby)): each for each in attendees}
        return named.get(name_key(shown_name(typed))) or {
            str(n): each for n, each in enumerate(attendees, 1)
        }.get(typed.strip())

    def _which_guest(self) -> list[str]:
        return [_("Add a guest's name or number."), *self._who()]

    def _remove(self, typed: str) -> list[str]:
        if not (guest := self._find(typed)) or guest == self._lobby.me:
            return self._which_guest()
        self._connection.remove(guest.id)
        return []

    def _cover(self, typed: str) -> list[str]:
        if not (person := self._find(typed)):
            return self._which_guest()
        if not self._lobby.is_in_the_game(person):
            return [_("A bot can only play for someone who is in a game.")]
        if person.out:
            return [_("{name} is out.").format(name=attendee_name(person, self._lobby))]
        self._connection.cover(person.id)
        return []

    def _find_request(self, typed: str) -> JoinRequest | None:
        """Return the one request that has this name or number. With nothing typed, there must be only one."""
        found = [
            each
            for each in self._lobby.for_host.requests
            if not typed.strip()
            or name_key(shown_name(typed)) in (self._number_of(each), name_key(each.name))
        ]
        return found[0] if len(found) == 1 else None

    def _which_request(self) -> list[str]:
        return [*map(self._question, self._lobby.for_host.requests)] or [_("Nobody is waiting to come in.")]

    def _admit_or_refuse(self, verb: str, typed: str) -> list[str]:
        if not (request := self._find_request(typed)):
            return self._which_request()
        if verb == "admit":
            self._connection.let_in(request.id)
            return []
        self._connection.refuse(request.id)
        return [_("Refused: {name}.").format(name=requester_name(request))]

    def _give(self, typed: str) -> list[str]:
        """Handle `give GUEST, OWNER`. The owner may be left out if a request has their name or secret."""
        lobby, (who, _comma, whose) = self._lobby, typed.partition(",")
        request = self._find_request(who)
        if not (guest := request or self._find(who)):
            return self._which_request() if lobby.for_host.requests else self._which_guest()
        if isinstance(guest, Attendee) and (guest == lobby.me or self._lobby.is_in_the_game(guest)):
            return [_("Only a guest who is not in this game can be given a seat.")]
        seats = {attendee_name(each, lobby): each for each in lobby.for_host.seats if each.id != guest.id}
        claimed = request.owner if request and not whose.strip() else None
        owners = [
            name
            for name, each in seats.items()
            if (each.id == claimed if claimed is not None else name_key(name) == name_key(shown_name(whose)))
        ]
        if len(owners) != 1:
            words = _("Whose seat? After the comma, type one of these: {names}.")
            return [words.format(names=", ".join(seats) or _("none"))]
        self._connection.give_seat(seats[owners[0]].id, guest.id)
        name = guest.name or _("Someone")
        return [_("{name} now has the seat of {owner}.").format(name=name, owner=owners[0])]

    def _clock(self, typed: str) -> list[str]:
        is_number = typed.isdecimal() and len(typed) < 9
        seconds = 0 if typed.casefold() in ("off", _("off")) else int(typed) if is_number else -1
        if seconds and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
            return [
                _("Type clock off, or clock and {least} to {most} seconds.").format(
                    least=SHORTEST_CLOCK, most=LONGEST_CLOCK
                )
            ]
        self._connection.set_clock(seconds)
        return []

    def _hints(self, typed: str) -> list[str]:
        if typed not in ("on", _("on"), "off", _("off")):
            return [_("Type hints on or hints off.")]
        self._set_table(hints=(allowed := typed in ("on", _("on"))))
        return [_("Hints are allowed in the next game.") if allowed else _("No hints in the next game.")]

    def _set_table(self, *, hints: bool) -> None:
        """Send the next game's settings to the room."""
        assert self._settings.next_table
        # The next command may come before the updated lobby does.
        self._lobby = self._lobby._replace(hints=hints)
        self._connection.set_table(self._settings.next_table, hints=hints, watch=self._lobby.host.watches)
