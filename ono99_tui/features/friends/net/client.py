"""Runs a guest's side of a room. It joins, follows the lobby and the games, and reconnects by itself."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from http import HTTPStatus
from itertools import chain, repeat, takewhile
from time import monotonic
from typing import Self

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ono99_tui.characters.portraits import face_of
from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends.invitation import Invitation, read_link
from ono99_tui.features.friends.lobby import GuestAction, Interrupted, Lobby, Reason, Rename, RoomError, Sit
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL, EncryptedSocket, Socket, guest_context
from ono99_tui.features.friends.net.guests import MOST_ATTENDEES, name_in_room
from ono99_tui.features.friends.net.protocol import (
    VERSION,
    Admitted,
    End,
    Farewell,
    FromHost,
    Hello,
    Leave,
    ProtocolError,
    Start,
    Waiting,
    decode_if_known,
    encode,
)
from ono99_tui.features.friends.net.remote_link import RemoteLink
from ono99_tui.features.friends.net.room_files import load_secret, save_secret
from ono99_tui.features.friends.net.server import SOCKET_OPTIONS
from ono99_tui.host.games import Games
from ono99_tui.host.link import Happened, Link
from ono99_tui.host.waiting import ChangeSignal, first_of
from ono99_tui.i18n.typed import LONGEST_NAME
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json

_PAUSES = (0.1, 0.3, 1, 2)
"""These are the seconds to wait before each try to reconnect. The last one is repeated."""
_RECONNECT_SECONDS = 3600
_MESSAGE_BYTES = 8 * 2**20
_LOBBY_SECONDS = 10
_SECRET_IS_USELESS = (Reason.CLOSED, Reason.WRONG_CODE, Reason.REMOVED, Reason.FULL)


class RoomClient:
    """A `RoomClient` is a guest's `RoomConnection`. It reconnects whenever its socket drops."""

    def __init__(
        self,
        invitation: Invitation,
        player: Person,
        games: Games,
        *,
        watch: bool,
        on_waiting: Callable[[], object],
    ) -> None:
        """Start connecting.

        The secret is made and stored before the first hello, so that the host recognises the guest if that
        hello has to be sent twice.
        """
        self._invitation, self._player, self._games = invitation, player, games
        name, face = player.name, face_of(player)
        stored = None if watch else load_secret(invitation.code, name)
        self._hello = Hello(VERSION, invitation.code, name[:LONGEST_NAME], watch, None, False, None, face)
        self._on_waiting = on_waiting
        self._names = {name}
        """These are all the guest's names in this room. The secret is stored under each of them."""
        self._use_secret(stored or secrets.token_urlsafe(32))
        self._changes = ChangeSignal()
        self._lobby: Lobby | None = None
        self._link: RemoteLink | None = None
        self._given: RemoteLink | None = None
        self._series: tuple[int, Counter[int]] | None = None
        """This holds the deal number of the last finished game, and each seat's wins up to then."""
        self._over: Exception | None = None
        self._leaving = False
        self._outbox: asyncio.Queue[object] = asyncio.Queue()
        self._staying = asyncio.create_task(self._stay())

    @classmethod
    async def connect(
        cls, url: str, player: Person, games: Games, *, watch: bool, on_waiting: Callable[[], object]
    ) -> Self:
        """Join a room, or raise `RoomError`.

        If the host has to be asked, call `on_waiting` and wait for their answer.
        """
        self = cls(read_link(url), player, games, watch=watch, on_waiting=on_waiting)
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

    def act(self, action: GuestAction) -> None:
        if isinstance(action, Rename):
            action = action._replace(name=action.name[:LONGEST_NAME])
            self._names.add(name := action.name or self._hello.name)
            self._hello = self._hello._replace(name=name, face=action.face or self._hello.face)
        elif isinstance(action, Sit):
            self._hello = self._hello._replace(watch=False)
        if isinstance(action, Rename | Sit):
            self._use_secret(self._hello.secret)
        self._outbox.put_nowait(action)

    def close(self) -> None:
        self._leaving = True
        if self._connected:
            self._outbox.put_nowait(Leave())
        else:
            self._staying.cancel()

    async def left(self) -> None:
        """Wait up to a second after `close`, so that the host can be told."""
        await asyncio.wait([self._staying], timeout=1)

    @property
    def _connected(self) -> bool:
        return bool(self._lobby and self._lobby.connected)

    def _use_secret(self, secret: str | None) -> None:
        """Put a secret in the hello and store it, or forget it if it is `None`.

        An onlooker's secret is not stored, because it would overwrite the secret of a seat.
        """
        self._hello = self._hello._replace(secret=secret)
        for name in () if self._hello.watch else self._names:
            save_secret(self._invitation.code, name, secret)

    async def _stay(self) -> None:
        """Keep connected until the guest leaves or an error ends it, and then note the reason."""
        try:
            await self._connect()
            while not self._leaving:
                await self._come_back()
            self._over = RoomError(Reason.CLOSED)
        except Exception as error:  # Even a fault of the game's own must reach those who wait.
            self._over = error
            if isinstance(error, RoomError) and error.why in _SECRET_IS_USELESS:
                self._use_secret(None)
            if self._link:
                self._link.stop(error)
        self._changes.notify()

    async def _come_back(self) -> None:
        """Try to reconnect for about an hour. Return when a connection that worked has ended."""
        deadline = monotonic() + _RECONNECT_SECONDS
        for pause in takewhile(lambda _pause: monotonic() < deadline, chain(_PAUSES, repeat(_PAUSES[-1]))):
            await asyncio.sleep(pause)
            try:
                return await self._connect()
            except RoomError as error:
                if error.why not in (Reason.UNREACHABLE, Reason.LIMIT):
                    raise
        raise RoomError(Reason.UNREACHABLE, self._invitation.place)

    async def _connect(self) -> None:
        """Connect, and exchange messages until the connection ends.

        Raise `RoomError` if the room cannot be reached, breaks the protocol or sends a farewell.
        """
        place = self._invitation.place
        try:
            # Without `proxy`, `https_proxy` would apply even on the local network. Without `max_queue`,
            # unread messages would delay closing.
            opening = connect(
                self._invitation.socket,
                subprotocols=[SUBPROTOCOL],
                proxy=None,
                max_size=_MESSAGE_BYTES,
                max_queue=None,
                **SOCKET_OPTIONS,
            )
            async with opening as connection:
                # Never fall back to plain text, or anyone on the network could force that.
                if connection.subprotocol != SUBPROTOCOL:
                    raise RoomError(Reason.VERSION)
                socket = await asyncio.wait_for(
                    EncryptedSocket.start(connection, guest_context()), _LOBBY_SECONDS
                )
                self._outbox = asyncio.Queue()  # The link repeats the commands that still matter.
                await socket.send(encode(self._hello))
                await first_of(self._listen(socket), self._speak(socket))
        except InvalidStatus as error:
            raise RoomError(_meaning_of(error.response.status_code), place) from None
        except (ProtocolError, Unreadable):
            raise RoomError(Reason.NOT_A_ROOM, place) from None
        except (OSError, WebSocketException, ValueError, EOFError):
            if not self._connected:
                raise RoomError(Reason.UNREACHABLE, place) from None
        finally:
            self._lobby = self._lobby and self._lobby._replace(connected=False)
            self._changes.notify()

    async def _speak(self, socket: Socket) -> None:
        """Send the queued messages, up to and including a `Leave`."""
        while not isinstance(message := await self._outbox.get(), Leave):
            with suppress(ConnectionClosed):  # A farewell may still be waiting to be read.
                await socket.send(encode(message))
        await socket.send(encode(message))
        if not (self._link and self._link.welcome.own_seats and not self._link.finished):
            self._use_secret(None)  # The guest has no seat to come back to.

    async def _listen(self, socket: Socket) -> None:
        """Handle the host's messages. Time out if the host goes quiet before the first lobby arrives."""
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
                raise RoomError(why, detail)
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
        """Create the link to a game, and stop any unfinished earlier link with `interruption`."""
        if self._link:
            self._link.stop(interruption)
        if start.own_seats and self._hello.watch:  # The host has given this onlooker a seat.
            self._hello = self._hello._replace(watch=False)
            self._use_secret(self._hello.secret)
        self._link = RemoteLink(
            start, self._player.id, self._games, lambda command: self._outbox.put_nowait(command)
        )
        self._changes.notify()
        return self._link

    def _end(self, end: End) -> None:
        """Finish the current link with its record, or interrupt it if the guest has missed its end."""
        link = self._link
        if link and link.game == end.game and not link.finished:
            link.finish(record := from_json(end.record))
            self._series = (record.seed, +Counter(dict(enumerate(end.series[: len(record.seats)]))))
        elif link and self._lobby and not self._lobby.playing:
            link.stop(Interrupted("missed"))  # A later game has been played, and has ended too.


