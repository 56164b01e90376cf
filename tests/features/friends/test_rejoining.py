"""Nobody loses their seat: not to a cut connection, and not to a host that stops."""

import asyncio
import json
import random
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ono99_tui.features.friends.lobby import Reason
from ono99_tui.features.friends.net import client, table_files
from ono99_tui.features.friends.net.hosted import HostedTable
from ono99_tui.settings.declarations import Settings
from ono99_tui.table import host
from ono99_tui.table.link import Happened
from ono99_tui.table.local_games import LocalGames
from tests.features.friends.tables import (
    TWO,
    Lines,
    events_for,
    hosting,
    knocking,
    leaving,
    lobby_where,
    play,
    presences,
    visiting,
)
from tests.hosting import follow
from tests.positions import fresh
from tests.ui.driving import press, running, until

SAMPLES = Path(__file__).parents[2] / "storage" / "samples"


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(client, "_PAUSES", (0, *[0.01] * 3000))
    monkeypatch.setattr(host, "PATIENCE", 0.01)


class Cable:
    """Lies between a guest and the table. While `cuts` are left, it breaks in the middle of some read."""

    def __init__(self, port):
        self.cuts, self.plugged_in = 0, True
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
                    if writer is doomed and self.cuts and (reads := reads - 1) < 0:
                        self.cuts -= 1
                        writer.write(data[: int(len(data) * share)])
                        break
                    writer.write(data)
            to_guest.close()
            if host_notices or not self.cuts:
                to_host.close()

        return await asyncio.gather(pump(from_guest, to_host), pump(from_host, to_guest))


@asynccontextmanager
async def visiting_by_cable(link):
    url = urlsplit(link)
    cable = Cable(url.port)
    async with await asyncio.start_server(cable.carry, "127.0.0.1", 0) as server:
        try:
            async with visiting(f"127.0.0.1:{server.sockets[0].getsockname()[1]}{url.path}", "Ben") as guest:
                yield guest, cable
        finally:
            cable.unplug()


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


@asynccontextmanager
async def continued():
    games = LocalGames()
    (game,) = games.unfinished()
    async with leaving(await HostedTable.reopen(games, game, Settings())) as room:
        yield room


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
    "a seal": {"seals": ["", "é"]},
    "too few seals": {"seals": []},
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
    async with continued() as room, visiting(room.link, "Ben") as ben:
        assert room.link != first.link and (await ben.next_game()).welcome.own_seats == ()
        assert len(await follow(await room.next_game(), until=lambda scene: scene.move > 3)) > 3


def test_version_1_of_the_files_opens_and_is_written_the_same(home):
    record = fresh(2)
    room = table_files.SavedRoom("k7m2xq", "127.0.0.1", 9999, "", True, "5f1c09a2b7d3e846", ["", "0f" * 32])
    table_files.save_room(record, room)
    table_files.save_secret("k7m2xq", "Ben", "not-a-real-secret")
    written = {file.name: json.loads(file.read_text()) for file in home.glob("tables/*")}
    assert written == json.loads((SAMPLES / "tables-v1.json").read_text())
    assert (table_files.load_room(record), table_files.load_secret("k7m2xq", "BEN")) == (
        room,
        "not-a-real-secret",
    )


async def test_deleting_a_hosted_save_forgets_its_table(home):
    async with hosting(people=1):
        assert len(list(home.glob("tables/room-*"))) == 1
    async with running(place="games") as pilot:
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
