"""What the port gives a browser, without one."""

import asyncio
import json
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect

from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.net import phone as files
from ono99_tui.features.friends.net.protocol import VERSION, Command, Hello, encode
from ono99_tui.host.link import PlayCard, Shown
from ono99_tui.tui.art import LARGE
from ono99_tui.tui.palette import PALETTES
from tests.features.friends.tables import hosting
from tests.hosting import follow


async def fetch(room, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(room.link).port)
    writer.write(f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    head, _gap, body = answer.decode().partition("\r\n\r\n")
    return head, body


async def test_the_page_is_the_same_for_any_code_and_under_any_folder():
    async with hosting() as room:
        paths = (urlsplit(room.link).path, "/", "/ABC234", "/games/abc234/", "/abc234?from=chat")
        ((head, body),) = {await fetch(room, f"GET {path}") for path in paths}
        assert all(word in head for word in ("200 OK", "default-src 'none'", "nosniff", "no-referrer"))
        assert "Join the game" in body
        assert {path.name for path in files.FOLDER.iterdir()} == {*files.FILES, "index.html"}
        for name in files.FILES:
            assert (await fetch(room, f"GET /games/{name}"))[1] == (files.FOLDER / name).read_text("utf-8")


async def test_any_other_path_gets_the_page_and_no_file():
    paths = ("/index.html", "/../pages.py", "/%2e%2e/pages.py", "/..\\pages.py", "/page/", "/page.js/..")
    async with hosting() as room:
        page = await fetch(room, "GET /")
        assert [path for path in paths if await fetch(room, f"GET {path}") != page] == []
        for method in ("POST", "PUT", "DELETE"):
            assert "200" not in (await fetch(room, f"{method} /page.js"))[0].partition("\r\n")[0]


def cards_in(shape):
    if isinstance(shape, dict):
        return [shape["card"]] if "card" in shape else cards_in(list(shape.values()))
    return [card for each in shape for card in cards_in(each)] if isinstance(shape, list) else []


@pytest.mark.parametrize("rules", ["standard", "2022"])
async def test_a_phone_gets_only_its_own_cards_and_those_on_the_table(rules, monkeypatch):
    seed, heard, frames = 0xFEDCBA9876543210, [], []
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    async with hosting(watch=True, people=1, rules=rules) as room, asyncio.timeout(30):
        invitation, secret = read_link(room.link), None
        while not any('"is":"result"' in text for text in heard):  # it rejoins after each of its plays
            async with connect(invitation.socket, proxy=None) as socket:
                await socket.send(encode(Hello(VERSION, invitation.code, "Ben", False, secret, True, "en")))
                async for text in socket:
                    heard.append(text)
                    frame = json.loads(text)
                    secret = frame.get("secret", secret)
                    if frame["is"] == "result":
                        break
                    if frame["is"] != "table" or not frame["settled"]:
                        continue
                    frames.append(frame)
                    command = Shown(frame["move"])
                    if frame["asks"]:
                        slot = next(n for n, card in enumerate(frame["hand"]) if card["legal"])
                        command = PlayCard(0, frame["move"], slot)
                    await socket.send(encode(Command(frame["game"], command)))
                    if frame["asks"]:
                        break
        record = (await follow(await room.next_game()))[-1].record
    own_hands = {game.move: [*map(str, game.hands[0])] for game, _events in record.replay()}
    assert all(cards_in(frame["hand"]) == own_hands[frame["move"]] for frame in frames if frame["asks"])
    for frame in map(json.loads, heard):
        public = ("hand", "pile", *["seats"] * (frame.get("moment") in ("reveal", "won")))
        assert not cards_in({key: value for key, value in frame.items() if key not in public})
    assert not any(str(seed) in text for text in heard)


def test_the_page_draws_in_the_terminals_colours_and_letters():
    """It has copies of its own, because it has no build step."""
    colours, style = PALETTES["dark", "full"], (files.FOLDER / "page.css").read_text("utf-8")
    for character in CHARACTERS.values():
        assert f"--{character.colour}: {colours[character.colour + '-coat']};" in style
    for role in ("ground", "felt", "felt-brink", "gold", "number", "hold", "reverse", "minus", "ninety-nine"):
        assert colours[role] in style
    assert all(colours[f"felt-{heat}"] in style for heat in ("wary", "risky", "bust"))
    art = (files.FOLDER / "art.js").read_text("utf-8")
    assert all(f'"{" ".join(LARGE[each])}"' in art for each in "0123456789-hrd")
