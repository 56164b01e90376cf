"""Passes a guest's lobbies and games on to their browser, and their commands back."""

import asyncio
import json

from ono99_tui.net.attendance import Attendance
from ono99_tui.net.codec import decode
from ono99_tui.net.limits import Line
from ono99_tui.net.messages import AskHint, Command, FromPage, Leave
from ono99_tui.net.phone.lobby import Shape, lobby_shape
from ono99_tui.net.phone.table import PhoneTable
from ono99_tui.table.link import Finished, Happened, StoodIn
from ono99_tui.table.threads import first_of
from ono99_tui.text.language import speaking

PULSE_SECONDS = 5
"""A page cannot see pings, so it needs something else by which to notice a dead connection."""


async def attend_phone(attendance: Attendance, line: Line, languages: str) -> None:
    with speaking(languages):
        await _Phone(attendance, line).run()


class _Phone:
    def __init__(self, attendance: Attendance, line: Line) -> None:
        self._attendance, self._line = attendance, line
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
        async for lobby in self._attendance.lobbies():
            await self._send(lobby_shape(lobby))

    async def _tell_games(self) -> None:
        while True:
            link, room = await self._attendance.next_game(), self._attendance.room
            if not (link.welcome.own_seats or room.playing):
                continue  # whoever comes between two games waits in the lobby
            self._table = table = PhoneTable(self._attendance.game, link, room.series_wins)
            while not isinstance(update := await link.receive(), Finished):
                if isinstance(update, StoodIn):
                    table.stand_in(update.seat)
                elif isinstance(update, Happened):
                    for frame in table.frames(update):
                        await self._send(frame)

    async def _listen(self) -> None:
        while True:
            message = decode(await self._line.receive(), FromPage)
            if isinstance(message, Leave):
                self._attendance.leave()
                return
            if (table := self._table) and table.game == message.game:
                match message:
                    case Command(_, command):
                        table.link.send(command)
                    case AskHint(_, move) if hint := table.hint(move):
                        await self._send(hint)
