"""The relay for a browser. In place of events it sends what to draw, in the browser's own language."""

import asyncio
import json
from collections.abc import Sequence

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import Lobby
from ono99_tui.features.friends.net.encryption import Socket
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.messages import AskHint, FromPage
from ono99_tui.features.friends.net.phone.lobby import lobby_shape
from ono99_tui.features.friends.net.phone.result import result_shape
from ono99_tui.features.friends.net.phone.shapes import Shape
from ono99_tui.features.friends.net.phone.table import PhoneTable
from ono99_tui.features.friends.net.relay import Relay
from ono99_tui.table.link import Finished, Happened, Link, StoodIn
from ono99_tui.table.threads import first_of
from ono99_tui.text.language import speaking

PULSE_SECONDS = 5
"""A page cannot see pings, so it needs something else by which to notice a dead connection."""


class PhoneRelay(Relay):
    expected = FromPage

    def __init__(self, session: MemberSession, socket: Socket, languages: str) -> None:
        super().__init__(session, socket)
        self._languages = languages
        self._lobby: Lobby | None = None
        self._table: PhoneTable | None = None

    async def run(self) -> None:
        with speaking(self._languages):
            await first_of(super().run(), self._pulse())

    async def tell_lobby(self, lobby: Lobby) -> None:
        before, self._lobby = self._lobby, lobby
        await self._send(lobby_shape(lobby, before))

    async def tell_last_game(self, game: str, record: Record) -> None:
        me = self.session.lobby().me
        by_name = [seat for seat in record.people if record.seats[seat].name == me.name][:1]
        own_seats = [me.seat] if me.seat is not None and game == self.session.room.game else by_name
        await self._tell_result(game, record, own_seats)

    async def tell_game(self, game: str, link: Link) -> None:
        if not (link.welcome.own_seats or self.session.room.playing):
            return  # whoever comes between two games waits in the lobby
        self._table = table = PhoneTable(game, link, self.session.room.series)
        while not isinstance(update := await link.receive(), Finished):
            if isinstance(update, StoodIn):
                table.stand_in(update.seat)
            elif isinstance(update, Happened):
                for frame in table.frames(update):
                    await self._send(frame)
        await self._tell_result(game, update.record, link.welcome.own_seats)

    async def hear(self, message: object) -> None:
        if not isinstance(message, AskHint):
            await super().hear(message)
        elif self._table and self._table.game == message.game and (hint := self._table.hint(message.move)):
            await self._send(hint)

    async def _tell_result(self, game: str, record: Record, own_seats: Sequence[int]) -> None:
        room = self.session.room
        faces = self.session.lobby().faces if game == room.game else {}
        await self._send(result_shape(game, record, own_seats, room.series_wins(record), faces))

    async def _send(self, shape: Shape) -> None:
        await self.socket.send(json.dumps(shape, separators=(",", ":")))

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send({"is": "pulse"})
