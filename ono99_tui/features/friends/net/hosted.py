"""Runs the host's side: a room, its server, and the file from which both can be reopened."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from ono99_tui.app.session import Session
from ono99_tui.engine.record import PERSON, Record
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import GuestAction, Lobby, Reason, RoomError
from ono99_tui.features.friends.net import addresses
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.room import Room
from ono99_tui.features.friends.net.room_files import (
    SavedGuest,
    SavedRoom,
    forget_room,
    forget_unused_rooms,
    load_room,
    save_room,
)
from ono99_tui.features.friends.net.server import RoomServer
from ono99_tui.host.games import Games
from ono99_tui.host.link import Link
from ono99_tui.host.local_games import saving_host
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n.typed import tidy_name
from ono99_tui.settings.declarations import NO_TWIST, Settings
from ono99_tui.storage import saves
from ono99_tui.storage.files import saves_folder
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import CannotOpen, Unreadable
from ono99_tui.storage.summary import Summary

_EVERYWHERE = ("0.0.0.0", "::")


class HostedRoom:
    """A `HostedRoom` is the `HostConnection` of the person who hosts. It owns the room and the server."""

    def __init__(self, room: Room, options: HostOptions, code: str) -> None:
        self._room, self._options, self._code = room, options, code
        self._server = RoomServer(room, code, options.public_url)
        self._session = MemberSession(room, room.members.own)
        self.address, self._port = "", 0
        self._kept: Record | None = None
        self.addresses: Sequence[str] = _offered(options)
        room.on_change_to_keep = self._keep
        forget_unused_rooms()

    @classmethod
    async def open(cls, games: Games, player: Person, table: Settings, options: HostOptions) -> Self:
        """Open a new room and start listening, or raise `RoomError`."""
        self = cls(
            Room(table, games, player, watch=options.watch, clock=options.clock),
            options,
            addresses.new_code(),
        )
        await self._listen()
        self._room.start_at = options.people
        self._room.start_if_enough()
        return self

    @classmethod
    async def reopen(
        cls, session: Session, game: Summary, may_use_network: Callable[[], Awaitable[bool]]
    ) -> Self | CannotOpen:
        """Reopen a saved game's room at the same link, or return why the save cannot be opened.

        If the old link cannot be used, the room listens beyond this computer only if `may_use_network`
        returns true.
        """
        games, path = session.games, saves_folder() / game.file
        try:
            record, file = saves.resume(path)
        except Unreadable as why:
            return why.at(path)
        try:
            history = (
                [each for each in await in_thread(games.finished) if isinstance(each, Summary)]
                if record.series
                else []
            )
            saved, record = load_room(record), games.register_people(record)
            player = (
                session.person_at(record.seats[record.own_seats[0]]) if record.own_seats else session.player()
            )
            room = Room(
                _table_of(record, session.settings),
                games,
                player,
                watch=False,
                clock=saved.clock if saved else 0,
            )
            if saved:
                options = HostOptions(
                    listen=saved.address, port=saved.port, public_url=saved.public_url or None
                )
                self, room.hints = cls(room, options, saved.code), saved.hints
            else:
                self = cls(room, HostOptions(listen=addresses.LOOPBACK), addresses.new_code())
            if not (saved and await self._listen_where_it_was()):
                self._options = self._options._replace(
                    listen=None if await may_use_network() else addresses.LOOPBACK
                )
                self.addresses = _offered(self._options)
                await self._listen()
        except BaseException:
            file.close()
            raise
        room.reopen(saving_host(record, games.trusted_bots, file), saved, history)
        return self

    @property
    def link(self) -> str:
        return addresses.link_for(self.address, self._port, self._code, self._options.public_url)

    @property
    def inside_wsl(self) -> bool:
        return not self._options.public_url and addresses.is_inside_wsl(self.address)

    @property
    def table(self) -> Settings:
        return self._room.table

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._session.lobbies()

    async def next_game(self) -> Link:
        return await self._session.next_game()

    def series_wins(self, record: Record) -> Counter[int]:
        return self._room.series_wins(record)

    def act(self, action: GuestAction) -> None:
        self._session.act(action)

    async def use_address(self, address: str) -> None:
        await self._open_port(address, self._port)
        self._keep()

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        self._room.set_table(table, hints=hints, watch=watch)

    def start(self) -> None:
        self._room.start()

    def remove(self, attendee: int) -> None:
        self._room.remove(attendee)

    def cover(self, attendee: int) -> None:
        self._room.cover(attendee)

    def set_clock(self, seconds: int) -> None:
        self._room.set_clock(seconds)

    def let_in(self, request: int) -> None:
        self._room.let_in(request)

    def refuse(self, request: int) -> None:
        self._room.refuse(request)

    def give_seat(self, owner: int, guest: int) -> None:
        self._room.give_seat(owner, guest)

    def close(self) -> None:
        self._server.close()
        self._room.close()

    async def left(self) -> None:
        await self._server.closed()

    async def _listen_where_it_was(self) -> bool:
        """Listen at the saved address, and return whether that worked.

        It fails if the machine has another address now.
        """
        try:
            await self._listen()
        except RoomError as error:
            if error.why is not Reason.CANNOT_LISTEN:
                raise
            return False
        return True

    async def _listen(self) -> None:
        """Listen at the first address.

        If no port was asked for, take the first free one of the ten usual ports, so that one machine can host
        several rooms.
        """
        usual = range(addresses.USUAL_PORT, addresses.USUAL_PORT + 10)
        *first_tries, last = usual if self._options.port is None else [self._options.port]
        for port in first_tries:
            with suppress(RoomError):
                return await self._open_port(self.addresses[0], port)
        return await self._open_port(self.addresses[0], last)

    async def _open_port(self, address: str, port: int) -> None:
        self._port = await self._server.listen(self._options.listen or address, port)
        if self._options.listen == "::":  # For asyncio that is IPv6 alone, but the link has an IPv4 address.
            await self._server.listen("0.0.0.0", self._port)
        self.address = address

    def _keep(self) -> None:
        """Save the room's file while its game is unfinished, and delete the file once the game is over."""
        room = self._room
        record = room.host.record if room.host and room.playing else None
        if self._kept and not (record and record.seed == self._kept.seed):
            forget_room(self._kept)
        self._kept = record
        if record:
            seated = {each.seat: each for each in room.members if each.seat is not None and each.secret_hash}
            saved = SavedRoom(
                self._code,
                self._options.listen or self.address,
                self._port,
                self._options.public_url or "",
                room.game_hints,
                room.game,
                [seated[seat].secret_hash if seat in seated else "" for seat in range(len(record.seats))],
                room.clock,
                {
                    seat: SavedGuest(tidy_name(each.typed_name), each.device, each.name)
                    for seat, each in seated.items()
                },
                room.members.someone_was_removed,
            )
            save_room(record, saved)


def _table_of(record: Record, settings: Settings) -> Settings:
    """Return the settings, with the seats and rules of this record."""
    rules = record.rules
    return replace(
        settings,
        seats=tuple(seat.bot or PERSON for seat in record.seats),
        rules=rules.name,
        twist=rules.twist or NO_TWIST,
        tokens=rules.tokens if rules.can_bust else settings.tokens,
        stop_at_zero=rules.stops_at_zero,
        pass_double=rules.has_pass_double,
    )


def _offered(options: HostOptions) -> list[str]:
    """Return the addresses that the host can choose from, the likeliest first.

    With a public URL and no address of its own, the room uses loopback, where a tunnel or a proxy reaches
    it.
    """
    if options.listen and options.listen not in _EVERYWHERE:
        return [options.listen]
    return [addresses.LOOPBACK] if options.public_url else addresses.own_addresses()
