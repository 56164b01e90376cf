"""A guest's `Gathering`. When the connection drops, it comes back by itself."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ono99_tui.engine.record import Record
from ono99_tui.net.addresses import Invitation, read_link
from ono99_tui.net.codec import Garbled, decode, encode
from ono99_tui.net.messages import VERSION, Admitted, End, Farewell, FromHost, Hello, Leave, Start
from ono99_tui.net.news import News
from ono99_tui.net.remote_link import RemoteLink
from ono99_tui.net.server import QUIET
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json
from ono99_tui.storage.rooms import keep_secret, kept_secret
from ono99_tui.storage.saves import SaveFile
from ono99_tui.table.link import Finished, Link
from ono99_tui.table.lobby import Lobby, ShutOut, Why
from ono99_tui.table.threads import first_of

_PAUSES = (0, 0.1, 0.3, 1, *[2] * 1800)
"""Seconds before each try to come back: an hour in all."""
_MESSAGE_BYTES = 8 * 2**20


class Visit:
    def __init__(self, invitation: Invitation, name: str, *, watch: bool) -> None:
        self._invitation = invitation
        secret = kept_secret(invitation.code, name)
        self._hello = Hello(VERSION, invitation.code, name[:64], watch, secret, False, None)
        self._name, self._news = name, News()
        self._lobby: Lobby | None = None
        self._link: RemoteLink | None = None
        self._given: RemoteLink | None = None
        self._over: ShutOut | None = None
        self._outbox: asyncio.Queue[object] = asyncio.Queue()
        self._staying = asyncio.create_task(self._stay())

    @classmethod
    async def begin(cls, link: str, name: str, *, watch: bool) -> Self:
        self = cls(read_link(link), name, watch=watch)
        try:
            await self._news.until(lambda: self._lobby or self._over)
        except asyncio.CancelledError:
            self.close()
            raise
        if self._over and not self._lobby:
            raise self._over
        return self

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._news.follow(self._read_lobby)

    async def next_game(self) -> Link:
        await self._news.until(lambda: self._link is not self._given)
        assert self._link
        self._given = self._link
        return self._link

    def close(self) -> None:
        if self._lobby and self._lobby.connected:
            self._outbox.put_nowait(Leave())
        else:
            self._staying.cancel()

    async def left(self) -> None:
        """After `close`: the host has been told, if it could be."""
        await asyncio.wait([self._staying], timeout=1)

    def _read_lobby(self) -> Lobby:
        if self._over:
            raise self._over
        assert self._lobby
        return self._lobby

    async def _stay(self) -> None:
        try:
            await self._connect()
            while await self._come_back():
                pass
        except ShutOut as error:
            self._over = error
            if error.why in (Why.CLOSED, Why.WRONG_CODE):
                keep_secret(self._invitation.code, self._name, None)
            self._news.tell()

    async def _come_back(self) -> bool:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                await self._connect()
                return True
            except ShutOut as error:
                if error.why not in (Why.UNREACHABLE, Why.LIMIT):
                    raise
        raise ShutOut(Why.UNREACHABLE, self._invitation.place)

    async def _connect(self) -> None:
        """It returns when a connection that worked has dropped."""
        place = self._invitation.place
        try:
            async with connect(
                self._invitation.socket,
                proxy=None,  # or `https_proxy` would be obeyed for a host in the same room
                open_timeout=5,
                ping_interval=5,
                ping_timeout=5,
                close_timeout=1,
                compression=None,
                max_size=_MESSAGE_BYTES,
                logger=QUIET,
            ) as socket:
                self._outbox = asyncio.Queue()  # the link sends again what still matters
                await socket.send(encode(self._hello))
                await first_of(self._listen(socket), self._speak(socket))
        except ConnectionClosed:
            if not (self._lobby and self._lobby.connected):
                raise ShutOut(Why.UNREACHABLE, place) from None
            self._lobby = self._lobby._replace(connected=False)
            self._news.tell()
        except InvalidStatus as error:  # a proxy answers 5xx while the host behind it is down
            status = error.response.status_code
            why = Why.LIMIT if status == 429 else Why.UNREACHABLE if status >= 500 else Why.NOT_A_TABLE
            raise ShutOut(why, place) from None
        except (Garbled, Unreadable):
            raise ShutOut(Why.NOT_A_TABLE, place) from None
        except (OSError, WebSocketException, ValueError, EOFError):
            raise ShutOut(Why.UNREACHABLE, place) from None

    async def _speak(self, socket: ClientConnection) -> None:
        while not isinstance(message := await self._outbox.get(), Leave):
            await socket.send(encode(message))
        with suppress(ConnectionClosed):
            await socket.send(encode(message))
        raise ShutOut(Why.REPLACED)

    async def _listen(self, socket: ClientConnection) -> None:
        async with asyncio.timeout(10):
            self._hear(decode(await socket.recv(), FromHost))
        while True:
            self._hear(decode(await socket.recv(), FromHost))

    def _hear(self, message: FromHost) -> None:
        match message:
            case Farewell(why):
                raise ShutOut(why)
            case Admitted(secret):
                if secret != self._hello.secret and not self._hello.watch:
                    keep_secret(self._invitation.code, self._name, secret)
                self._hello = self._hello._replace(secret=secret, insist=True)
            case Lobby():
                if message.you not in [each.id for each in message.attendees]:
                    raise Garbled("not in the lobby")
                self._lobby = message._replace(connected=True)
            case Start(game) if self._link and self._link.game == game:
                self._link.rejoin()
            case Start():
                self._link = RemoteLink(message, lambda command: self._outbox.put_nowait(command))
            case End(text) if self._link:
                self._finish(self._link, from_json(text))
            case End():
                raise Garbled("no game")
            case _ if self._link:
                self._link.deliver(message)
        self._news.tell()

    def _finish(self, link: RemoteLink, record: Record) -> None:
        """The guest's own copy, in which everyone else is remote, goes into their own history."""
        own = link.welcome.own_seats
        if record.seats != link.welcome.seats or record.progress.winner is None:
            raise Garbled("another game's record")
        record = replace(record, remote=frozenset(record.people) - set(own))
        if own and not link.finished:
            file = SaveFile.new(record)
            if problem := file.save(record):
                link.deliver(problem)
            file.close()
        link.deliver(Finished(record))
