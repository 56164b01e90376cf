"""One port: it serves the page, checks who connects, and lets guests into the room."""

import asyncio
import errno
import secrets
from contextlib import closing, suppress
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ono99_tui.features.friends.lobby import Reason, TableError
from ono99_tui.features.friends.net import limits
from ono99_tui.features.friends.net.codec import ProtocolError, decode, encode, parse
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.messages import RESTART, VERSION, Admitted, Farewell, Hello
from ono99_tui.features.friends.net.phone.files import page_for
from ono99_tui.features.friends.net.phone.relay import PhoneRelay
from ono99_tui.features.friends.net.relay import Relay
from ono99_tui.features.friends.net.room import Room


class TableServer:
    def __init__(self, room: Room, code: str, public_url: str | None) -> None:
        self._room, self._code = room, code
        self._public_host = _site(public_url or "")
        self._guesses = limits.Guesses()
        self._servers: dict[str, Server] = {}
        self._connections = limits.OpenConnections()

    async def listen(self, address: str, port: int) -> int:
        """Returns the port, which the system chooses if it is 0. Earlier addresses stay open."""
        if address not in self._servers:
            try:
                self._servers[address] = await serve(
                    self._serve_guest,
                    address,
                    port,
                    process_request=self._route_request,
                    max_size=limits.MESSAGE_BYTES,
                    create_connection=self._connections.connection,  # type: ignore[arg-type]  # any factory will do
                    server_header=None,
                    **limits.CONNECTION,
                )
            except (OSError, ValueError, OverflowError) as error:
                if getattr(error, "errno", None) == errno.EADDRINUSE:
                    raise TableError(Reason.PORT_IN_USE, port) from None
                raise TableError(Reason.CANNOT_LISTEN, f"{address}:{port}") from None
        bound: int = next(iter(self._servers[address].sockets)).getsockname()[1]
        return bound

    def close(self) -> None:
        """The guests' connections end by themselves, once they have been told why."""
        self._connections.close()
        for server in self._servers.values():
            server.close(close_connections=False)

    async def closed(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                for server in self._servers.values():
                    await server.wait_closed()

    def _route_request(self, socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if not path.endswith("/socket"):
            return page_for(socket, path)
        own = {self._public_host, *map(_site, request.headers.get_all("Host"))} - {""}
        if not own.issuperset(map(_site, request.headers.get_all("Origin"))):
            return socket.respond(HTTPStatus.FORBIDDEN, "Another site may not open this table.\n")
        return None

    async def _serve_guest(self, socket: ServerConnection) -> None:
        limited = limits.LimitedSocket(socket)
        try:
            hello = _read_hello(await asyncio.wait_for(limited.receive(), limits.HELLO_SECONDS))
            if socket not in self._connections.strangers:  # dropped with its hello still unread
                return
            member, secret = self._room.enter(
                hello, lambda: self._check_code(hello.code, socket.remote_address[0])
            )
            self._connections.strangers.remove(socket)
            with closing(
                MemberSession(self._room, member, can_change_seat=RESTART in hello.understands)
            ) as session:
                await limited.send(encode(Admitted(secret)))
                await (
                    Relay(session, limited)
                    if hello.page is None
                    else PhoneRelay(session, limited, hello.page)
                ).run()
        except TableError as error:
            with suppress(ConnectionClosed):
                await limited.send(encode(Farewell(error.why, error.detail)))
        except (ConnectionClosed, ProtocolError, TimeoutError):
            pass

    def _check_code(self, code: str, sender: str) -> None:
        right = secrets.compare_digest(code.lower().encode(errors="replace"), self._code.encode())
        self._guesses.check(sender, right=right)


def _site(url: str) -> str:
    """Its host and port, as a browser writes them in an origin."""
    return url.lower().split("://", 1)[-1].partition("/")[0].removesuffix(":443").removesuffix(":80")


def _read_hello(frame: str | bytes) -> Hello:
    """The version comes first, since another version's hello may have other fields."""
    if isinstance(fields := parse(frame), dict) and fields.get("version", VERSION) != VERSION:
        raise TableError(Reason.VERSION)
    hello: Hello = decode(frame, Hello)
    return hello
