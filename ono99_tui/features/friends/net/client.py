"""A guest's `TableConnection`. When the connection drops, it comes back by itself."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends.lobby import Lobby, Reason, TableError
from ono99_tui.features.friends.net.addresses import Invitation, read_link
from ono99_tui.features.friends.net.change_signal import ChangeSignal
from ono99_tui.features.friends.net.codec import ProtocolError, decode, encode
from ono99_tui.features.friends.net.guest_list import MOST_ATTENDEES, tidy_name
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
)
from ono99_tui.features.friends.net.remote_link import RemoteLink
from ono99_tui.features.friends.net.table_files import load_secret, save_secret
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json
from ono99_tui.table.link import Link
from ono99_tui.table.threads import first_of

_PAUSES = (0.1, 0.3, 1, *[2] * 1800)
"""Seconds before each try to come back: an hour in all."""
_MESSAGE_BYTES = 8 * 2**20
_LOBBY_SECONDS = 10


class TableClient:
    def __init__(self, invitation: Invitation, name: str, *, watch: bool) -> None:
        self._invitation = invitation
        secret = load_secret(invitation.code, name)
        self._hello = Hello(VERSION, invitation.code, name[:64], watch, secret, False, None)
        self._name, self._changes = name, ChangeSignal()
        self._lobby: Lobby | None = None
        self._link: RemoteLink | None = None
        self._given: RemoteLink | None = None
        self._over: TableError | None = None
        self._leaving = False
        self._outbox: asyncio.Queue[object] = asyncio.Queue()
        self._staying = asyncio.create_task(self._stay())

    @classmethod
    async def connect(cls, link: str, name: str, *, watch: bool) -> Self:
        self = cls(read_link(link), name, watch=watch)
        try:
            await self._changes.until(lambda: self._lobby or self._over)
        except asyncio.CancelledError:
            self.close()
            raise
        if self._over and not self._lobby:
            raise self._over
        return self

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._changes.follow(self._read_lobby)

    async def next_game(self) -> Link:
        await self._changes.until(lambda: self._link is not self._given)
        assert self._link
        self._given = self._link
        return self._link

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

    def _read_lobby(self) -> Lobby:
        if self._over:
            raise self._over
        assert self._lobby
        return self._lobby

    async def _stay(self) -> None:
        try:
            await self._connect()
            while not self._leaving:
                await self._come_back()
            self._over = TableError(Reason.CLOSED)
        except TableError as error:
            self._over = error
            if error.why in (Reason.CLOSED, Reason.WRONG_CODE):
                save_secret(self._invitation.code, self._name, None)
        self._changes.notify()

    async def _come_back(self) -> None:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                return await self._connect()
            except TableError as error:
                if error.why not in (Reason.UNREACHABLE, Reason.LIMIT):
                    raise
        raise TableError(Reason.UNREACHABLE, self._invitation.place)

    async def _connect(self) -> None:
        """It returns when a connection that worked has ended."""
        place = self._invitation.place
        try:
            # By default `https_proxy` is obeyed even in the same room, and a full queue delays closing.
            opening = connect(
                self._invitation.socket, proxy=None, max_size=_MESSAGE_BYTES, max_queue=None, **CONNECTION
            )
            async with opening as socket:
                self._outbox = asyncio.Queue()  # the link sends again what still matters
                await socket.send(encode(self._hello))
                await first_of(self._listen(socket), self._speak(socket))
        except InvalidStatus as error:  # a proxy answers 5xx while the host behind it is down
            status = error.response.status_code
            why = (
                Reason.LIMIT if status == 429 else Reason.UNREACHABLE if status >= 500 else Reason.NOT_A_TABLE
            )
            raise TableError(why, place) from None
        except (ProtocolError, Unreadable):
            raise TableError(Reason.NOT_A_TABLE, place) from None
        except (OSError, WebSocketException, ValueError, EOFError):
            if not self._connected:
                raise TableError(Reason.UNREACHABLE, place) from None
        finally:
            self._lobby = self._lobby and self._lobby._replace(connected=False)
            self._changes.notify()

    async def _speak(self, socket: ClientConnection) -> None:
        while not isinstance(message := await self._outbox.get(), Leave):
            with suppress(ConnectionClosed):  # a farewell may still be waiting to be read
                await socket.send(encode(message))
        await socket.send(encode(message))
        if not (self._link and self._link.welcome.own_seats and not self._link.finished):
            save_secret(self._invitation.code, self._name, None)  # no seat waits for it

    async def _listen(self, socket: ClientConnection) -> None:
        async with asyncio.timeout(_LOBBY_SECONDS):
            while not self._connected:
                self._hear(decode(await socket.recv(), FromHost))
        while True:
            self._hear(decode(await socket.recv(), FromHost))

    def _hear(self, message: FromHost) -> None:
        link = self._link
        match message:
            case Farewell(why):
                raise TableError(why)
            case Admitted(secret):
                if secret != self._hello.secret and not self._hello.watch:
                    save_secret(self._invitation.code, self._name, secret)
                self._hello = self._hello._replace(secret=secret, insist=True)
            case Lobby():
                self._lobby = _checked(message)
                self._changes.notify()
            case Start(game) if link and link.game == game:
                link.rejoin()
            case Start() if link and not link.finished:  # away so long that its end is no longer told
                raise TableError(Reason.CLOSED)
            case Start():
                self._link = RemoteLink(message, lambda command: self._outbox.put_nowait(command))
                self._changes.notify()
            case End(game, record):
                if link and link.game == game and not link.finished:
                    link.finish(from_json(record))
            case _ if link:
                link.deliver(message)
            case _:
                raise ProtocolError("no game")


def _checked(lobby: Lobby) -> Lobby:
    ids = [each.id for each in lobby.attendees]
    fits = len(set(ids)) == len(ids) <= MOST_ATTENDEES and len(lobby.bots) <= lobby.rules.max_players
    if not (
        fits and lobby.you in ids and all(0 <= (each.seat or 0) < MAX_PLAYERS for each in lobby.attendees)
    ):
        raise ProtocolError("not a lobby")
    attendees = tuple(each._replace(name=tidy_name(each.name)) for each in lobby.attendees)
    return lobby._replace(attendees=attendees, connected=True)
