"""One connection's share of a room: its lobbies and its games. The host's own screen has one too."""

from collections.abc import AsyncIterator
from typing import Self

from ono99_tui.features.friends.lobby import Lobby, Reason, TableError
from ono99_tui.features.friends.net.guest_list import Member
from ono99_tui.features.friends.net.room import Room
from ono99_tui.table.link import Link


class MemberSession:
    def __init__(self, room: Room, member: Member) -> None:
        self.room, self._member = room, member
        self.game = "" if room.playing or member.seat is not None else room.game
        """The last one given. A game that ended without them is not given at all."""
        self._link: Link | None = None
        self._ended: Reason | None = None

    @classmethod
    def begin(cls, room: Room, member: Member) -> Self:
        """This ends the member's earlier connection, and starts a game that was waiting for them."""
        self = cls(room, member)
        room.arrive(member, self._hang_up)
        return self

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self.room.changes.follow(self._lobby)

    async def next_game(self) -> Link:
        room = self.room
        await room.changes.until(lambda: room.game != self.game and not self._ended)
        assert room.host
        self._close_link()
        seats = [] if self._member.seat is None else [self._member.seat]
        self.game, self._link = room.game, room.host.link(seats, hints=room.game_hints)
        return self._link

    def close(self) -> None:
        if not self._ended:
            self.room.disconnect(self._member)

    def leave(self) -> None:
        if not self._ended:
            self.room.leave(self._member)

    def _hang_up(self, why: Reason) -> None:
        self._ended = why
        self._close_link()

    def _lobby(self) -> Lobby:
        if self._ended:
            raise TableError(self._ended)
        return self.room.lobby(self._member)

    def _close_link(self) -> None:
        if self._link:
            self._link.close()
