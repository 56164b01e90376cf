"""The host's side of a table with friends, in lines: a guest's, with the commands that run the table."""

import asyncio
from collections.abc import Iterable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import LONGEST_CLOCK, SHORTEST_CLOCK, HostConnection
from ono99_tui.features.friends.lines.guest import LineGuest
from ono99_tui.features.friends.lobby import Attendee, JoinRequest, Lobby, Presence, TableError
from ono99_tui.features.friends.words import address_advice, attendee_name, describe_error, request_words
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.names import name_key
from ono99_tui.table.link import Link
from ono99_tui.table.threads import forever
from ono99_tui.text import N_, _, ngettext
from ono99_tui.text.names import shown_name


class LineHost(LineGuest):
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
        return not (self._people or self._lobby.attendees[0].watches)

    def _way_back(self, link: Link) -> list[str]:
        return [_("The game is saved. Run ono99-tui --plain to continue it.")] if link.save() else []

    async def _what_next(self, record: Record) -> str:
        question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
        if not record.own_seats:
            question = _("Rematch? Type yes or no.")
        answer = await self._console.ask(question, "no", "yes", "start", "review", also=self._table)
        if answer in ("yes", "start"):
            self._connection.start()
            await forever()  # the game takes over from here
        return answer

    def _news(self, before: Lobby) -> list[str]:
        news, lobby = super()._news(before), self._lobby
        was = {each.id: each.presence for each in before.attendees}
        for each in lobby.attendees:
            name = attendee_name(each, lobby)
            if (
                was.get(each.id) is Presence.HERE
                and each.presence is Presence.AWAY
                and self._is_in_the_game(each)
                and not each.out
            ):
                news.append(_("To let a bot play for them, type cover {name}.").format(name=name))
        asked = {each.id for each in before.for_host.requests}
        return news + [self._question(each) for each in lobby.for_host.requests if each.id not in asked]

    def _question(self, request: JoinRequest) -> str:
        """Return a request with the commands that answer it. They name it if there is more than one."""
        lobby = self._lobby
        which = f" {self._number_of(request)}" if len(lobby.for_host.requests) > 1 else ""
        answers = [_("Type admit{which} to let them in as someone new, or refuse{which}.")]
        if owner := next((each for each in lobby.for_host.seats if each.id == request.owner), None):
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
        except TableError as error:
            self._say(describe_error(error))

    def _find(self, typed: str) -> Attendee | None:
        """By name, or by their number in `who`."""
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
        if not self._is_in_the_game(person):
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
        return [_("Refused: {name}.").format(name=request.name or _("Someone"))]

    def _give(self, typed: str) -> list[str]:
        """Handle `give GUEST, OWNER`. The owner may be left out if a request has their name or secret."""
        lobby, (who, _comma, whose) = self._lobby, typed.partition(",")
        request = self._find_request(who)
        if not (guest := request or self._find(who)):
            return self._which_request() if lobby.for_host.requests else self._which_guest()
        if isinstance(guest, Attendee) and (guest == lobby.me or self._is_in_the_game(guest)):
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

    def _is_in_the_game(self, guest: Attendee) -> bool:
        return self._lobby.playing and guest.seat is not None

    def _hints(self, typed: str) -> list[str]:
        if typed not in ("on", _("on"), "off", _("off")):
            return [_("Type hints on or hints off.")]
        self._set_table(hints=(allowed := typed in ("on", _("on"))))
        return [_("Hints are allowed in the next game.") if allowed else _("No hints in the next game.")]

    def _set_table(self, *, hints: bool) -> None:
        assert self._settings.next_table
        self._lobby = self._lobby._replace(hints=hints)  # the next command may come before the news does
        self._connection.set_table(
            self._settings.next_table, hints=hints, watch=self._lobby.attendees[0].watches
        )
