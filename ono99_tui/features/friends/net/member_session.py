"""Connects one member to a room, whether they are the host or a guest behind a relay."""

from collections.abc import AsyncIterator

from ono99_tui.features.friends.lobby import GuestAction, Interrupted, Lobby, Reason, RoomError, TakeOver
from ono99_tui.features.friends.net.guests import Cover, Member
from ono99_tui.features.friends.net.room import Room
from ono99_tui.host import link
from ono99_tui.host.game_loop import LocalLink
from ono99_tui.host.link import Link, PlayCard


class MemberSession:
    """A `MemberSession` is one member's connection to a room. The host has one too, with no socket."""

    def __init__(self, room: Room, member: Member) -> None:
        """Connect the member. This ends their earlier connection, and starts a game that waited for them."""
        self.room, self._member = room, member
        self.game = "" if room.playing or member.seat is not None else room.game
        """This is the id of the game that `next_game` last returned, or of one to skip.

        A game that ended without this member is skipped.
        """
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
            raise RoomError(self._ended)
        assert room.host
        self._close_link()
        seats = [] if self._member.seat is None else [self._member.seat]
        self.game, self._link = room.game, room.host.link(seats, hints=room.game_hints)
        return self._link

    def command(self, game: str, command: link.Command) -> None:
        """Pass a command on to the game, unless it is meant for another game.

        Any card, even one that comes too late, stops the bot that plays for this member.
        """
        if self._link and game == self.game:
            if isinstance(command, PlayCard) and self._member.cover is not Cover.NO:
                self.act(TakeOver())
            self._link.send(command)

    def act(self, action: GuestAction) -> None:
        if not self._ended:
            self.room.act(self._member, action)

    def close(self) -> None:
        """Tell the room that the connection has dropped. The member keeps their seat."""
        if not self._ended:
            self.room.disconnect(self._member)

    def leave(self) -> None:
        """Tell the room that the member is leaving on purpose."""
        if not self._ended:
            self.room.leave(self._member)

    def hang_up(self, why: Reason) -> None:
        """End the session from the room's side, so that `next_game` raises `RoomError`."""
        self._ended = why
        self._close_link(RoomError(why))

    def reseat(self) -> None:
        """Start the game again for this connection, from the seat that the host has just given them."""
        self.game = ""
        self._close_link(Interrupted("seated"))

    def _close_link(self, error: Exception | None = None) -> None:
        if self._link:
            # The host's own link needs no error, because their screen is already closing.
            if error and self._member is not self.room.members.own:
                self._link.deliver(error)
            self._link.close()
