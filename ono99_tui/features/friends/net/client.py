"""A guest's `TableConnection`. When the connection drops, it comes back by itself."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Self

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends.links import TableLink, read_link
from ono99_tui.features.friends.lobby import Interrupted, Lobby, Reason, Rename, Sit, TableError, Wish
from ono99_tui.features.friends.net.change_signal import ChangeSignal
from ono99_tui.features.friends.net.codec import ProtocolError, decode_if_known, encode
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL, EncryptedSocket, Socket, guest_context
from ono99_tui.features.friends.net.guest_list import MOST_ATTENDEES, table_name
from ono99_tui.features.friends.net.limits import CONNECTION
from ono99_tui.features.friends.net.messages import (
    VERSION,
    Admitted,
    End,
    Farewell,
    FromHost,
    Hello,
    Leave,
    Start,
    Waiting,
)
from ono99_tui.features.friends.net.remote_link import RemoteLink
from ono99_tui.features.friends.net.table_files import load_secret, save_secret
from ono99_tui.storage.names import LONGEST_NAME
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json
from ono99_tui.table.faces import face_of
from ono99_tui.table.games import Games
from ono99_tui.table.link import Happened, Link
from ono99_tui.table.threads import first_of

_PAUSES = (0.1, 0.3, 1, *[2] * 1800)
"""Seconds before each try to come back: an hour in all."""
_MESSAGE_BYTES = 8 * 2**20
_LOBBY_SECONDS = 10


class TableClient:
    def __init__(
        self, link: TableLink, player: Person, games: Games, *, watch: bool, on_waiting: Callable[[], object]
    ) -> None:
        """The secret is made and stored before the first hello, so that the host can get that hello twice."""
        self._table, self._player, self._games = link, player, games
        name, face = player.name, face_of(player)
        stored = None if watch else load_secret(link.code, name)
        self._hello = Hello(VERSION, link.code, name[:LONGEST_NAME], watch, None, False, None, face)
        self._on_waiting = on_waiting
        self._names = {name}
        """Each that they have had here finds the seat again."""
        self._use_secret(stored or secrets.token_urlsafe(32))
        self._changes = ChangeSignal()
        self._lobby: Lobby | None = None
        self._link: RemoteLink | None = None
        self._given: RemoteLink | None = None
        self._series: tuple[int, Counter[int]] | None = None
        """The deal of the last finished game, and the wins with it."""
        self._over: TableError | None = None
        self._leaving = False
        self._outbox: asyncio.Queue[object] = asyncio.Queue()
        self._staying = asyncio.create_task(self._stay())

    @classmethod
    async def connect(
        cls, link: str, player: Person, games: Games, *, watch: bool, on_waiting: Callable[[], object]
    ) -> Self:
        """Join a table. `on_waiting` is called if the host has to be asked, and then this waits for them."""
        self = cls(read_link(link), player, games, watch=watch, on_waiting=on_waiting)
        try:
            await self._changes.until(lambda: self._lobby or self._over)
        except asyncio.CancelledError:
            self.close()
            raise
        if self._over and not self._lobby:
            raise self._over
        return self

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._changes.follow(lambda: None if self._over else self._lobby)

    async def next_game(self) -> Link:
        await self._changes.until(lambda: self._link is not self._given or self._over)
        if self._over and self._link is self._given:
            raise self._over
        assert self._link
        self._given = self._link
        return self._link

    def series_wins(self, record: Record) -> Counter[int]:
        return self._series[1] if self._series and self._series[0] == record.seed else Counter()

    def wish(self, wish: Wish) -> None:
        if isinstance(wish, Rename):
            wish = wish._replace(name=wish.name[:LONGEST_NAME])
            self._names.add(name := wish.name or self._hello.name)
            self._hello = self._hello._replace(name=name, face=wish.face or self._hello.face)
        elif isinstance(wish, Sit):
            self._hello = self._hello._replace(watch=False)
        if isinstance(wish, Rename | Sit):
            self._use_secret(self._hello.secret)
        self._outbox.put_nowait(wish)

    def close(self) -> None:
        self._leaving = True
        if self._connected:
            self._outbox.put_nowait(Leave())
        else:
            self._staying.cancel()

    async def left(self) -> None:
        """After `close`: the host has been told, if it could be."""
        await asyncio.wait([self._staying], timeout=1)

    @property
    def _connected(self) -> bool:
        return bool(self._lobby and self._lobby.connected)

    def _use_secret(self, secret: str | None) -> None:
        """`None` forgets it. An onlooker's is not stored: it would take the place of a seat's."""
        self._hello = self._hello._replace(secret=secret)
        for name in () if self._hello.watch else self._names:
            save_secret(self._table.code, name, secret)

    async def _stay(self) -> None:
        try:
            await self._connect()
            while not self._leaving:
                await self._come_back()
            self._over = TableError(Reason.CLOSED)
        except TableError as error:
            self._over = error
            if error.why in (Reason.CLOSED, Reason.WRONG_CODE, Reason.REMOVED, Reason.FULL):
                self._use_secret(None)
            if self._link:
                self._link.stop(error)
        self._changes.notify()

    async def _come_back(self) -> None:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                return await self._connect()
            except TableError as error:
                if error.why not in (Reason.UNREACHABLE, Reason.LIMIT):
                    raise
        raise TableError(Reason.UNREACHABLE, self._table.place)

    async def _connect(self) -> None:
        """It returns when a connection that worked has ended."""
        place = self._table.place
        try:
            # By default `https_proxy` is obeyed even in the same room, and a full queue delays closing.
            opening = connect(
                self._table.socket,
                subprotocols=[SUBPROTOCOL],
                proxy=None,
                max_size=_MESSAGE_BYTES,
                max_queue=None,
                **CONNECTION,
            )
            async with opening as connection:
                if connection.subprotocol != SUBPROTOCOL:  # never fall back, or anyone could force that
                    raise TableError(Reason.VERSION)
                socket = await asyncio.wait_for(
                    EncryptedSocket.start(connection, guest_context()), _LOBBY_SECONDS
                )
                self._outbox = asyncio.Queue()  # the link sends again what still matters
                await socket.send(encode(self._hello))
                await first_of(self._listen(socket), self._speak(socket))
        except InvalidStatus as error:
            raise TableError(_meaning_of(error.response.status_code), place) from None
        except (ProtocolError, Unreadable):
            raise TableError(Reason.NOT_A_TABLE, place) from None
        except (OSError, WebSocketException, ValueError, EOFError):
            if not self._connected:
                raise TableError(Reason.UNREACHABLE, place) from None
        finally:
            self._lobby = self._lobby and self._lobby._replace(connected=False)
            self._changes.notify()

    async def _speak(self, socket: Socket) -> None:
        while not isinstance(message := await self._outbox.get(), Leave):
            with suppress(ConnectionClosed):  # a farewell may still be waiting to be read
                await socket.send(encode(message))
        await socket.send(encode(message))
        if not (self._link and self._link.welcome.own_seats and not self._link.finished):
            self._use_secret(None)  # no seat waits for it

    async def _listen(self, socket: Socket) -> None:
        asked = False
        async with asyncio.timeout(_LOBBY_SECONDS) as patience:
            while not self._connected:
                if not isinstance(message := decode_if_known(await socket.recv(), FromHost), Waiting):
                    self._hear(message)
                    continue
                patience.reschedule(asyncio.get_running_loop().time() + 2 * _LOBBY_SECONDS)
                if not asked:
                    self._on_waiting()
                asked = True
        while True:
            self._hear(decode_if_known(await socket.recv(), FromHost))

    def _hear(self, message: FromHost | None) -> None:
        link = self._link
        match message:
            case None | Waiting():
                pass
            case Farewell(why, detail):
                raise TableError(why, detail)
            case Admitted(secret):
                self._hello = self._hello._replace(insist=True)
                if secret != self._hello.secret:
                    self._use_secret(secret)
            case Lobby():
                self._lobby = _checked(message)
                self._changes.notify()
            case Start() if link and link.start == message:
                link.rejoin()
            case Start(game):
                self._follow(message, Interrupted("seated" if link and link.game == game else "missed"))
            case Happened() if link and link.was_rewound(message):
                self._follow(link.start, Interrupted("rewound")).deliver(message)
            case End():
                self._end(message)
            case _ if link:
                link.deliver(message)
            case _:
                raise ProtocolError("no game")

    def _follow(self, start: Start, interruption: Interrupted) -> RemoteLink:
        if self._link:
            self._link.stop(interruption)
        self._link = RemoteLink(
            start, self._player.id, self._games, lambda command: self._outbox.put_nowait(command)
        )
        self._changes.notify()
        return self._link

    def _end(self, end: End) -> None:
        link = self._link
        if link and link.game == end.game and not link.finished:
            link.finish(record := from_json(end.record))
            self._series = (record.seed, +Counter(dict(enumerate(end.series[: len(record.seats)]))))
        elif link and self._lobby and not self._lobby.playing:
            link.stop(Interrupted("missed"))  # a later game has been played and has ended too


def _meaning_of(status: int) -> Reason:
    if status in (HTTPStatus.UPGRADE_REQUIRED, HTTPStatus.HTTP_VERSION_NOT_SUPPORTED):
        return Reason.PROXY  # it has dropped the upgrade, and nginx also falls back to HTTP/1.0
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Reason.LIMIT
    # A proxy answers 5xx while the host behind it is down.
    return Reason.UNREACHABLE if status >= HTTPStatus.INTERNAL_SERVER_ERROR else Reason.NOT_A_TABLE


def _checked(lobby: Lobby) -> Lobby:
    ids = [each.id for each in lobby.attendees]
    fits = len(set(ids)) == len(ids) <= MOST_ATTENDEES and len(lobby.bots) <= lobby.rules.max_players
    if not (
        fits and lobby.you in ids and all(0 <= (each.seat or 0) < MAX_PLAYERS for each in lobby.attendees)
    ):
        raise ProtocolError("not a lobby")
    attendees = tuple(each._replace(name=table_name(each.name)) for each in lobby.attendees)
    return lobby._replace(attendees=attendees, connected=True)
