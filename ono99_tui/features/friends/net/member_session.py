"""One connection's view of a room: its lobbies and its games. The host's own screen has one too."""

from collections.abc import AsyncIterator

from ono99_tui.features.friends.lobby import Interrupted, Lobby, Reason, TableError, TakeOver, Wish
from ono99_tui.features.friends.net.guest_list import Cover, Member
from ono99_tui.features.friends.net.room import Room
from ono99_tui.table import link
from ono99_tui.table.link import Link, PlayCard
from ono99_tui.table.local_link import LocalLink


class MemberSession:
    def __init__(self, room: Room, member: Member) -> None:
        """This ends the member's earlier connection, and starts a game that was waiting for them."""
        self.room, self._member = room, member
        self.game = "" if room.playing or member.seat is not None else room.game
        """The id of the game that `next_game` last returned. One that ended without them is skipped."""
        self._link: LocalLink | None = None
        self._ended: Reason | None = None
        room.arrive(member, self)

    def lobby(self) -> Lobby:
        return self.room.lobby(self._member)

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self.room.changes.follow(lambda: None if self._ended else self.lobby())

    async def next_game(self) -> Link:
        room = self.room
        await room.changes.until(lambda: self._ended or room.game != self.game)
        if self._ended:
            raise TableError(self._ended)
        assert room.host
        self._close_link()
        seats = [] if self._member.seat is None else [self._member.seat]
        self.game, self._link = room.game, room.host.link(seats, hints=room.game_hints)
        return self._link

    def command(self, game: str, command: link.Command) -> None:
        """Even a card that comes too late shows that they are there again."""
        if self._link and game == self.game:
            if isinstance(command, PlayCard) and self._member.cover is not Cover.NO:
                self.wish(TakeOver())
            self._link.send(command)

    def wish(self, wish: Wish) -> None:
        if not self._ended:
            self.room.wish(self._member, wish)

    def close(self) -> None:
        if not self._ended:
            self.room.disconnect(self._member)

    def leave(self) -> None:
        if not self._ended:
            self.room.leave(self._member)

    def hang_up(self, why: Reason) -> None:
        self._ended = why
        self._close_link(TableError(why))

    def reseat(self) -> None:
        """Start the game again for this connection, from the seat that the host has just given them."""
        self.game = ""
        self._close_link(Interrupted("seated"))

    def _close_link(self, error: Exception | None = None) -> None:
        if self._link:
            if error and self._member is not self.room.members.own:  # the host's screen is closing already
                self._link.deliver(error)
            self._link.close()
