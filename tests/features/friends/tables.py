"""Hosted tables on 127.0.0.1, with the least that a front end can be."""

import asyncio
import json
import random
from contextlib import aclosing, asynccontextmanager, suppress
from itertools import count, cycle
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from ono99_tui.app.presenter import Presenter
from ono99_tui.engine.events import seen_by
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.net.client import RoomClient
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.net.protocol import VERSION, Hello, encode
from ono99_tui.line_mode.console import Console
from ono99_tui.line_mode.display import LineDisplay
from tests.hosting import follow, local_games, new_session, person, settings_with

TWO = ("person", "greedy")
"""The table for the shortest games."""


@asynccontextmanager
async def hosting(*, watch=False, people=None, public_url=None, clock=0, **table):
    """Its deals are 1, 2, 3 and so on."""
    table, deals = settings_with(**{"tokens": 0, "names": ("Ann",)} | table), count(1)
    with patch("ono99_tui.features.friends._secret_deal", lambda: next(deals)):
        async with leaving(
            await HostedRoom.open(
                local_games(),
                person(table.names[0] if table.names else ""),
                table,
                HostOptions(watch, people, "127.0.0.1", 0, public_url, clock),
            )
        ) as room:
            yield room


@asynccontextmanager
async def leaving(connection):
    try:
        yield connection
    finally:
        connection.close()
        await connection.left()


def not_asked():
    raise RoomError(Reason.NOT_A_ROOM, "the test did not expect the host to be asked")


async def request_at(room):
    return (await lobby_where(room, lambda lobby: lobby.for_host.requests)).for_host.requests[-1]


@asynccontextmanager
async def visiting(link, name="", *, watch=False, on_waiting=not_asked):
    joining = RoomClient.connect(link, person(name), local_games(), watch=watch, on_waiting=on_waiting)
    async with leaving(await joining) as visit:
        yield visit


async def lobby_where(connection, condition):
    async with asyncio.timeout(30), aclosing(connection.lobbies()) as lobbies:
        async for lobby in lobbies:
            if condition(lobby):
                return lobby
    return None


async def presences(connection, *wanted):
    return await lobby_where(
        connection, lambda lobby: tuple(each.presence for each in lobby.attendees) == wanted
    )


async def why_over(connection):
    await lobby_where(connection, lambda lobby: False)
    with pytest.raises(RoomError) as caught:
        while True:
            await connection.next_game()
    return caught.value.why


async def refuse():
    return False


@asynccontextmanager
async def continued(may_use_network=refuse):
    session = new_session()
    (game,) = session.games.unfinished()
    async with leaving(await HostedRoom.reopen(session, game, may_use_network)) as room:
        yield room


def names(lobby):
    return [each.name for each in lobby.attendees]


async def why_not(link, name="Ben", *, watch=False):
    with pytest.raises(RoomError) as caught:
        await RoomClient.connect(link, person(name), local_games(), watch=watch, on_waiting=not_asked)
    return caught.value.why


async def play(connection):
    return (await follow(await connection.next_game()))[-1].record


def events_for(record, seats):
    return [seen_by(event, seats) for _game, events in record.replay() for event in events]


class Typist(Console):
    """Asks about the table, and then tries each card until one is taken."""

    def __init__(self):
        super().__init__(ascii_only=False, number_row={})
        self.lines, self._typed = [], cycle(["last", "players", "hand", "gone", "long", *"11223344", "short"])

    def say(self, *lines):
        self.lines += lines
        assert len(self.lines) < 100_000, "no card is taken"

    async def hear(self):
        return next(self._typed)


class Lines(LineDisplay):
    """The real line mode, which also notes what it was shown and what it chose."""

    def __init__(self, link):
        super().__init__(Typist(), link.welcome, "With friends")
        self.presenter = Presenter(link, self, new_session(say=self._say))
        self.shown, self.chosen = [], []

    def _take(self, event):
        self.shown.append(event)
        super()._take(event)

    async def choose(self, choice):
        self.chosen.append((choice.view.move, slot := await super().choose(choice)))
        return slot


def dial(link, **options):
    return connect(read_link(link).socket, proxy=None, max_queue=None, **options)


class Bare:
    """A guest that speaks only what docs/protocol.md requires, in the clear. It keeps every frame."""

    def __init__(self, socket):
        self.socket, self.frames = socket, []

    async def send(self, message):
        await self.socket.send(encode(message))

    async def until(self, tag, **fields):
        async with asyncio.timeout(30):
            while True:
                self.frames.append(await self.socket.recv())
                if ({"is": tag} | fields).items() <= (message := json.loads(self.frames[-1])).items():
                    return message

    async def dropped(self):
        """Its last frame."""
        with suppress(ConnectionClosed):
            await self.until("nothing")
        return self.frames[-1] if self.frames else None


@asynccontextmanager
async def knocking(link, name="Ben", *, watch=False, secret=None, insist=True, if_asked=None, **options):
    async with dial(link, **options) as socket:
        guest = Bare(socket)
        await guest.send(Hello(VERSION, read_link(link).code, name, watch, secret, insist, None))
        guest.frames.append(await socket.recv())
        if (answer := json.loads(guest.frames[0]))["is"] == "waiting":
            (if_asked or not_asked)()
            answer = await guest.until("admitted")
        guest.secret = answer["secret"]
        yield guest


@asynccontextmanager
async def asking(link, name="Ben", *, watch=False, secret=None):
    """A guest about whom the host is asked."""
    async with dial(link) as socket:
        guest = Bare(socket)
        await guest.send(Hello(VERSION, read_link(link).code, name, watch, secret, False, None))
        await guest.until("waiting")
        yield guest


class Cable:
    """Lies between a guest and the table. While `cuts` are left, it breaks in the middle of some read."""

    def __init__(self, port):
        self.cuts, self.plugged_in, self.delay, self.recording = 0, True, 0, b""
        self._port, self._rng, self._ends = port, random.Random(1), []

    def unplug(self):
        self.plugged_in = False
        for end in self._ends:
            end.transport.abort()

    async def carry(self, from_guest, to_guest):
        self._ends.append(to_guest)
        if not self.plugged_in:
            return self.unplug()
        from_host, to_host = await asyncio.open_connection("127.0.0.1", self._port)
        self._ends.append(to_host)
        rng = self._rng
        doomed, reads, share = (
            rng.choice([to_host, to_guest]),
            rng.randrange(6),
            rng.choice([0, rng.random(), 1]),
        )
        host_notices = rng.random() < 0.7

        async def pump(reader, writer):
            nonlocal reads
            with suppress(OSError):
                while (data := await reader.read(2**16)) and not to_guest.is_closing():
                    self.recording += data
                    if writer is doomed and self.cuts and (reads := reads - 1) < 0:
                        self.cuts -= 1
                        writer.write(data[: int(len(data) * share)])
                        break
                    await asyncio.sleep(self.delay)
                    writer.write(data)
            to_guest.close()
            if host_notices or not self.cuts:
                to_host.close()

        return await asyncio.gather(pump(from_guest, to_host), pump(from_host, to_guest))


@asynccontextmanager
async def by_cable(link):
    url = urlsplit(link)
    cable = Cable(url.port)
    async with await asyncio.start_server(cable.carry, "127.0.0.1", 0) as server:
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}{url.path}", cable
        finally:
            cable.unplug()


@asynccontextmanager
async def visiting_by_cable(link):
    async with by_cable(link) as (far_link, cable), visiting(far_link, "Ben") as guest:
        yield guest, cable
