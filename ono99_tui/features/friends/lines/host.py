"""The host's side of a table with friends, in lines: a guest's, with the commands that run the table."""

import asyncio
from collections.abc import Iterable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import LONGEST_CLOCK, SHORTEST_CLOCK, HostConnection
from ono99_tui.features.friends.lines.guest import LineGuest
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence, TableError
from ono99_tui.features.friends.words import attendee_name, describe_error
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.names import name_key
from ono99_tui.table.link import Link
from ono99_tui.table.threads import forever
from ono99_tui.text import N_, _, ngettext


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
            name, owners = attendee_name(each, lobby), lobby.seats_to_give(each)
            if (
                was.get(each.id) is Presence.HERE
                and each.presence is Presence.AWAY
                and self._is_in_the_game(each)
            ):
                news.append(_("To let a bot play for them, type cover {name}.").format(name=name))
            elif each.id not in was and owners:
                offer = _("Is that {owner} on another device? Then type give {name}.")
                news.append(offer.format(owner=attendee_name(owners[0], lobby), name=name))
        return news

    def _commands(self) -> str:
        return _(
            "As the host: start, who, link, address, remove NAME, cover NAME, give NAME, "
            "clock SECONDS, hints on, hints off, set."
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
        return named.get(name_key(typed)) or {str(n): each for n, each in enumerate(attendees, 1)}.get(
            typed.strip()
        )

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
        self._connection.cover(person.id)
        return []

    def _give(self, typed: str) -> list[str]:
        """`give NEWCOMER`, or with a choice of seats `give NEWCOMER, OWNER`."""
        who, _comma, whose = typed.partition(",")
        if not (newcomer := self._find(who)):
            return self._which_guest()
        owners = [
            each for each in self._lobby.seats_to_give(newcomer) if not whose or each == self._find(whose)
        ]
        if not owners:
            return [_("Only a guest who is watching can be given a seat, and only of someone who is away.")]
        self._connection.give_seat(owners[0].id, newcomer.id)
        details = {
            "name": attendee_name(newcomer, self._lobby),
            "owner": attendee_name(owners[0], self._lobby),
        }
        return [_("{name} now has the seat of {owner}.").format(**details)]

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
