"""The host's `OwnGathering`: a room, its door, and the file from which both can be opened again."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from ono99_tui.engine.record import Record
from ono99_tui.engine.seats import PERSON
from ono99_tui.front.gathering import Hosting
from ono99_tui.net import addresses
from ono99_tui.net.attendance import Attendance
from ono99_tui.net.room import Room
from ono99_tui.net.server import Door
from ono99_tui.storage.rooms import KeptRoom, forget_room, keep_room, kept_room
from ono99_tui.storage.settings import Settings
from ono99_tui.table.host import Host
from ono99_tui.table.link import Link
from ono99_tui.table.lobby import Lobby, ShutOut, Why

_EVERYWHERE = ("0.0.0.0", "::")


class HostedTable:
    def __init__(self, room: Room, asked: Hosting, code: str) -> None:
        self._room, self._asked, self._code = room, asked, code
        self._door = Door(room, code, asked.public_url)
        self._attendance = Attendance.begin(room, room.members.own)
        self._address, self._port = "", 0
        self._kept: Record | None = None
        self.addresses: Sequence[str] = _offered(asked)
        room.on_seating = self._keep

    @classmethod
    async def open(cls, table: Settings, asked: Hosting, open_host: Callable[[Record], Host]) -> Self:
        self = cls(Room(table, open_host, watch=asked.watch), asked, addresses.new_code())
        await self._listen(self.addresses[0])
        self._room.start_at = asked.people
        self._room.start_if_enough()
        return self

    @classmethod
    async def reopen(
        cls, record: Record, host: Callable[[], Host], table: Settings, open_host: Callable[[Record], Host]
    ) -> Self:
        """At the same link. If its file has gone, there is a new link, and bots take the guests' seats."""
        rules, kept = record.rules, kept_room(record)
        table = replace(
            table,
            seats=tuple(seat.bot or PERSON for seat in record.seats),
            rules=rules.name,
            tokens=rules.tokens if rules.can_bust else table.tokens,
            stop_at_zero=rules.stops_at_zero,
            pass_double=rules.has_pass_double,
        )
        room = Room(table, open_host, watch=False)
        if kept is None:
            self = cls(room, Hosting(), addresses.new_code())
        else:
            asked = Hosting(listen=kept.address, port=kept.port, public_url=kept.public_url or None)
            self, room.hints = cls(room, asked, kept.code), kept.hints
        try:
            await self._listen(self.addresses[0])
        except ShutOut as error:
            if error.why is not Why.CANNOT_LISTEN:
                raise
            self._asked = self._asked._replace(listen=None)  # the machine has another address now
            self.addresses = _offered(self._asked)
            await self._listen(self.addresses[0])
        game, seals = (kept.game, kept.seals) if kept else ("", [""] * len(record.seats))
        room.reopen(host(), game, seals)
        return self

    @property
    def link(self) -> str:
        return addresses.link_for(self._address, self._port, self._code, self._asked.public_url)

    @property
    def table(self) -> Settings:
        return self._room.table

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._attendance.lobbies()

    async def next_game(self) -> Link:
        return await self._attendance.next_game()

    async def use_address(self, address: str) -> None:
        await self._open_door(address, self._port)
        if self._kept:
            self._keep(self._kept)

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        room = self._room
        room.table, room.hints, room.members.own.watches = table, hints, watch
        room.news.tell()

    def start(self) -> None:
        self._room.start()

    def remove(self, attendee: int) -> None:
        self._room.remove(attendee)

    def cover(self, attendee: int) -> None:
        self._room.cover(attendee)

    def close(self) -> None:
        if self._kept and not self._room.playing:
            forget_room(self._kept)
        self._door.close()
        self._room.close()

    async def left(self) -> None:
        await self._door.closed()

    async def _listen(self, address: str) -> None:
        """With no port asked for, a second table on one machine takes the next."""
        usual = range(addresses.USUAL_PORT, addresses.USUAL_PORT + 10)
        *first_tries, last = usual if self._asked.port is None else [self._asked.port]
        for port in first_tries:
            with suppress(ShutOut):
                return await self._open_door(address, port)
        return await self._open_door(address, last)

    async def _open_door(self, address: str, port: int) -> None:
        self._port = await self._door.listen(self._bound_to(address), port)
        self._address = address

    def _bound_to(self, address: str) -> str:
        return self._asked.listen or address

    def _keep(self, record: Record) -> None:
        if self._kept and self._kept.seed != record.seed:
            forget_room(self._kept)
        room, self._kept = self._room, record
        by_seat = {member.seat: member.seal for member in room.members}
        seals = [by_seat.get(seat, "") for seat in range(len(record.seats))]
        address, url = self._bound_to(self._address), self._asked.public_url or ""
        keep_room(record, KeptRoom(self._code, address, self._port, url, room.game_hints, room.game, seals))


def _offered(asked: Hosting) -> list[str]:
    """A tunnel or a proxy reaches the table on loopback."""
    if asked.listen and asked.listen not in _EVERYWHERE:
        return [asked.listen]
    return [addresses.LOOPBACK] if asked.public_url else addresses.own_addresses()
