"""Who gets in, and the limits. Past one the sender is dropped, and the game goes on."""

import asyncio
import re
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import AsyncMock, Mock
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import InvalidStatus

from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import Reason, RoomError
from ono99_tui.features.friends.net import server as limits
from ono99_tui.features.friends.net.client import RoomClient
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.net.protocol import Command
from ono99_tui.features.friends.words import describe_for_command
from ono99_tui.host.link import Shown
from ono99_tui.settings.declarations import Settings
from tests.features.friends.tables import (
    TWO,
    Bare,
    dial,
    hosting,
    knocking,
    not_asked,
    presences,
    visiting,
    why_not,
)
from tests.hosting import follow, local_games, person


@asynccontextmanager
async def a_game_that_goes_on():
    async with hosting(people=2, seats=TWO) as room, visiting(room.link, "Cas") as cas:
        yield room
        links = await room.next_game(), await cas.next_game()
        await asyncio.gather(*(follow(link, until=lambda scene: scene.move > 2) for link in links))


async def test_guessing_stops_for_a_minute_but_not_for_a_seats_secret(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", clock := Mock(return_value=0))
    async with a_game_that_goes_on() as room, knocking(room.link) as ben:
        wrong = [await why_not(room.link + "x") for _ in range(limits.GUESSES_A_MINUTE + 1)]
        assert wrong == [Reason.WRONG_CODE] * limits.GUESSES_A_MINUTE + [Reason.LIMIT]
        assert await why_not(room.link, "Dot") is Reason.LIMIT
        async with knocking(room.link, secret=ben.secret):
            clock.return_value = 60
        assert await why_not(room.link + "x") is Reason.WRONG_CODE


async def test_connections_that_never_shake_hands_count_and_make_way_for_a_guest(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 5)
    monkeypatch.setitem(limits.SOCKET_OPTIONS, "open_timeout", 600)
    async with a_game_that_goes_on() as room, AsyncExitStack() as stack, asyncio.timeout(30):
        idle = [await asyncio.open_connection("127.0.0.1", urlsplit(room.link).port) for _ in range(8)]
        for _reader, writer in idle:
            stack.callback(writer.close)
        async with visiting(room.link, "Ben"):
            assert [await reader.read() for reader, _writer in idle[:5]] == [b""] * 5
            assert not any(reader.at_eof() for reader, _writer in idle[5:])


async def test_a_connection_that_says_no_hello_is_dropped(monkeypatch):
    async with a_game_that_goes_on() as room:
        monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
        async with dial(room.link) as silent:
            assert await Bare(silent).dropped() is None


@pytest.mark.parametrize(
    "frame",
    [
        '{"is":"command","game":"%s","command":{"is":"shown","move":0}}' % ("g" * limits.MESSAGE_BYTES),
        '{"is":"command","game":"g","command":{"is":"play","seat":1,"move":0,"slot":true}}',
        "[" * 2000,
        b"\xff",
    ],
    ids=["too big", "true for 1", "too deep", "not text"],
)
async def test_a_bad_frame_drops_its_sender(frame):
    async with a_game_that_goes_on() as room, knocking(room.link, watch=True) as ben:
        await ben.socket.send(frame)
        await ben.dropped()
        await presences(room, "here", "here")


async def test_a_flood_drops_its_sender(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    async with a_game_that_goes_on() as room, knocking(room.link, watch=True) as ben:
        for _ in range(limits.BURST + 12):
            await ben.send(Command("", Shown(0)))
        assert (await ben.until("farewell"))["why"] == Reason.LIMIT


async def test_answers_do_not_pay_for_more_questions(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0)
    line = limits.LimitedSocket(AsyncMock())
    with pytest.raises(RoomError):
        for _ in range(limits.BURST + 1):
            await line.send(await line.recv())


async def test_a_guest_who_stops_reading_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0)
    aborted = asyncio.Event()
    full = Mock(send=lambda text: aborted.wait(), transport=Mock(abort=aborted.set))
    await asyncio.wait_for(limits.LimitedSocket(full).send(""), 30)
    assert aborted.is_set()


@pytest.mark.parametrize(
    ("origin", "let_in"),
    [
        ("http://127.0.0.1:{port}", True),
        ("https://cards.example", True),
        ("http://127.0.0.1:1", False),
        ("https://cards.example.evil.example", False),
        ("null", False),
        ("", False),
    ],
)
async def test_only_the_tables_own_page_may_open_it(origin, let_in):
    async with hosting(public_url="https://Cards.example:443/ono/") as room:
        assert room.link.startswith("https://Cards.example:443/ono/")
        link = f"127.0.0.1:{room._port}/ono/{room.link[-6:]}"  # as the proxy would pass it on
        try:
            async with knocking(link, additional_headers={"Origin": origin.format(port=room._port)}):
                assert let_in
        except InvalidStatus as error:
            assert (let_in, error.response.status_code) == (False, 403)


async def test_another_version_is_told_so_whatever_its_hello_holds():
    async with hosting() as room, dial(room.link) as newer:
        await newer.send('{"version":2,"greeting":[]}')
        assert await Bare(newer).dropped() == '{"is":"farewell","why":"version","detail":""}'


async def test_a_full_table_still_takes_onlookers_up_to_a_limit(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.guests.MOST_ATTENDEES", 9)
    async with hosting() as room, AsyncExitStack() as stack:
        for number in range(7):
            await stack.enter_async_context(knocking(room.link, f"Guest {number}"))
        assert await why_not(room.link) is Reason.FULL
        await stack.enter_async_context(knocking(room.link, watch=True))
        for watch in (False, True):
            with pytest.raises(RoomError) as caught:
                await RoomClient.connect(
                    room.link, person("Ivy"), local_games(), watch=watch, on_waiting=not_asked
                )
            assert describe_for_command(caught.value).startswith("There is no space")


async def test_a_port_in_use_and_a_port_with_no_table():
    async with hosting() as room:
        with pytest.raises(RoomError) as caught:
            await HostedRoom.open(
                local_games(), person(), Settings(), HostOptions(listen="127.0.0.1", port=room._port)
            )
    assert (caught.value.why, caught.value.detail) == (Reason.PORT_IN_USE, str(room._port))
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        assert await why_not(f"127.0.0.1:{bound.getsockname()[1]}/abc") is Reason.UNREACHABLE


async def test_a_proxy_in_the_environment_is_not_used(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in ("https_proxy", "http_proxy", "ws_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        async with hosting() as room, visiting(room.link):
            assert await presences(room, "here", "here")


async def test_a_proxy_that_drops_the_upgrade_is_named():
    async def pass_on(reader, writer):
        head = re.sub(rb"(?im)^(upgrade|connection):.*\n", b"", await reader.readuntil(b"\r\n\r\n"))
        from_table, to_table = await asyncio.open_connection("127.0.0.1", room._port)
        to_table.write(head)
        writer.write(await from_table.read())
        writer.close()
        to_table.close()

    async with hosting() as room, await asyncio.start_server(pass_on, "127.0.0.1", 0) as proxy:
        assert (
            await why_not(f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}/{room.link[-6:]}") is Reason.PROXY
        )


@pytest.mark.parametrize(("status", "why"), [(505, Reason.PROXY), (502, Reason.UNREACHABLE)])
async def test_a_proxy_that_speaks_old_http_is_told_from_a_host_that_is_down(status, why):
    def refuse(socket, _request):
        return socket.respond(status, "")

    async with serve(None, "127.0.0.1", 0, process_request=refuse) as proxy:
        assert await why_not(f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}/abcdef") is why


def test_the_suite_notices_a_process_that_listens_beyond_loopback(stray_listeners):
    """The guard refuses before the system is asked."""
    script = (
        "import socket, sys; sys.exit(socket.socket.bind.__name__ == 'bind' or socket.socket().bind(('', 0)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 1
    assert stray_listeners.read_text() == "('', 0)\n"
    stray_listeners.write_text("")