def _meaning_of(status: int) -> Reason:
    """Return the reason to report for the HTTP status of a refused WebSocket handshake."""
    if status in (HTTPStatus.UPGRADE_REQUIRED, HTTPStatus.HTTP_VERSION_NOT_SUPPORTED):
        return Reason.PROXY  # A proxy has dropped the upgrade. nginx also falls back to HTTP/1.0.
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Reason.LIMIT
    # A proxy answers 5xx while the host behind it is down.
    return Reason.UNREACHABLE if status >= HTTPStatus.INTERNAL_SERVER_ERROR else Reason.NOT_A_ROOM


def _checked(lobby: Lobby) -> Lobby:
    """Return the host's lobby with its names tidied, or raise `ProtocolError` if it is not possible."""
    ids = [each.id for each in lobby.attendees]
    fits = len(set(ids)) == len(ids) <= MOST_ATTENDEES and len(lobby.bots) <= lobby.rules.max_players
    if not (
        fits and lobby.you in ids and all(0 <= (each.seat or 0) < MAX_PLAYERS for each in lobby.attendees)
    ):
        raise ProtocolError("not a lobby")
    attendees = tuple(each._replace(name=name_in_room(each.name)) for each in lobby.attendees)
    return lobby._replace(attendees=attendees, connected=True)
