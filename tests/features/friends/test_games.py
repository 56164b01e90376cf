"""Whole games over real sockets: who sits, who watches, and who is waited for."""

import asyncio
from dataclasses import replace

import pytest

from ono99_tui.engine.rules import EDITIONS, TWISTS
from ono99_tui.features.friends.lobby import Countdown, React, Reason, Rename, TakeOver, WantAgain
from ono99_tui.features.friends.net import room as room_module
from ono99_tui.features.friends.net import server as limits
from ono99_tui.features.friends.net.protocol import Command
from ono99_tui.features.friends.net.room_files import save_secret
from ono99_tui.features.friends.words import fresh_reactions, reaction_of, who_wants_again
from ono99_tui.host import game_loop as host
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import PlayCard, Shown
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.record_file import to_json
from tests.features.friends.tables import (
    TWO,
    hosting,
    knocking,
    lobby_where,
    names,
    play,
    presences,
    visiting,
    why_over,
)
from tests.hosting import finished_records, follow


async def test_a_host_two_guests_and_an_onlooker_finish_a_game_and_a_rematch():
    async with (
        hosting(people=3) as room,
        visiting(room.link, "Ben") as ben,
        visiting(room.link, "Dot", watch=True) as dot,
        visiting(room.link, "Cas") as cas,
    ):
        first = await asyncio.gather(*map(play, (room, ben, cas, dot)))
        assert [record.own_seats for record in first] == [(0,), (1,), (2,), ()]
        assert len({record.plays for record in first}) == 1
        room.start()
        second = await asyncio.gather(*map(play, (room, ben, cas, dot)))
        assert (second[1].seats, second[1].series) == (first[1].seats, first[1].started)
        assert [seat.name for seat in second[1].seats] == ["Ann", "Ben", "Cas", "Kiki"]


async def test_another_line_up_starts_another_series():
    async with hosting(people=2, seats=TWO) as room:
        async with visiting(room.link, "Ben") as ben:
            await asyncio.gather(play(room), play(ben))
        await presences(room, "here")
        async with visiting(room.link, "Cas") as cas:
            room.start()
            record, _theirs = await asyncio.gather(play(room), play(cas))
            assert (record.seats[1].name, record.series) == ("Cas", None)


@pytest.mark.parametrize("edition", EDITIONS)
async def test_play_at_instant_speed_trips_no_limit(edition, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "BURST", 4)  # the TLS handshake, the hello, and a first `shown`
    async with hosting(watch=True, people=1, seats=TWO, rules=edition) as room, visiting(room.link) as guest:
        dropped = asyncio.create_task(lobby_where(room, lambda lobby: lobby.attendees[1].presence != "here"))
        assert (await play(guest)).rules.name == edition
        assert not dropped.done()
        dropped.cancel()


