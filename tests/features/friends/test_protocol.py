"""The messages stay as they are, and neither end takes anything else."""

import asyncio
import itertools
import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from ono99_tui.engine import Card, events
from ono99_tui.engine.rules import EDITIONS, STANDARD, TWISTS
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends.lobby import (
    NO_SPACE,
    REFUSED,
    Attendee,
    Countdown,
    Lobby,
    PlayedFor,
    Presence,
    React,
    Reacted,
    Reason,
    Rename,
    RoomError,
    Sit,
    TakeOver,
    WantAgain,
)
from ono99_tui.features.friends.net import client
from ono99_tui.features.friends.net import protocol as m
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL, EncryptedSocket, host_context
from ono99_tui.features.friends.net.protocol import ProtocolError, decode, encode
from ono99_tui.features.friends.net.remote_link import RemoteLink
from ono99_tui.host.link import Happened, Introduced, PlayCard, Shown, StoodIn, UsedHelp
from ono99_tui.storage.record_file import to_json
from ono99_tui.storage.summary import HOSTED
from tests.features.friends.tables import (
    TWO,
    Lines,
    events_for,
    hosting,
    knocking,
    lobby_where,
    names,
    play,
    visiting,
    why_not,
    why_over,
)
from tests.positions import cards, fresh, played, stacked

LOBBY = Lobby((Attendee(0, "Ann", Presence.HERE, False, 0),), 0, STANDARD, ("easy",), True, True)
EVENTS = (
    *(events.RoundStarted(1, 0, 46), events.Dealt(0, (Card("9"), None)), Turn(1, -1, 2, 1)),
    *(events.Played(1, 2, Card.HOLD, 90), events.Swapped(1), events.Reshuffled(40), events.Drew(1, 2, None)),
    *(events.Busted(1, Card("9"), 99), events.Stuck(1), events.TokenLost(1, 2), events.WentOut(1)),
    *(events.RoundEnded((tuple(Card), ())), events.Won(1)),
)
MESSAGES = [
    m.Hello(m.VERSION, "k7m2xq", "Zoë", False, None, False, None),
    *(m.Command("g", command) for command in (PlayCard(1, 7, 2), Shown(7), UsedHelp(1))),
    m.Leave(),
    m.AskHint("g", 7),
    *(m.Admitted("secret"), *(m.Farewell(why) for why in Reason if why is not Reason.PROXY), LOBBY),
    m.Start("g", STANDARD, (m.Player("Ann"), m.Player("Bo", "easy")), (0,), True),
    *(Happened(7, (event,)) for event in EVENTS),
    *(StoodIn(1, "mine", None), Introduced(1, ":-)"), m.End("g", "{}")),
]
GOLDEN = Path(__file__).with_name("protocol-v1.jsonl")


ADDED = [
    m.Hello(m.VERSION, "k7m2xq", "Zoë", False, "a" * 32, False, None),
    *(React("nice"), Rename("Zoë"), WantAgain(), TakeOver()),
    m.Farewell(Reason.FULL, NO_SPACE),
    LOBBY._replace(
        attendees=(Attendee(0, "Ann", Presence.HERE, False, 0, False, True, Reacted("nice", 1)),),
        clock=20,
        countdown=Countdown(0, 3),
        played_for_you=PlayedFor(2, Card.HOLD, 1),
        paused=True,
    ),
    m.End("g", "{}", (2, 0)),
    m.Hello(m.VERSION, "k7m2xq", "Ben", False, None, False, None, face="cap"),
    *(m.Waiting(), Sit(), Rename("", "bow"), m.Farewell(Reason.REMOVED, REFUSED)),
    LOBBY._replace(rules=TWISTS["fives"], attendees=(Attendee(0, "Ann", Presence.HERE, False, 0, out=True),)),
]


