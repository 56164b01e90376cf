"""A recording of a terminal's traffic holds nothing, and the terminal never falls back to the clear."""

import asyncio
import json
import re
import subprocess
import sys

import pytest
from websockets.asyncio.server import serve

from ono99_tui.engine.cards import Card
from ono99_tui.engine.events import Dealt, Drew
from ono99_tui.features.friends.lobby import Reason
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL
from ono99_tui.features.friends.net.protocol import Hello, encode
from ono99_tui.features.friends.net.relay import _padding
from ono99_tui.features.friends.net.room_files import load_secret
from ono99_tui.host.link import Happened
from tests.features.friends.tables import (
    TWO,
    Bare,
    by_cable,
    dial,
    hosting,
    knocking,
    play,
    visiting,
    why_not,
)

READABLE = "|".join([*(f'"{card}"' for card in Card), "Annabel", "Benjamin", '"is"'])


@pytest.fixture
def unmasked(monkeypatch):
    """A guest's frames are masked with a key that travels with them, which hides nothing. So leave it out."""
    monkeypatch.setattr("websockets.frames.secrets.token_bytes", lambda count: bytes(count), raising=False)


async def test_a_recording_of_a_whole_game_holds_no_card_name_code_or_secret(unmasked):
    async with hosting(people=2, seats=TWO, names=("Annabel",)) as room, by_cable(room.link) as (link, cable):
        async with visiting(link, "Benjamin") as ben:
            secret = load_secret(room.link[-6:], "Benjamin")
            await asyncio.gather(play(room), play(ben))
        assert secret and len(cable.recording) > 5000
        assert not re.search(f"{READABLE}|{room.link[-6:]}|{secret}".encode(), cable.recording)
        async with knocking(link, "Cas", compression=None, user_agent_header=None) as in_the_clear:
            await in_the_clear.until("lobby")
        assert b"Annabel" in cable.recording and room.link[-6:].encode() in cable.recording


def test_the_length_of_a_message_does_not_give_a_hidden_card_away():
    updates = [Happened(0, (Dealt(0, (card,) * 4), Drew(0, 0, card))) for card in Card]
    assert len({len(encode(update) + _padding(update)) for update in updates}) == 1


async def test_a_host_that_cannot_encrypt_is_told_nothing_and_the_guest_is_told_to_update():
    heard = []

    async def older_host(socket):
        heard.extend([frame async for frame in socket])

    async with serve(older_host, "127.0.0.1", 0) as server:
        assert await why_not(f"127.0.0.1:{server.sockets[0].getsockname()[1]}/k7m2xq") is Reason.VERSION
    assert heard == []


@pytest.mark.parametrize("frame", ["{}", b"\x16\x03\x01 not TLS", b"\xff" * 99])
async def test_a_handshake_that_is_not_tls_is_dropped(frame, monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.server.HELLO_SECONDS", 0.5)
    async with hosting() as room, dial(room.link, subprotocols=[SUBPROTOCOL]) as socket:
        await socket.send(frame)
        assert await Bare(socket).dropped() is None


async def test_an_earlier_release_is_told_to_update_and_another_program_with_its_library_is_not():
    async with hosting() as room:
        hello = encode(Hello(1, room.link[-6:], "Ben", False, None, False, None))
        for frame, answer in ((hello, "farewell"), (json.dumps(json.loads(hello)), "admitted")):
            async with dial(room.link, compression=None) as socket:
                await socket.send(frame)
                assert (await Bare(socket).until(answer)).get("why", "version") == "version"


def test_a_game_alone_loads_no_cryptography():
    script = "import sys, ono99_tui.main as cli; cli.main(['play']); print('cryptography' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], input=b"1\n").endswith(
        (b"False\n", b"False\r\n")
    )
