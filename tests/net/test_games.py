"""Whole games over real sockets."""

import asyncio

from tests.hosting import follow
from tests.net.tables import hosting, visiting


async def play(gathering):
    return (await follow(await gathering.next_game()))[-1].record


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
