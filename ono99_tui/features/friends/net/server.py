"""Listens on one port. It serves the page, limits what it takes from the network, and lets guests in."""

import asyncio
import errno
import logging
import secrets
from collections import Counter
from contextlib import closing, suppress
from http import HTTPStatus
from time import monotonic
from typing import Any, NoReturn

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL, EncryptedSocket, Socket, host_context
from ono99_tui.features.friends.net.guests import Admission, Device, PendingRequest
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.phone import page_for
from ono99_tui.features.friends.net.phone.frames import PULSE_SECONDS, PhoneRelay
from ono99_tui.features.friends.net.protocol import (
    VERSION,
    Admitted,
    Farewell,
    Hello,
    ProtocolError,
    Waiting,
    decode,
    encode,
    parse,
)
from ono99_tui.features.friends.net.relay import Relay
from ono99_tui.features.friends.net.room import Room
from ono99_tui.host.waiting import first_of, in_thread

CONNECTIONS = 128
MESSAGE_BYTES = 2048
HELLO_SECONDS = 5
STALL_SECONDS = 10
GUESSES_A_MINUTE = 20
BURST, MESSAGES_A_SECOND = 100, 20

SOCKET_OPTIONS: dict[str, Any] = {
    "open_timeout": HELLO_SECONDS,
    "compression": None,  # Compression would triple the memory for each guest.
    "ping_interval": 5,  # With the two timeouts below, silence is noticed in 11 seconds.
    "ping_timeout": 5,
    "close_timeout": 1,
    "logger": logging.Logger("ono99", logging.CRITICAL + 1),  # Nothing may be printed over the table.
}
"""Both the host and a guest pass these options to `websockets`."""


class OpenConnections:
    """Counts every open connection, from before its handshake.

    At the limit, the oldest that has not been admitted is dropped, so idle ones cannot keep a guest out.
    """

    def __init__(self) -> None:
        self.strangers: list[ServerConnection] = []
        """These connections have not had a hello accepted yet. The oldest comes first."""
        self._open, self._closed = 0, False

    def connection(self, *args: Any, **options: Any) -> ServerConnection:
        """Create a connection that is counted here. This is the connection factory for `websockets`."""
        return _Counted(self, *args, **options)

    def arrive(self, socket: ServerConnection) -> None:
        self._open += 1
        self.strangers.append(socket)
        if self._open > CONNECTIONS or self._closed:
            self.strangers.pop(0).transport.abort()

    def depart(self, socket: ServerConnection) -> None:
        self._open -= 1
        if socket in self.strangers:
            self.strangers.remove(socket)

    def close(self) -> None:
        """Drop every connection that has not been admitted, and any that arrives later."""
        self._closed = True
        while self.strangers:
            self.strangers.pop().transport.abort()


