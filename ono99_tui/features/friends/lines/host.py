"""The host's side of a table with friends, in lines: a guest's, with the commands that run the table."""

import asyncio
from collections.abc import Iterable

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import HostConnection
from ono99_tui.features.friends.lines.guest import LineGuest
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence, TableError
from ono99_tui.features.friends.words import attendee_name, describe_error
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import identity
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _, ngettext


class LineHost(LineGuest):
    _connection: HostConnection

    def __init__(self, lines: LineMode, connection: HostConnection, people: int | None = None) -> None:
        super().__init__(lines, connection)
        self._people, self._settings = people, lines.settings_commands
        self._moving: asyncio.Task[None] | None = None
        lines.console.words += [N_("start"), N_("link")]
        lines.console.verbs += [N_("address"), N_("remove"), N_("cover"), N_("hints")]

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
            await asyncio.Future()  # the game takes over from here
        return answer

    def _news(self, before: Lobby) -> list[str]:
        was_here = {each.id for each in before.attendees if each.presence is Presence.HERE}
        offer = _("To let a bot play for them, type cover {name}.")
        return super()._news(before) + [
            offer.format(name=attendee_name(each, self._lobby))
            for each in self._lobby.attendees
            if each.id in was_here and each.presence is Presence.AWAY and self._is_in_the_game(each)
        ]

    def _commands(self) -> str:
        return _("As the host: start, who, link, address, remove NAME, cover NAME, hints on, hints off, set.")

    def _answer(self, command: str) -> Iterable[str] | None:
        match command.partition(" "):
            case "start", "", "":
                self._connection.start()
                return [_("A game is being played.")] if self._lobby.playing else []
            case "link", "", "":
                return self._link()
            case "address", _space, words:
                return self._address(words)
            case "remove" | "cover" as verb, _space, words:
                return self._deal_with(verb, words)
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

    def _deal_with(self, verb: str, typed: str) -> list[str]:
        guests = self._lobby.attendees[1:]
        named = {identity(attendee_name(each, self._lobby)): each for each in guests}
        numbered = {str(number): each for number, each in enumerate(guests, 2)}
        if not (guest := named.get(identity(typed)) or numbered.get(typed)):
            return [_("Add a guest's name or number."), *self._who()]
        if verb == "remove":
            self._connection.remove(guest.id)
        elif guest.presence is Presence.HERE or not self._is_in_the_game(guest):
            return [_("A bot can only play for someone who is away from a game.")]
        else:
            self._connection.cover(guest.id)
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
