"""The host and its links, with no front end."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99_tui.engine import events
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.host import game_loop as host_module
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import Happened, PlayCard, Refused, Shown, UsedHelp
from ono99_tui.host.scene import Scene
from ono99_tui.storage.record_file import from_json, to_json
from tests.hosting import finished_records, follow, local_games, saved_records, store
from tests.positions import QUICK, fresh, played, stacked


async def turns(count=20):
    for _ in range(count):
        await asyncio.sleep(0)


async def test_it_plays_a_whole_game_with_no_front_end():
    record = await Host(fresh(4, names=())).run()
    assert record.progress.winner is not None
    assert record.ended > record.started


async def test_a_link_sees_only_its_own_seats_cards():
    host = Host(fresh(4, names=["Ann", "Ben", "Cas"], rules=QUICK))
    owners = [(0, 2), (1,), ()]
    *heard, _record = await asyncio.gather(*(follow(host.link(seats)) for seats in owners), host.run())
    for seats, updates in zip(owners, heard, strict=True):
        happened = [update for update in updates if isinstance(update, Happened)]
        seen = [event for update in happened for event in update.events]
        shown = {event.seat for event in seen if isinstance(event, events.Drew) and event.card}
        shown |= {event.seat for event in seen if isinstance(event, events.Dealt) and any(event.hand)}
        assert shown == set(seats)
        assert [update.move for update in happened] == list(range(len(happened)))


@given(
    edition=st.sampled_from(list(EDITIONS)),
    players=st.integers(2, 6),
    seed=st.integers(0, 999),
    moves=st.integers(0, 12),
    seats=st.sampled_from([(), (0,), (1,), (0, 1)]),
    rng=st.randoms(use_true_random=False),
)
def test_games_that_differ_only_in_hidden_cards_send_the_same(edition, players, seed, moves, seats, rng):
    """The other game has the same plays, but every card that the link never sees lies elsewhere."""
    start = fresh(players, seed, EDITIONS[edition], names=["someone"] * players)
    record = played(start, lambda view: view.move == moves or view.total > 70 or view.out)
    if len(record.shuffles) > 1 or record.progress.out:
        return  # the end of a round turns hands up
    places = {(seat, slot): 4 * seat + slot for seat in range(players) for slot in range(4)}
    seen = {place for (seat, _slot), place in places.items() if seat in seats}
    for drawn, (seat, _card, slot) in enumerate(record.plays, 4 * players):
        seen |= {places[seat, slot], drawn} if seat in seats else {places[seat, slot]}
        places[seat, slot] = drawn
    deck = list(record.shuffles[0])
    hidden = [place for place in range(len(deck)) if place not in seen]
    for place, card in zip(hidden, rng.sample([deck[place] for place in hidden], len(hidden)), strict=True):
        deck[place] = card
    other = replace(record, shuffles=(tuple(deck),))

    async def all_that_is_sent(game):
        host = Host(replace(game, plays=()))
        link, rest = host.link(seats), host.link(set(range(players)) - set(seats))
        for move, (seat, _card, slot) in enumerate(game.plays):
            for pried in set(range(players)) - set(seats):
                link.send(PlayCard(pried, move, 0))
            (link if seat in seats else rest).send(PlayCard(seat, move, slot))
        link.close()
        again = host.link(seats)
        queued = [await each.receive() for each in (link, again) for _ in range(each._updates.qsize())]
        return repr([link.welcome, again.welcome, queued])

    if EDITIONS[edition].can_bust or not other.progress.out:
        assert asyncio.run(all_that_is_sent(record)) == asyncio.run(all_that_is_sent(other))


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_scene_rebuilds_every_view_from_one_seats_events(edition):
    for seed in range(6):
        record = played(fresh(2 + seed % 5, seed, EDITIONS[edition]))
        scene = Scene.empty(record.rules, len(record.seats))
        for game, happened in record.replay():
            scene = scene.after_all(events.seen_by(event, [1]) for event in happened)
            if game.winner is None and 1 not in game.out:
                assert scene.view(1) == game.view(1)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (PlayCard(2, 0, 1), Refused.NOT_YOUR_SEAT),
        (UsedHelp(2), Refused.NOT_YOUR_SEAT),
        (PlayCard(1, 0, 1), Refused.NOT_YOUR_TURN),
        (PlayCard(0, 1, 1), Refused.NOT_YOUR_TURN),
        (PlayCard(0, 0, 0), Refused.NOT_THAT_CARD),
        (PlayCard(0, 0, 4), Refused.NOT_THAT_CARD),
        (PlayCard(0, 0, -1), Refused.NOT_THAT_CARD),
        (PlayCard(0, 0, True), Refused.NOT_THAT_CARD),
    ],
)
async def test_a_bad_command_is_refused_and_changes_nothing(command, refusal):
    host = Host(stacked(["99 1 2 3", "4 5 6 7", "1 1 2 2"], rules=EDITIONS["2022"], names="ABC"))
    link, before = host.link([0, 1]), host.record
    await link.receive()
    link.send(command)
    assert (await link.receive(), host.record) == (refusal, before)


async def test_a_play_sent_twice_is_made_once():
    host = Host(stacked(["double 2 3 4", "5 6 7 8"], names="AB"))
    link = host.link([0, 1])
    for command in (PlayCard(0, 0, 0), PlayCard(1, 1, 0), PlayCard(1, 1, 0)):
        link.send(command)
    assert [await link.receive() for _ in range(4)][-1] is Refused.NOT_YOUR_TURN
    assert len(host.record.plays) == 2


def test_a_seat_belongs_to_one_link_and_a_bots_to_none():
    host = Host(fresh(2))
    host.link([0])
    for seat in (0, 1, 2):
        with pytest.raises(ValueError, match="free seats"):
            host.link([seat])


async def test_a_link_that_raises_stalls_or_closes_harms_no_other(monkeypatch):
    monkeypatch.setattr(host_module, "PATIENCE", 0.01)
    host = Host(start := fresh(3, rules=QUICK, bot="greedy"))
    player, _stalled, leaving, failing = host.link([0]), host.link(), host.link(), host.link()

    async def leave():
        await follow(leaving, until=lambda scene: scene.move == 3)
        leaving.close()

    *_, error, record = await asyncio.gather(
        follow(player),
        leave(),
        follow(failing, until=lambda scene: 1 / 0),
        host.run(),
        return_exceptions=True,
    )
    assert (type(error), record.plays) == (ZeroDivisionError, played(start).plays)


async def test_bots_wait_for_a_link_that_is_alone(monkeypatch):
    monkeypatch.setattr(host_module, "PATIENCE", 0)
    host = Host(fresh(2, names=()))
    link, running = host.link(), asyncio.create_task(host.run())
    await link.receive()
    await turns()
    assert host.record.plays == ()
    link.send(Shown(0))
    assert (await link.receive()).move == 1
    link.close()
    assert len((await running).plays) == 1


async def test_a_fault_in_the_host_reaches_its_links(monkeypatch):
    monkeypatch.setattr("ono99_ai.simple.Normal.choose", lambda self, view: 1 / 0)
    host = Host(fresh(2, names=()))
    results = await asyncio.gather(follow(host.link()), host.run(), return_exceptions=True)
    assert [type(result) for result in results] == [ZeroDivisionError] * 2


@pytest.mark.parametrize("seed", range(8))
async def test_quitting_and_continuing_changes_nothing(seed):
    async def play(record, until):
        host = Host(record)
        link, running = host.link([0]), asyncio.create_task(host.run())
        await follow(link, until)
        link.close()
        return from_json(to_json(await running))

    record = start = fresh(3, seed, QUICK, bot="easy")
    for stop in sorted(Random(seed).sample(range(1, 20), 3)):
        record = await play(record, lambda scene, stop=stop: scene.move >= stop)
    assert (await play(record, lambda scene: False)).plays == (await play(start, lambda scene: False)).plays


def doomed_among_bots():
    return stacked(["10 10 10 10", "99 hold hold 5", "hold 2 2 2"], "10 9 9", QUICK, bot="hard")


async def test_once_the_last_person_is_out_the_game_is_lost_whatever_they_do():
    games = local_games()
    link = games.host_record(doomed_among_bots())
    await follow(link, until=lambda scene: 0 in scene.out)
    link.close()
    [game] = games.finished()
    assert (game.won, game.has_opponents, saved_records()) == (False, True, [])
    assert finished_records()[0].ended


def test_a_lost_game_whose_process_died_is_counted_too():
    lost = played(doomed_among_bots(), lambda view: 0 in view.out)
    store(fresh()).write_text(to_json(lost))
    assert [game.won for game in local_games().finished()] == [False]
    assert saved_records() == []


async def test_help_is_marked_for_each_seat():
    host = Host(fresh(3, names="AB"))
    host.link([0, 1]).send(UsedHelp(1))
    assert host.record.helped == {1}


async def test_bots_do_not_queue_behind_whatever_fills_the_default_executor():
    """On Windows, Textual's timers do."""
    loop, over = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    blocker = loop.run_in_executor(None, over.wait, 60)
    await Host(fresh(2, rules=QUICK, names=())).run()
    assert not blocker.done()
    over.set()


async def test_leaving_saves_a_game_whose_file_has_gone(home):
    link = local_games().host_record(fresh())
    [path] = home.glob("saves/*.json")
    path.unlink()
    link.close()
    assert len(saved_records()) == 1
