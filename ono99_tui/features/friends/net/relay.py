"""Passes a room's lobbies and games on to one guest's device, and their actions back."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ono99_tui.engine import Card
from ono99_tui.engine.events import Dealt, Drew
from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import GuestAction, Interrupted, Lobby, Reason, TableError, TakeOver
from ono99_tui.features.friends.net.encryption import Socket
from ono99_tui.features.friends.net.guests import Cover, Member
from ono99_tui.features.friends.net.protocol import (
    Command,
    End,
    FromGuest,
    Leave,
    Player,
    Start,
    decode_if_known,
    encode,
)
from ono99_tui.features.friends.net.room import Room
from ono99_tui.host import link
from ono99_tui.host.game_loop import LocalLink
from ono99_tui.host.link import Finished, Happened, Introduced, Link, PlayCard, StoodIn
from ono99_tui.host.waiting import first_of, forever
from ono99_tui.storage.record_file import to_json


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
            raise TableError(self._ended)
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
        """End the session from the room's side, so that `next_game` raises `TableError`."""
        self._ended = why
        self._close_link(TableError(why))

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


_LONGEST_CARD = max(map(len, Card))


class Relay:
    """A `Relay` carries messages between a member's session and a terminal's socket.

    Its subclass `PhoneRelay` changes what is sent, for a browser.
    """

    expected: Any = FromGuest

    def __init__(self, session: MemberSession, socket: Socket) -> None:
        self.session, self.socket = session, socket

    async def run(self) -> None:
        """Relay messages until the guest leaves or the connection ends.

        If the room ends it, raise `TableError` once the game so far has been sent. If the host has left
        during a game, send the paused lobby and return instead.
        """
        try:
            await first_of(self._listen(), self._tell_lobbies(), self._tell_games())
        except TableError as error:
            if error.why is not Reason.CLOSED or not self.session.room.paused:
                raise
            # The guest gets no farewell, so that they wait for the host to continue the game.
            await self.tell_lobby(self.session.lobby())

    async def tell_lobby(self, lobby: Lobby) -> None:
        await self.socket.send(encode(lobby))

    async def tell_last_game(self, game: str, record: Record) -> None:
        """Send the end of the last finished game, for a guest who may have missed it."""
        await self._tell_end(game, record)

    async def tell_game(self, game: str, link: Link) -> None:
        """Send a game's start, each of its updates as it comes, and its end."""
        welcome = link.welcome
        seats = tuple(Player(seat.name, seat.bot) for seat in welcome.seats)
        await self.socket.send(encode(Start(game, welcome.rules, seats, welcome.own_seats, welcome.hints)))
        while not isinstance(update := await link.receive(), Finished):
            if isinstance(update, StoodIn):  # A bot's error message could name its cards.
                update = update._replace(reason=update.reason and "…")
            if isinstance(update, Happened | StoodIn | Introduced):  # Other updates concern only the host.
                await self.socket.send(encode(update) + _padding(update))
        await self._tell_end(game, update.record)

    async def hear(self, message: object) -> None:
        """Pass a guest's command or action on to the session, and ignore any other message."""
        if isinstance(message, Command):
            self.session.command(*message)
        elif isinstance(message, GuestAction):
            self.session.act(message)

    async def _tell_end(self, game: str, record: Record) -> None:
        wins = self.session.room.series_wins(record)
        # The time zone would tell guests where the host lives.
        text = to_json(replace(record, utc_offset=None))
        await self.socket.send(
            encode(End(game, text, tuple(wins[seat] for seat in range(len(record.seats)))))
        )

    async def _tell_lobbies(self) -> None:
        async for lobby in self.session.lobbies():
            await self.tell_lobby(lobby)
        await forever()  # It is `_tell_games` that ends the relay.

    async def _tell_games(self) -> None:
        if last := self.session.room.last_finished:
            await self.tell_last_game(*last)
        while True:
            link = await self.session.next_game()
            with suppress(Interrupted):
                await self.tell_game(self.session.game, link)

    async def _listen(self) -> None:
        while not isinstance(message := decode_if_known(await self.socket.recv(), self.expected), Leave):
            await self.hear(message)
        self.session.leave()


def _padding(update: object) -> str:
    """Return spaces that make every hidden card equally long, since encryption does not hide a length."""
    hidden: list[Card | None] = []
    for event in update.events if isinstance(update, Happened) else ():
        hidden += event.hand if isinstance(event, Dealt) else [event.card] if isinstance(event, Drew) else []
    return " " * sum(_LONGEST_CARD - len(card) for card in hidden if card)
