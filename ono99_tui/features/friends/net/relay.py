"""Passes a guest's lobbies and games on to their terminal, and their commands back."""

from ono99_tui.features.friends.net.codec import decode, encode
from ono99_tui.features.friends.net.limits import LimitedSocket
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.messages import Command, End, FromGuest, Leave, Start
from ono99_tui.storage.record_file import to_json
from ono99_tui.table.link import Finished, Happened, Introduced, Link, StoodIn
from ono99_tui.table.threads import first_of


class Relay:
    def __init__(self, session: MemberSession, line: LimitedSocket) -> None:
        self._session, self._line = session, line
        self._link: Link | None = None

    async def run(self) -> None:
        await first_of(self._tell_lobbies(), self._tell_games(), self._listen())

    async def _tell_lobbies(self) -> None:
        async for lobby in self._session.lobbies():
            await self._line.send(encode(lobby))

    async def _tell_games(self) -> None:
        if last := self._session.room.last_finished:
            await self._line.send(encode(End(last[0], to_json(last[1]))))
        while True:
            self._link = link = await self._session.next_game()
            welcome = link.welcome
            start = Start(self._session.game, welcome.rules, welcome.seats, welcome.own_seats, welcome.hints)
            await self._line.send(encode(start))
            while not isinstance(update := await link.receive(), Finished):
                if isinstance(update, StoodIn):  # what a bot said as it failed could name its cards
                    update = update._replace(reason=update.reason and "…")
                if isinstance(update, Happened | StoodIn | Introduced):  # the rest is the host's own business
                    await self._line.send(encode(update))
            await self._line.send(encode(End(start.game, to_json(update.record))))

    async def _listen(self) -> None:
        while True:
            match decode(await self._line.receive(), FromGuest):
                case Command(self._session.game, command) if self._link:
                    self._link.send(command)
                case Leave():
                    self._session.leave()
                    return