def holds(new, old):
    """Whether it is the same, but for fields that have been added."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return all(itertools.starmap(holds, zip(new, old, strict=True))) if isinstance(old, list) else new == old


def test_every_message_is_as_its_sample():
    """Field names are on the wire. A field may be added, but none may be renamed or left out."""
    frames = (
        GOLDEN.read_text().splitlines() + GOLDEN.with_name("protocol-v1-added.jsonl").read_text().splitlines()
    )
    assert holds([json.loads(encode(each)) for each in MESSAGES + ADDED], list(map(json.loads, frames)))
    assert repr([decode(frame, m.FromGuest | m.FromHost | m.AskHint) for frame in frames]) == repr(
        MESSAGES + ADDED
    )
    assert all(f'"is":"{tag}"' in "".join(frames) for tag in m.TAGS.values())


def test_the_page_on_the_protocol_names_every_message_and_field():
    page = (Path(__file__).parents[3] / "docs/protocol.md").read_text("utf-8")
    fields = {
        key
        for each in MESSAGES + ADDED
        for _holder, key in places_in(json.loads(encode(each)))
        if isinstance(key, str)
    }
    assert [word for word in {*m.TAGS.values(), *fields} if f"`{word}`" not in page] == []


async def test_a_guest_that_knows_only_the_required_messages_is_sent_no_others():
    async with hosting(people=2, seats=TWO, clock=5) as room, knocking(room.link) as ben:
        room.act(React("nice"))
        room.cover(1)
        await play(room)
        room.close()
        await ben.until("farewell", why="closed")
    known = GOLDEN.read_text()
    assert [
        word
        for word in re.findall(r'"(?:is|why|presence)":"(?!covered)[^"]+"', "".join(ben.frames))
        if word not in known
    ] == []


async def test_a_guest_ignores_an_unknown_message():
    server, link = await mock_host([encode(m.Admitted("secret")), '{"is":"fireworks"}', encode(LOBBY)])
    async with server, visiting(link) as guest:
        assert names(await lobby_where(guest, bool)) == ["Ann"]


async def test_the_host_ignores_an_unknown_message_too():
    async with hosting() as room, knocking(room.link) as ben:
        await ben.socket.send('{"is":"fireworks"}')
        await ben.socket.send('{"is":"command","game":"g","command":{"is":"wave"}}')
        await ben.send(Rename("Benny"))
        assert await lobby_where(room, lambda lobby: names(lobby) == ["Ann", "Benny"])


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from([*m.TAGS.values()]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["is", "seat"]), inner),
    max_leaves=4,
)


@settings(max_examples=25)
@given(JSON, st.binary(), st.integers(0, 999))
def test_the_codec_gives_a_message_or_garbled_at_both_ends(stranger, noise, at):
    frames = [noise, json.dumps(stranger)]
    for message in MESSAGES:
        places = list(places_in(fields := json.loads(encode(message))))
        holder, key = places[at % len(places)]
        holder[key] = stranger
        frames.append(json.dumps(fields))
    for frame in frames:
        for end in (m.FromGuest, m.FromHost):
            with suppress(ProtocolError):
                message = decode(frame, end)
                assert isinstance(message, end) and repr(decode(encode(message), end)) == repr(message)


def finished(record):
    return replace(played(record), kind=HOSTED, ended=record.started)


@pytest.mark.parametrize("rules", [*EDITIONS.values(), STANDARD.with_house_rules(1, True, True)])
def test_a_guest_finds_every_real_game_possible(rules):
    records = [fresh(players, players, rules) for players in (2, rules.max_players)]
    if rules.is_swap(cards("99 99 99 99")):
        records += [
            stacked(hands, rules=rules) for hands in (["99 99 99 99", "2 3 4 5"], ["2 3 4 5", "99 99 99 99"])
        ]
    for record in map(finished, records):
        link = RemoteLink(start_of(record), 0, None, print)
        link.deliver(Happened(0, tuple(events_for(record, [0]))))
        assert link.latest_move == len(record.plays)


def start_of(record):
    return m.Start("g", record.rules, tuple(m.Player(*seat[:2]) for seat in record.seats), (0,), True)


def script_of(record):
    """What an honest host says to seat 0."""
    steps = [tuple(events.seen_by(each, [0]) for each in happened) for _game, happened in record.replay()]
    start = start_of(record)
    opening = [m.Admitted("secret"), LOBBY, start, StoodIn(1, "mine", "why"), Introduced(1, ":-)")]
    return [*opening, *(Happened(*step) for step in enumerate(steps)), m.End("g", to_json(record))]


def spoiled(script, rng):
    """With something left out, said twice, moved or changed, and every type still right."""
    script = [json.loads(encode(message)) for message in script]
    rare = [each for each in script if len(each.get("events", ())) != 3]
    holder, key = rng.choice(list(places_in([rng.choice(rng.choice([rare, script]))])))
    if key == 0 and holder[0] in script:
        holder, key = script, script.index(holder[0])
    match holder[key]:
        case _ if isinstance(holder, list) and rng.random() < 0.8:
            item = rng.choice([holder.pop, holder.__getitem__])(key)
            holder[(at := rng.randrange(len(holder) + 1)) : at] = [item] * rng.randrange(2)
        case bool(flag):
            holder[key] = not flag
        case int(number):
            holder[key] = rng.choice([number - 1, number + 1, 0, -1, 8, 10**9])
        case list(items):
            holder[key] = rng.choice([[], items * 2])
        case str() | None if key != "is":
            holder[key] = rng.choice([*Card, None, "\x1b[2J{0}", *EDITIONS])
    return [json.dumps(message) for message in script]


async def mock_host(frames):
    async def tell(connection):
        with suppress(ConnectionClosed):
            socket = await EncryptedSocket.start(connection, host_context())
            await socket.recv()
            for frame in frames:
                await socket.send(frame)
            await connection.wait_closed()

    server = await serve(tell, "127.0.0.1", 0, compression=None, subprotocols=[SUBPROTOCOL])
    return server, f"127.0.0.1:{server.sockets[0].getsockname()[1]}/abc"


async def sit_through(link):
    """Line mode shows all that the guest let through."""
    async with visiting(link) as guest:
        why = await why_over(guest)
    if game := guest._link:
        with suppress(RoomError):
            await Lines(game).presenter.follow_game()
    return why


async def test_a_bad_host_ends_in_an_error_and_never_in_a_traceback(tries=40):
    tables = ((2, STANDARD.with_house_rules(1)), (3, EDITIONS["2022"]))
    scripts = [script_of(finished(fresh(players, 1, rules))) for players, rules in tables]
    frames, whys = [], []
    server, link = await mock_host(frames)
    async with server:
        for seed in range(tries):
            frames[:] = [*spoiled(scripts[seed % 2], random.Random(seed)), encode(m.Farewell(Reason.REMOVED))]
            try:
                whys.append(await asyncio.wait_for(sit_through(link), 30))
            except RoomError as error:
                whys.append(error.why)
    assert whys.count(Reason.NOT_A_ROOM) > tries / 4 and Reason.REMOVED in whys


async def test_a_host_that_admits_and_then_says_nothing_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(client, "_LOBBY_SECONDS", 0.05)
    server, link = await mock_host([encode(m.Admitted("secret"))])
    async with server:
        assert await why_not(link) is Reason.UNREACHABLE