class _Counted(ServerConnection):
    """A `_Counted` is a connection that tells `OpenConnections` when it opens and closes."""

    def __init__(self, connections: OpenConnections, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connections.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._connections.depart(self)


class Guesses:
    """Counts the wrong codes that each address has sent in the current minute."""

    def __init__(self) -> None:
        self._minute, self._wrong = 0, Counter[str]()

    def check(self, sender: str, *, right: bool) -> None:
        """Raise `RoomError` if the code is wrong, or if the sender has made too many wrong guesses.

        Past the limit the right code is refused too, or guessing could go on.
        """
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._wrong = minute, Counter()
        if self._wrong[sender] >= GUESSES_A_MINUTE:
            raise RoomError(Reason.LIMIT)
        if not right:
            self._wrong[sender] += 1
            raise RoomError(Reason.WRONG_CODE)


class LimitedSocket:
    """Wraps a connection, and limits the rate at which the guest may send messages.

    Each message that the host sends unasked raises the allowance, so that the guest can always answer it.
    """

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._allowance, self._at = float(BURST), monotonic()
        self._reader: object = None

    async def send(self, frame: str | bytes, /) -> None:
        # A reply does not raise the allowance, or a guest could ask without limit.
        if asyncio.current_task() is not self._reader:
            self._allowance += 2
        # Pings queue behind a full buffer, so they would never notice a guest who has stopped reading.
        stalled = asyncio.get_running_loop().call_later(STALL_SECONDS, self._socket.transport.abort)
        try:
            await self._socket.send(frame)
        finally:
            stalled.cancel()

    async def recv(self) -> str | bytes:
        self._reader = asyncio.current_task()
        frame, now = await self._socket.recv(), monotonic()
        refill = min((now - self._at) * MESSAGES_A_SECOND, max(0, BURST - self._allowance))
        self._allowance, self._at = self._allowance + refill - 1, now
        if self._allowance < 0:
            raise RoomError(Reason.LIMIT)
        return frame


class RoomServer:
    """A `RoomServer` serves the phone's page, and connects each guest's WebSocket to the room."""

    def __init__(self, room: Room, code: str, public_url: str | None) -> None:
        self._room, self._code = room, code
        self._public_host = _site(public_url or "")
        self._guesses = Guesses()
        self._servers: dict[str, Server] = {}
        self._connections = OpenConnections()

    async def listen(self, address: str, port: int) -> int:
        """Listen at an address and return the port, which the system chooses if `port` is 0.

        Earlier addresses stay open. Raise `RoomError` if listening fails.
        """
        if address not in self._servers:
            try:
                self._servers[address] = await serve(
                    self._serve_guest,
                    address,
                    port,
                    process_request=self._route_request,
                    select_subprotocol=lambda _socket, offered: (
                        SUBPROTOCOL if SUBPROTOCOL in offered else None
                    ),
                    max_size=MESSAGE_BYTES,
                    create_connection=self._connections.connection,  # type: ignore[arg-type]  # any factory will do
                    server_header=None,
                    **SOCKET_OPTIONS,
                )
            except (OSError, ValueError, OverflowError) as error:
                if getattr(error, "errno", None) == errno.EADDRINUSE:
                    raise RoomError(Reason.PORT_IN_USE, port) from None
                raise RoomError(Reason.CANNOT_LISTEN, f"{address}:{port}") from None
        bound: int = next(iter(self._servers[address].sockets)).getsockname()[1]
        return bound

    def close(self) -> None:
        """Stop listening. The guests' connections end by themselves, once they have been told why."""
        self._connections.close()
        for server in self._servers.values():
            server.close(close_connections=False)

    async def closed(self) -> None:
        """Wait up to a second for the guests' connections to end."""
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                for server in self._servers.values():
                    await server.wait_closed()

    def _route_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answer a plain HTTP request, or return `None` to let a WebSocket handshake go on.

        A handshake from another site's page is refused.
        """
        path = request.path.partition("?")[0]
        if not path.endswith("/socket"):
            return page_for(socket, path)
        own = {self._public_host, *map(_site, request.headers.get_all("Host"))} - {""}
        if not own.issuperset(map(_site, request.headers.get_all("Origin"))):
            return socket.respond(HTTPStatus.FORBIDDEN, "Another site may not open this room.\n")
        return None

    async def _serve_guest(self, connection: ServerConnection) -> None:
        """Handle one WebSocket: read the hello, admit the guest, and relay messages until it ends."""
        socket: Socket = LimitedSocket(connection)
        device = Device(connection.remote_address[0], connection.subprotocol == SUBPROTOCOL)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                if device.encrypted:
                    socket = await EncryptedSocket.start(socket, await in_thread(host_context))
                hello = _read_hello(await socket.recv(), connection)
            # The connection was dropped while its hello was still unread.
            if connection not in self._connections.strangers:
                return
            entry = self._room.enter(hello, device, lambda: self._check_code(hello.code, device.address))
            self._connections.strangers.remove(connection)
            member, secret = entry if isinstance(entry, Admission) else await self._wait(entry, socket)
            with closing(MemberSession(self._room, member)) as session:
                await socket.send(encode(Admitted(secret)))
                await (
                    Relay(session, socket) if hello.page is None else PhoneRelay(session, socket, hello.page)
                ).run()
        except RoomError as error:
            with suppress(ConnectionClosed):
                await socket.send(encode(Farewell(error.why, error.detail)))
        # A timeout and a failure of TLS are both OSErrors.
        except (ConnectionClosed, ProtocolError, OSError):
            pass

    async def _wait(self, request: PendingRequest, socket: Socket) -> Admission:
        """Keep a guest waiting until the host answers. The request ends if they give up."""

        async def tell() -> NoReturn:
            while True:
                await socket.send(encode(Waiting()))
                await asyncio.sleep(PULSE_SECONDS)

        async def listen() -> NoReturn:
            while True:
                await socket.recv()

        async def answer() -> Admission | RoomError:
            return await request.answer

        try:
            outcome = await first_of(answer(), tell(), listen())
        finally:
            self._room.withdraw(request)
        if isinstance(outcome, RoomError):
            raise outcome
        if self._room.members.holder_of(outcome.secret) is not outcome.member:
            raise RoomError(Reason.REMOVED)  # The host changed their mind right after answering.
        return outcome

    def _check_code(self, code: str, sender: str) -> None:
        right = secrets.compare_digest(code.lower().encode(errors="replace"), self._code.encode())
        self._guesses.check(sender, right=right)


def _site(url: str) -> str:
    """Return a URL's host and port, as a browser writes them in an origin."""
    return url.lower().split("://", 1)[-1].partition("/")[0].removesuffix(":443").removesuffix(":80")


def _read_hello(frame: str | bytes, connection: ServerConnection) -> Hello:
    """Read a guest's first frame. The version comes first, since another version's hello may differ."""
    if isinstance(fields := parse(frame), dict) and fields.get("version", VERSION) != VERSION:
        raise RoomError(Reason.VERSION)
    if _is_earlier_release(frame, connection):
        raise RoomError(Reason.VERSION)
    hello: Hello = decode(frame, Hello)
    return hello


def _is_earlier_release(frame: str | bytes, connection: ServerConnection) -> bool:
    """Return whether a hello is from this game before 1.2, which cannot encrypt and fails on today's games.

    Those releases do not name themselves. They are known by their library, its options and their JSON.
    """
    assert connection.request
    headers = connection.request.headers
    same_library = "websockets/" in "".join(headers.get_all("User-Agent"))
    same_json = isinstance(frame, str) and frame.startswith('{"is":"hello","version":1,"code":')
    return same_library and same_json and "Sec-WebSocket-Extensions" not in headers
