"""Whole games over real sockets: who sits, who watches, and who is waited for."""

import asyncio
from unittest.mock import Mock

import pytest

from ono99_tui.engine.rules import EDITIONS
from ono99_tui.features.friends.lobby import Reason
from ono99_tui.features.friends.net import limits
from ono99_tui.features.friends.net import room as room_module
from ono99_tui.features.friends.net.messages import Command
from ono99_tui.settings.declarations import Settings
from ono99_tui.table import host
from ono99_tui.table.link import PlayCard, Shown
from tests.features.friends.tables import (
    TWO,
    hosting,
    knocking,
    lobby_where,
    play,
    presences,
    visiting,
    why_not,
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
    monkeypatch.setattr(limits, "BURST", 2)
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
        async with visiting(room.link, "Ben"):
            room.cover(1)
            await presences(room, "here", "here")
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


@pytest.mark.parametrize("people", [None, 2], ids=["in the lobby", "in a game"])
async def test_someone_who_is_removed_is_told_and_stays_out(people):
    async with hosting(people=people, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        room.remove(1)
        assert (await why_over(ben), await why_not(room.link, "Ben")) == (Reason.REMOVED, Reason.REMOVED)
        room.remove(0)
        await presences(room, "here")
        room.start()
        record = await play(room)
        assert (len(record.people), bool(record.stand_in_moves)) == ((2, True) if people else (1, False))


async def test_someone_who_stays_away_is_forgotten_but_not_during_their_game(monkeypatch):
    monkeypatch.setattr(room_module, "GRACE", 0.001)
    async with hosting(seats=TWO) as room:
        async with knocking(room.link):
            await presences(room, "here", "here")
        await presences(room, "here")
        async with knocking(room.link):
            room.start()
        async with knocking(room.link, "Cas"):
            await presences(room, "here", "away", "here")
        await presences(room, "here", "away")  # Cas went later, and had no seat
        room.cover(2)
        await play(room)
        await presences(room, "here")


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
    monkeypatch.setattr(
        "ono99_tui.table.local_games.SaveFile", Mock(new=lambda record: None)
    )  # the host's is elsewhere
    async with (
        hosting(people=2, seats=TWO) as room,
        visiting(room.link, "Ben") as ben,
        visiting(room.link, "Dot", watch=True) as dot,
    ):
        _anns, bens, _dots = await asyncio.gather(play(room), play(ben), play(dot))
        room.close()
        assert await why_over(ben) is Reason.CLOSED
    assert finished_records() == [bens] and bens.own_seats == (1,)
    assert not list(tmp_path.glob("home/tables/*"))
