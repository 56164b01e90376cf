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
                self.act(TakeOver())
            self._link.send(command)

    def act(self, action: GuestAction) -> None:
        if not self._ended:
            self.room.act(self._member, action)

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


_LONGEST_CARD = max(map(len, Card))


class Relay:
    """This one speaks to a terminal. `PhoneRelay` changes what is sent, for a browser."""

    expected: Any = FromGuest

    def __init__(self, session: MemberSession, socket: Socket) -> None:
        self.session, self.socket = session, socket

    async def run(self) -> None:
        """It raises `TableError` when the room ends the connection, once the game so far has been sent."""
        try:
            await first_of(self._listen(), self._tell_lobbies(), self._tell_games())
        except TableError as error:
            if error.why is not Reason.CLOSED or not self.session.room.paused:
                raise
            await self.tell_lobby(self.session.lobby())  # and no farewell, so that they wait for Continue

    async def tell_lobby(self, lobby: Lobby) -> None:
        await self.socket.send(encode(lobby))

    async def tell_last_game(self, game: str, record: Record) -> None:
        """For a guest who may have missed its end."""
        await self._tell_end(game, record)

    async def tell_game(self, game: str, link: Link) -> None:
        welcome = link.welcome
        seats = tuple(Player(seat.name, seat.bot) for seat in welcome.seats)
        await self.socket.send(encode(Start(game, welcome.rules, seats, welcome.own_seats, welcome.hints)))
        while not isinstance(update := await link.receive(), Finished):
            if isinstance(update, StoodIn):  # what a bot said as it failed could name its cards
                update = update._replace(reason=update.reason and "…")
            if isinstance(update, Happened | StoodIn | Introduced):  # the rest is the host's own business
                await self.socket.send(encode(update) + _padding(update))
        await self._tell_end(game, update.record)

    async def hear(self, message: object) -> None:
        if isinstance(message, Command):
            self.session.command(*message)
        elif isinstance(message, GuestAction):
            self.session.act(message)

    async def _tell_end(self, game: str, record: Record) -> None:
        wins = self.session.room.series_wins(record)
        text = to_json(replace(record, utc_offset=None))  # where the host lives is their own business
        await self.socket.send(
            encode(End(game, text, tuple(wins[seat] for seat in range(len(record.seats)))))
        )

    async def _tell_lobbies(self) -> None:
        async for lobby in self.session.lobbies():
            await self.tell_lobby(lobby)
        await forever()  # `_tell_games` ends the relay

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
