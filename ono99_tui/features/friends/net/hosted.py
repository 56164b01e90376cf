"""The host's `HostConnection`: a room, its door, and the file from which both can be opened again."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from ono99_tui.engine.record import Record
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import Lobby, Reason, TableError
from ono99_tui.features.friends.net import addresses
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.room import Room
from ono99_tui.features.friends.net.server import TableServer
from ono99_tui.features.friends.net.table_files import (
    SavedRoom,
    forget_room,
    forget_unused_rooms,
    load_room,
    save_room,
)
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage import saves
from ono99_tui.storage.problems import CannotOpen, Unreadable
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import Summary
from ono99_tui.table.games import Games
from ono99_tui.table.link import Link
from ono99_tui.table.local_games import saving_host

_EVERYWHERE = ("0.0.0.0", "::")


class HostedTable:
    def __init__(self, room: Room, options: HostOptions, code: str) -> None:
        self._room, self._options, self._code = room, options, code
        self._server = TableServer(room, code, options.public_url)
        self._session = MemberSession.begin(room, room.members.own)
        self._address, self._port = "", 0
        self._kept: Record | None = None
        self.addresses: Sequence[str] = _offered(options)
        room.on_seating, room.on_game_over = self._keep, forget_room
        forget_unused_rooms()

    @classmethod
    async def open(cls, games: Games, table: Settings, options: HostOptions) -> Self:
        self = cls(Room(table, games, watch=options.watch), options, addresses.new_code())
        await self._listen(self.addresses[0])
        self._room.start_at = options.people
        self._room.start_if_enough()
        return self

    @classmethod
    async def reopen(cls, games: Games, game: Summary, table: Settings) -> Self | CannotOpen:
        path = saves.folder() / game.file
        try:
            record, file = saves.resume(path)
        except Unreadable as why:
            return why.at(path)
        try:
            return await cls._reopen(games, record, file, table)
        except BaseException:
            file.close()
            raise

    @classmethod
    async def _reopen(cls, games: Games, record: Record, file: SaveFile, table: Settings) -> Self:
        """At the same link. Without the room's file there is a new link, and bots take the guests' seats."""
        rules, kept = record.rules, load_room(record)
        table = replace(
            table,
            seats=tuple(seat.bot or PERSON for seat in record.seats),
            rules=rules.name,
            tokens=rules.tokens if rules.can_bust else table.tokens,
            stop_at_zero=rules.stops_at_zero,
            pass_double=rules.has_pass_double,
        )
        room = Room(table, games, watch=False)
        if kept is None:
            self = cls(room, HostOptions(), addresses.new_code())
        else:
            options = HostOptions(listen=kept.address, port=kept.port, public_url=kept.public_url or None)
            self, room.hints = cls(room, options, kept.code), kept.hints
        try:
            await self._listen(self.addresses[0])
        except TableError as error:
            if error.why is not Reason.CANNOT_LISTEN:
                raise
            self._options = self._options._replace(listen=None)  # the machine has another address now
            self.addresses = _offered(self._options)
            await self._listen(self.addresses[0])
        game, seals = (kept.game, kept.seals) if kept else ("", [""] * len(record.seats))
        room.reopen(saving_host(record, games.trusted_bots, file), game, seals)
        return self

    @property
    def link(self) -> str:
        return addresses.link_for(self._address, self._port, self._code, self._options.public_url)

    @property
    def table(self) -> Settings:
        return self._room.table

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._session.lobbies()

    async def next_game(self) -> Link:
        return await self._session.next_game()

    async def use_address(self, address: str) -> None:
        await self._open_port(address, self._port)
        if self._kept and self._room.playing:
            self._keep(self._kept)

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        room = self._room
        room.table, room.hints, room.members.own.watches = table, hints, watch
        room.changes.notify()

    def start(self) -> None:
        self._room.start()

    def remove(self, attendee: int) -> None:
        self._room.remove(attendee)

    def cover(self, attendee: int) -> None:
        self._room.cover(attendee)

    def close(self) -> None:
        self._server.close()
        self._room.close()

    async def left(self) -> None:
        await self._server.closed()

    async def _listen(self, address: str) -> None:
        """With no port asked for, a second table on one machine takes the next."""
        usual = range(addresses.USUAL_PORT, addresses.USUAL_PORT + 10)
        *first_tries, last = usual if self._options.port is None else [self._options.port]
        for port in first_tries:
            with suppress(TableError):
                return await self._open_port(address, port)
        return await self._open_port(address, last)

    async def _open_port(self, address: str, port: int) -> None:
        self._port = await self._server.listen(self._bound_to(address), port)
        self._address = address

    def _bound_to(self, address: str) -> str:
        return self._options.listen or address

    def _keep(self, record: Record) -> None:
        room, self._kept = self._room, record
        by_seat = {member.seat: member.secret_hash for member in room.members}
        seals = [by_seat.get(seat, "") for seat in range(len(record.seats))]
        address, url = self._bound_to(self._address), self._options.public_url or ""
        save_room(record, SavedRoom(self._code, address, self._port, url, room.game_hints, room.game, seals))


def _offered(options: HostOptions) -> list[str]:
    """A tunnel or a proxy reaches the table on loopback."""
    if options.listen and options.listen not in _EVERYWHERE:
        return [options.listen]
    return [addresses.LOOPBACK] if options.public_url else addresses.own_addresses()
