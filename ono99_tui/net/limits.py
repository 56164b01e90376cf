"""How much a host takes from the network. Each limit is far above real use."""

from collections import Counter
from time import monotonic

from websockets.asyncio.server import ServerConnection

from ono99_tui.table.lobby import ShutOut, Why

CONNECTIONS = 64
MESSAGE_BYTES = 2048
HELLO_SECONDS = 5
GUESSES_A_MINUTE = 20
BURST, MESSAGES_A_SECOND = 100, 20


class Guesses:
    """Wrong codes in this minute, by the sender's address."""

    def __init__(self) -> None:
        self._minute, self._wrong = 0, Counter[str]()

    def check(self, sender: str, *, right: bool) -> None:
        """Past the limit the right code is refused too, or guessing could go on."""
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._wrong = minute, Counter()
        if self._wrong[sender] >= GUESSES_A_MINUTE:
            raise ShutOut(Why.LIMIT)
        if not right:
            self._wrong[sender] += 1
            raise ShutOut(Why.WRONG_CODE)


class Line:
    """A connection with a limit on its rate. A guest may also answer whatever it is sent."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._allowance, self._at = float(BURST), monotonic()

    async def send(self, text: str) -> None:
        self._allowance += 2
        await self._socket.send(text)

    async def receive(self) -> str | bytes:
        frame, now = await self._socket.recv(), monotonic()
        refill = min((now - self._at) * MESSAGES_A_SECOND, max(0, BURST - self._allowance))
        self._allowance, self._at = self._allowance + refill - 1, now
        if self._allowance < 0:
            raise ShutOut(Why.LIMIT)
        return frame
