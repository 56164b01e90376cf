"""The messages stay as they are, and neither end takes anything else."""

import asyncio
import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from ono99_tui.engine import Card, events
from ono99_tui.engine.record import HOSTED
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.engine.seats import Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence, Reason, TableError
from ono99_tui.features.friends.net import client
from ono99_tui.features.friends.net import messages as m
from ono99_tui.features.friends.net.codec import ProtocolError, decode, encode
from ono99_tui.features.friends.net.remote_link import RemoteLink
from ono99_tui.storage.record_file import to_json
from ono99_tui.table.link import Finished, Happened, Introduced, PlayCard, Shown, StoodIn, UsedHelp
from tests.features.friends.tables import Lines, events_for, visiting, why_not, why_over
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
    *(m.Admitted("secret"), *map(m.Farewell, Reason), LOBBY),
    m.Start("g", STANDARD, (Seat("Ann"), Seat("Bo", "easy")), (0,), True),
    *(Happened(7, (event,)) for event in EVENTS),
    *(StoodIn(1, "mine", None), Introduced(1, ":-)"), m.End("g", "{}")),
]
GOLDEN = Path(__file__).with_name("protocol-v1.jsonl")


def test_every_message_is_as_its_sample():
    """Field names are on the wire, so renaming one needs a new version."""
    frames = GOLDEN.read_text().splitlines()
    assert list(map(encode, MESSAGES)) == frames
    assert repr([decode(frame, m.FromGuest | m.FromHost | m.AskHint) for frame in frames]) == repr(MESSAGES)
    assert all(f'"is":"{tag}"' in "".join(frames) for tag in m.TAGS.values())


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
        link = RemoteLink(m.Start("g", rules, record.seats, (0,), True), print)
        link.deliver(Happened(0, tuple(events_for(record, [0]))))
        assert link.latest_move == len(record.plays)


def script_of(record):
    """What an honest host says to seat 0."""
    steps = [tuple(events.seen_by(each, [0]) for each in happened) for _game, happened in record.replay()]
    start = m.Start("g", record.rules, record.seats, (0,), True)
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
    async def tell(socket):
        with suppress(ConnectionClosed):
            await socket.recv()
            for frame in frames:
                await socket.send(frame)
            await socket.wait_closed()

    server = await serve(tell, "127.0.0.1", 0, compression=None)
    return server, f"127.0.0.1:{server.sockets[0].getsockname()[1]}/abc"


async def sit_through(link):
    """Line mode shows all that the guest let through."""
    async with visiting(link) as guest:
        why = await why_over(guest)
    if game := guest._link:
        game._updates.put_nowait(Finished("the end"))
        await Lines(game).presenter.follow_game()
    return why


async def test_a_bad_host_ends_in_shut_out_and_never_in_a_traceback(tries=40):
    tables = ((2, STANDARD.with_house_rules(1)), (3, EDITIONS["2022"]))
    scripts = [script_of(finished(fresh(players, 1, rules))) for players, rules in tables]
    frames, whys = [], []
    server, link = await mock_host(frames)
    async with server:
        for seed in range(tries):
            frames[:] = [*spoiled(scripts[seed % 2], random.Random(seed)), encode(m.Farewell(Reason.REMOVED))]
            try:
                whys.append(await asyncio.wait_for(sit_through(link), 30))
            except TableError as error:
                whys.append(error.why)
    assert whys.count(Reason.NOT_A_TABLE) > tries / 4 and Reason.REMOVED in whys


async def test_a_host_that_admits_and_then_says_nothing_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(client, "_LOBBY_SECONDS", 0.05)
    server, link = await mock_host([encode(m.Admitted("secret"))])
    async with server:
        assert await why_not(link) is Reason.UNREACHABLE
