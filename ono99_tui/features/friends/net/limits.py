"""How much a host takes from the network. Each limit is far above real use."""

import asyncio
import logging
from collections import Counter
from time import monotonic
from typing import Any

from websockets.asyncio.server import ServerConnection

from ono99_tui.features.friends.lobby import Reason, TableError

CONNECTIONS = 128
MESSAGE_BYTES = 2048
HELLO_SECONDS = 5
STALL_SECONDS = 10
GUESSES_A_MINUTE = 20
BURST, MESSAGES_A_SECOND = 100, 20

CONNECTION: dict[str, Any] = {
    "open_timeout": HELLO_SECONDS,
    "compression": None,  # it would triple the memory for each guest
    "ping_interval": 5,  # so silence is noticed in 11 seconds
    "ping_timeout": 5,
    "close_timeout": 1,
    "logger": logging.Logger("ono99", logging.CRITICAL + 1),  # nothing may be printed over the table
}
"""The options of `websockets`, at both ends."""


class OpenConnections:
    """Every open connection, from before its handshake.

    At the limit, the oldest that has not been admitted is dropped, so idle ones cannot keep a guest out.
    """

    def __init__(self) -> None:
        self.strangers: list[ServerConnection] = []
        self._open, self._closed = 0, False

    def connection(self, *args: Any, **options: Any) -> ServerConnection:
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
        self._closed = True
        while self.strangers:
            self.strangers.pop().transport.abort()


class _Counted(ServerConnection):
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
    """Wrong codes in this minute, by the sender's address."""

    def __init__(self) -> None:
        self._minute, self._wrong = 0, Counter[str]()

    def check(self, sender: str, *, right: bool) -> None:
        """Past the limit the right code is refused too, or guessing could go on."""
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._wrong = minute, Counter()
        if self._wrong[sender] >= GUESSES_A_MINUTE:
            raise TableError(Reason.LIMIT)
        if not right:
            self._wrong[sender] += 1
            raise TableError(Reason.WRONG_CODE)


class LimitedSocket:
    """A connection with a limit on its rate. A guest may also answer whatever it is sent unasked."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._allowance, self._at = float(BURST), monotonic()
        self._reader: object = None

    async def send(self, frame: str | bytes, /) -> None:
        if asyncio.current_task() is not self._reader:  # a reply earns nothing, or asking would be free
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
            raise TableError(Reason.LIMIT)
        return frame
