"""Nobody loses their seat: not to a cut connection, and not to a host that stops."""

import asyncio
import json
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from ono99_tui.features.friends.lobby import Interrupted, Reason
from ono99_tui.features.friends.net import room_files
from ono99_tui.features.friends.net.server import RoomServer
from ono99_tui.features.friends.words import out_of_reach
from ono99_tui.host.link import Happened
from tests.features.friends.tables import (
    TWO,
    Lines,
    asking,
    continued,
    events_for,
    hosting,
    knocking,
    lobby_where,
    play,
    presences,
    request_at,
    visiting,
    visiting_by_cable,
)
from tests.hosting import follow
from tests.positions import fresh
from tests.tui.driving import press, running, until

SAMPLES = Path(__file__).parents[2] / "storage" / "samples"


async def test_a_hundred_cuts_lose_no_play_and_make_none_twice():
    async with (
        asyncio.timeout(60),
        hosting(seats=("person", "person", "greedy")) as room,
        visiting_by_cable(room.link) as (ben, cable),
    ):
        cable.cuts = 100
        for _game in range(30):
            await presences(room, "here", "here")
            room.start()
            hosts_play = asyncio.create_task(play(room))
            lines = Lines(await ben.next_game())
            record = await lines.presenter.follow_game()
            assert record.plays == (await hosts_play).plays and not record.stand_in_moves
            assert repr(lines.shown) == repr(events_for(record, [1]))
            assert lines.chosen == [
                (move, each.slot) for move, each in enumerate(record.plays) if each.seat == 1
            ]
            if not cable.cuts:
                break
        assert not cable.cuts


async def test_a_guest_who_missed_the_end_gets_it_and_then_the_rematch():
    async with hosting(people=2, seats=TWO) as room, visiting_by_cable(room.link) as (ben, cable):
        lines = Lines(await ben.next_game())
        cable.unplug()
        await presences(room, "here", "away")
        await lobby_where(ben, lambda lobby: not lobby.connected)
        bens_play = asyncio.create_task(lines.presenter.follow_game())
        room.cover(1)
        record = await play(room)
        room.start()
        cable.plugged_in = True
        assert (await asyncio.wait_for(bens_play, 30)).plays == record.plays
        assert repr(lines.shown) == repr(events_for(record, [1]))
        assert (await ben.next_game()).welcome.own_seats == (1,)


async def test_a_secret_takes_its_seat_back_from_a_connection_that_seems_alive():
    async with (
        hosting(people=2) as room,
        knocking(room.link) as old,
        knocking(room.link, secret=old.secret) as new,
    ):
        assert (await old.until("farewell"))["why"] == Reason.REPLACED
        assert (await new.until("start"))["own_seats"] == [1]


async def test_a_saved_game_opens_twice_at_the_same_link_with_the_same_seats():
    async with hosting(people=2, seats=TWO) as first, visiting(first.link, "Ben") as ben:
        bens_play = asyncio.create_task(follow(await ben.next_game()))
        await follow(await first.next_game(), until=lambda scene: scene.move >= 3)
        first.close()
        await first.left()
        async with continued() as second:
            await follow(await second.next_game(), until=lambda scene: scene.move >= 7)
        async with continued() as third:
            record = await play(third)
            heard = [event for each in await bens_play if isinstance(each, Happened) for event in each.events]
    assert first.link == second.link == third.link
    assert heard == events_for(record, [1]) and not record.stand_in_moves


