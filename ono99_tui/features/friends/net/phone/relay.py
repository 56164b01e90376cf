"""Passes a guest's lobbies and games on to their browser, and their commands back."""

import asyncio
import json

from ono99_tui.engine.events import Won
from ono99_tui.features.friends.net.codec import decode
from ono99_tui.features.friends.net.limits import LimitedSocket
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.messages import AskHint, Command, FromPage, Leave
from ono99_tui.features.friends.net.phone.lobby import Shape, lobby_shape
from ono99_tui.features.friends.net.phone.table import PhoneTable
from ono99_tui.table.link import Finished, Happened, StoodIn
from ono99_tui.table.threads import first_of
from ono99_tui.text.language import speaking

PULSE_SECONDS = 5
"""A page cannot see pings, so it needs something else by which to notice a dead connection."""


async def attend_phone(session: MemberSession, line: LimitedSocket, languages: str) -> None:
    with speaking(languages):
        await _Phone(session, line).run()


class _Phone:
    def __init__(self, session: MemberSession, line: LimitedSocket) -> None:
        self._session, self._line = session, line
        self._table: PhoneTable | None = None

    async def run(self) -> None:
        await first_of(self._tell_lobbies(), self._tell_games(), self._listen(), self._pulse())

    async def _send(self, shape: Shape) -> None:
        await self._line.send(json.dumps(shape, separators=(",", ":")))

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send({"is": "pulse"})

    async def _tell_lobbies(self) -> None:
        async for lobby in self._session.lobbies():
            await self._send(lobby_shape(lobby))

    async def _tell_games(self) -> None:
        while True:
            link, room = await self._session.next_game(), self._session.room
            if not (link.welcome.own_seats or room.playing):
                continue  # whoever comes between two games waits in the lobby
            self._table = table = PhoneTable(self._session.game, link)
            while not isinstance(update := await link.receive(), Finished):
                if isinstance(update, StoodIn):
                    table.stand_in(update.seat)
                elif isinstance(update, Happened):
                    if isinstance(update.events[-1], Won) and (last := room.last_finished):
                        table.series_wins = await room.series_wins(last[1])
                    for frame in table.frames(update):
                        await self._send(frame)

    async def _listen(self) -> None:
        while True:
            message = decode(await self._line.receive(), FromPage)
            if isinstance(message, Leave):
                self._session.leave()
                return
            if (table := self._table) and table.game == message.game:
                match message:
                    case Command(_, command):
                        table.link.send(command)
                    case AskHint(_, move) if hint := table.hint(move):
                        await self._send(hint)