async def test_a_latecomer_watches_and_then_sits_and_nobody_is_told_a_game_that_ended_before_they_came():
    async with hosting(people=1, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        assert (await asyncio.gather(play(room), play(ben)))[1].own_seats == ()
        async with visiting(room.link, "Cas") as cas:
            room.start()
            assert [(await each.next_game()).welcome.own_seats for each in (ben, cas)] == [(1,), (2,)]


async def test_a_bot_covers_for_someone_until_they_return():
    async with hosting(people=2, seats=TWO) as room:
        async with knocking(room.link) as first:
            save_secret(room.link[-6:], "Ben", first.secret)
        await presences(room, "here", "away")
        room.cover(1)
        await presences(room, "here", "covered")
        await follow(await room.next_game(), until=lambda scene: scene.move > 3 and scene.turn.seat == 0)
        async with visiting(room.link, "Ben") as ben:
            link, before = await ben.next_game(), room._room.host.record
            assert before.stand_in_moves == {move for move, each in enumerate(before.plays) if each.seat == 1}
            room._session._link.send(PlayCard(0, len(before.plays), 0))
            await follow(link, until=lambda scene: scene.plays and scene.move > len(before.plays) + 1)
            assert room._room.host.record.stand_in_moves == before.stand_in_moves != set()


async def test_a_game_does_not_open_by_waiting_for_someone_who_is_away():
    async with hosting(seats=TWO) as room:
        async with knocking(room.link):
            pass
        await presences(room, "here", "away")
        room.start()
        await presences(room, "here", "covered")
        assert (await play(room)).remote == {1}


async def test_a_stalled_guest_holds_up_nobody(monkeypatch):
    monkeypatch.setattr(host, "PATIENCE", 0.01)
    async with hosting(seats=TWO) as room, knocking(room.link, watch=True) as stalled:
        room.start()
        await stalled.send(Command((await stalled.until("start"))["game"], Shown(0)))
        assert (await play(room)).progress.winner is not None


async def test_hints_do_not_change_during_a_game():
    async with hosting(people=1) as room:
        room.set_table(Settings(), hints=False, watch=False)
        async with visiting(room.link) as guest:
            assert (await guest.next_game()).welcome.hints


async def test_the_game_is_in_the_guests_own_history_and_not_in_an_onlookers(tmp_path, monkeypatch):
    # The host's own copy is on another computer.
    monkeypatch.setattr("ono99_tui.features.friends.net.room.saving_host", lambda record, _bots: Host(record))
    async with (
        hosting(people=2, seats=TWO) as room,
        visiting(room.link, "Ben") as ben,
        visiting(room.link, "Dot", watch=True) as dot,
    ):
        _anns, bens, _dots = await asyncio.gather(play(room), play(ben), play(dot))
        room.close()
        assert await why_over(ben) is Reason.CLOSED
    assert list(map(to_json, finished_records())) == [to_json(bens)] and bens.own_seats == (1,)
    assert bens.utc_offset is not None
    assert not list(tmp_path.glob("home/tables/*"))


async def test_someone_who_stays_away_is_forgotten_once_they_have_missed_a_whole_game(monkeypatch):
    monkeypatch.setattr(room_module, "GRACE", 0.001)
    async with hosting(seats=TWO) as room:
        async with knocking(room.link):
            await presences(room, "here", "here")
        await presences(room, "here")
        async with knocking(room.link):
            room.start()
        await presences(room, "here", "away")
        room.cover(2)
        await play(room)
        room.start()
        assert (await play(room)).remote == {1}
        await presences(room, "here")


async def test_a_game_whose_only_person_is_away_waits_for_them():
    async with hosting(watch=True, seats=TWO, clock=5) as room:
        async with knocking(room.link) as ben:
            pass
        await presences(room, "here", "away")
        room.start()
        await follow(await room.next_game(), until=lambda scene: scene.turn.seat == 0)
        assert (await lobby_where(room, bool)).attendees[
            1
        ].presence == "away" and room._room._turn_watch._timer is None
        async with knocking(room.link, secret=ben.secret) as back:
            assert (await back.until("start"))["own_seats"] == [0]


async def test_a_bot_plays_for_someone_who_is_connected_until_they_act():
    async with hosting(people=2, seats=TWO, tokens=3) as room, visiting(room.link, "Ben") as ben:
        anns_play = asyncio.create_task(play(room))
        room.cover(1)
        told = await lobby_where(ben, lambda lobby: lobby.played_for_you and lobby.played_for_you.cards > 1)
        assert told.bot_plays_for_you
        ben.act(TakeOver())
        await presences(room, "here", "here")
        so_far = len(room._room.host.record.plays)
        record, _anns = await asyncio.gather(play(ben), anns_play)
        assert record.stand_in_moves and max(record.stand_in_moves) <= so_far


async def test_a_card_that_comes_too_late_takes_the_seat_back_for_an_older_guest():
    async with hosting(people=2, seats=TWO) as room, knocking(room.link) as ben:
        game = (await ben.until("start"))["game"]
        room.cover(1)
        await presences(room, "here", "covered")
        await ben.send(Command(game, PlayCard(1, 999, 0)))
        await presences(room, "here", "here")


async def test_the_clock_counts_down_for_everyone_and_then_plays_a_safe_card():
    async with hosting(people=2, seats=TWO, clock=12) as room, visiting(room.link, "Ben") as ben:
        seen = set()
        watching = asyncio.create_task(lobby_where(room, lambda lobby: seen.add(lobby.countdown)))
        anns_play = asyncio.create_task(play(room))
        await lobby_where(ben, lambda lobby: lobby.played_for_you)
        room.set_clock(5)
        record = await anns_play
        watching.cancel()
    assert {Countdown(1, seconds) for seconds in range(1, 11)} <= seen and Countdown(1, 11) not in seen
    for view, card in record.turns_of(1):
        assert view.move in record.stand_in_moves and card in (view.safe or view.legal)


async def test_whoever_leaves_is_played_for_and_not_dealt_into_the_rematch():
    async with hosting(people=2, seats=TWO) as room:
        async with visiting(room.link, "Ben"):
            pass
        assert (await play(room)).stand_in_moves
        room.start()
        assert [seat.name for seat in (await play(room)).seats] == ["Ann", "Greedy 1"]


async def test_a_reaction_reaches_everyone_one_at_a_time_and_only_from_the_fixed_set(monkeypatch):
    monkeypatch.setattr(room_module, "REACTION_SECONDS", 600)
    async with hosting(people=1) as room, visiting(room.link, "Dot", watch=True) as dot:
        before = await presences(room, "here", "here")
        for action in (React("you stink"), React("phew"), React("nice"), Rename("Dotty")):
            dot.act(action)
        now = await lobby_where(room, lambda lobby: names(lobby)[1] == "Dotty")
        assert [(each.id, reaction_of(each)) for each in fresh_reactions(before, now)] == [(1, "Phew!")]


async def test_the_host_sees_who_wants_another_game_until_it_starts():
    async with hosting(people=2, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        await asyncio.gather(play(room), play(ben))
        ben.act(WantAgain())
        assert who_wants_again(await lobby_where(room, who_wants_again)) == "Ben wants another game."
        room.start()
        assert not who_wants_again(await lobby_where(room, bool))


async def test_a_guest_gets_the_end_even_if_the_table_closes_with_the_last_card():
    async with hosting(people=2, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        bens_play = asyncio.create_task(play(ben))
        record = await play(room)
        room.close()
        assert (await bens_play).plays == record.plays and await why_over(ben) is Reason.CLOSED


@pytest.mark.parametrize("twist", TWISTS)
async def test_a_game_with_a_twist_is_played_to_its_end_and_kept_with_that_twist(twist):
    async with hosting(twist=twist, people=2, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        hosts, bens = await asyncio.gather(play(room), play(ben))
    assert bens.rules == hosts.rules == TWISTS[twist].with_house_rules(0) and bens.plays == hosts.plays


async def test_other_bots_start_another_series():
    async with hosting(people=2, seats=("person", *TWO)) as room, visiting(room.link, "Ben") as ben:
        await asyncio.gather(play(room), play(ben))
        room.set_table(replace(room.table, seats=("person", "person", "easy")), hints=True, watch=False)
        room.start()
        record, _theirs = await asyncio.gather(play(room), play(ben))
    assert (record.seats[2].bot, record.series) == ("easy", None)