DAMAGE = {
    "gone": None,
    "cut short": "{",
    "a hash": {"seals": ["", "é"]},
    "too few hashes": {"seals": []},
    "the code": {"code": "\ud800"},
    "the port": {"port": 70000},
    "the address": {"address": "\0"},
    "newer": {"version": 2},
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_without_its_file_a_game_goes_on_at_a_new_link_with_bots_for_the_guests(damage, home):
    async with hosting(people=2, seats=TWO) as first, knocking(first.link):
        pass
    (file,) = home.glob("tables/room-*")
    if damage is None:
        file.unlink()
    else:
        file.write_text(
            damage if isinstance(damage, str) else json.dumps(json.loads(file.read_text()) | damage)
        )
    async with continued() as room, asking(room.link, "Ben") as ben:
        assert room.link != first.link
        assert len(await follow(await room.next_game(), until=lambda scene: scene.move > 3)) > 3
        request = await request_at(room)
        room.give_seat(request.owner, request.id)
        assert (await ben.until("start"))["own_seats"] == [1]


def test_version_1_of_the_files_opens_and_is_written_the_same(home):
    record = fresh(2)
    room = room_files.SavedRoom("k7m2xq", "127.0.0.1", 9999, "", True, "5f1c09a2b7d3e846", ["", "0f" * 32])
    room_files.save_room(record, room)
    room_files.save_secret("k7m2xq", "Ben", "not-a-real-secret")
    written = {file.name: json.loads(file.read_text()) for file in home.glob("tables/*")}
    for name, fields in json.loads((SAMPLES / "tables-v1.json").read_text()).items():
        assert fields.items() <= written[name].items()
        (home / "tables" / name).write_text(json.dumps(fields))
    assert (room_files.load_room(record), room_files.load_secret("k7m2xq", "BEN")) == (
        room,
        "not-a-real-secret",
    )


async def test_deleting_a_hosted_save_forgets_its_table(home):
    async with hosting(people=1):
        assert len(list(home.glob("tables/room-*"))) == 1
    async with running(place="games", names=("Ann",)) as pilot:
        await press(pilot, "3", "2")
    assert not list(home.glob("tables/*"))


async def test_a_host_that_is_killed_between_games_leaves_no_room_behind(home):
    async with hosting(people=1, seats=TWO) as room:
        await play(room)
        await lobby_where(room, lambda lobby: not lobby.playing)
        await until(lambda: not list(home.glob("tables/*")))


async def test_rooms_without_a_saved_game_go_when_a_table_opens(home):
    async with hosting(people=1):
        [needed] = home.glob("tables/*")
    needed.with_name("room-0123456789abcdef.json").write_text("{}")
    async with hosting():
        assert list(home.glob("tables/*")) == [needed]


@pytest.mark.parametrize(("answer", "address"), [(False, "127.0.0.1"), (True, "the network")])
async def test_a_table_that_has_lost_its_link_listens_more_widely_only_if_the_host_agrees(
    answer, address, home, monkeypatch
):
    async with hosting(people=1):
        pass
    next(home.glob("tables/room-*")).unlink()
    monkeypatch.setattr("ono99_tui.features.friends.net.addresses.own_addresses", lambda: ["the network"])
    monkeypatch.setattr(RoomServer, "listen", listen := AsyncMock(return_value=1))
    async with continued(AsyncMock(return_value=answer)):
        assert [call.args[0] for call in listen.call_args_list] == [address]


async def test_guests_are_told_that_the_host_has_left_and_follow_a_game_that_lost_its_last_plays(home):
    async with hosting(people=2, seats=TWO) as first, visiting(first.link, "Ben") as ben:
        [save] = home.glob("saves/*.json")
        last_that_fitted = save.read_bytes()
        bens_play = asyncio.create_task(follow(await ben.next_game()))
        await follow(await first.next_game(), until=lambda scene: scene.move >= 4)
        first.close()
        await first.left()
        assert "the game is saved" in out_of_reach(await lobby_where(ben, lambda lobby: not lobby.connected))
        save.write_bytes(last_that_fitted)
        async with continued() as second:
            with pytest.raises(Interrupted, match="rewound"):
                await bens_play
            anns, bens = await asyncio.gather(play(second), play(ben))
            assert anns.plays == bens.plays


async def test_a_guest_who_sleeps_through_two_endings_stays():
    async with hosting(people=2, seats=TWO) as room, visiting_by_cable(room.link) as (ben, cable):
        link = await ben.next_game()
        cable.unplug()
        await presences(room, "here", "away")
        room.cover(1)
        await play(room)
        room.start()
        await play(room)
        cable.plugged_in = True
        with pytest.raises(Interrupted, match="missed"):
            await follow(link, until=lambda scene: False)
        missed = await play(ben)
        room.start()
        assert (await asyncio.gather(play(room), play(ben)))[1].series == missed.series


async def test_the_series_outlasts_a_long_absence_and_a_restart(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.room.GRACE", 0)
    async with hosting(people=2, seats=TWO) as room, visiting_by_cable(room.link) as (ben, cable):
        await asyncio.gather(play(room), play(ben))
        cable.unplug()
        await presences(room, "here", "away")
        room.start()
        room.close()
        await room.left()
        async with continued() as again:
            cable.plugged_in = True
            anns, bens = await asyncio.gather(play(again), play(ben))
            assert again.series_wins(anns) == ben.series_wins(bens) and ben.series_wins(bens).total() == 2
