"""Passes a room's lobbies and games on to one guest's device, and their actions back."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ono99_tui.engine import Card
from ono99_tui.engine.events import Dealt, Drew
from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import GuestAction, Interrupted, Lobby, Reason, RoomError
from ono99_tui.features.friends.net.encryption import Socket
from ono99_tui.features.friends.net.member_session import MemberSession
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
from ono99_tui.host.link import Finished, Happened, Introduced, Link, StoodIn
from ono99_tui.host.waiting import first_of, forever
from ono99_tui.storage.record_file import to_json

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

        If the room ends it, raise `RoomError` once the game so far has been sent. If the host has left
        during a game, send the paused lobby and return instead.
        """
        try:
            await first_of(self._listen(), self._tell_lobbies(), self._tell_games())
        except RoomError as error:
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
