"""The host decides who sits down. Whoever is in doubt waits, and sees nothing of the table."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from ono99_tui.features.friends.lobby import Doubt, Reason, Sit
from ono99_tui.features.friends.net import guests as door
from ono99_tui.features.friends.net.guests import Admission, Device
from ono99_tui.features.friends.net.protocol import Hello
from ono99_tui.features.friends.words import news_about_you
from tests.features.friends.tables import (
    TWO,
    asking,
    continued,
    hosting,
    knocking,
    lobby_where,
    names,
    presences,
    request_at,
    visiting,
    why_not,
)

SECRET = "made by the guest, and long enough"
HOME, ELSEWHERE = "192.0.2.10", "192.0.2.66"


def tags(guest):
    return {json.loads(frame)["is"] for frame in guest.frames}


@pytest.mark.parametrize("people", [None, 2], ids=["in the lobby", "in a game"])
@pytest.mark.parametrize(
    "again",
    [{"secret": SECRET}, {}, {"name": "Nobody"}, {"name": "", "watch": True}],
    ids=["same browser", "empty browser", "other name", "onlooker"],
)
async def test_after_a_removal_the_host_is_asked_about_every_new_device(people, again):
    async with hosting(people=people, seats=TWO) as room, knocking(room.link, "Quin", secret=SECRET) as quin:
        room.remove(1)
        await quin.until("farewell", why="removed")
        async with asking(room.link, **{"name": "Quin"} | again) as back:
            request = await request_at(room)
            assert (request.doubt, names(await lobby_where(room, bool))) == (Doubt.REMOVAL, ["Ann"])
            room.refuse(request.id)
            await back.until("farewell", why="removed", detail="refused")
        assert tags(back) == {"waiting", "farewell"}


async def test_someone_who_was_removed_by_mistake_gets_their_own_seat_back():
    async with hosting(people=3) as room, knocking(room.link), knocking(room.link, "Quin") as quin:
        seat = (await quin.until("start"))["own_seats"]
        room.remove(2)
        async with asking(room.link, "quin") as back:
            request = await request_at(room)
            room.give_seat(request.owner, request.id)
            assert (await back.until("start"))["own_seats"] == seat
            assert names(await presences(room, "here", "here", "here")) == ["Ann", "Ben", "Quin"]


async def test_someone_who_was_let_back_in_is_never_told_that_they_are_removed():
    async with hosting() as room:
        async with knocking(room.link, watch=True, secret=SECRET) as ben:
            room.remove(1)
            await ben.until("farewell", why="removed")
        async with asking(room.link, watch=True, secret=SECRET) as ben:
            room.let_in((await request_at(room)).id)
            await ben.until("admitted")
        await presences(room, "here")
        async with knocking(room.link, watch=True, secret=SECRET):
            await presences(room, "here", "here")


@pytest.mark.parametrize(
    ("seated", "typed", "seat"),
    [
        (("Jan", "Janneke"), "Janneke", 2),
        (("Janneke", "Jan"), "JAN", 2),
        (("Grandma Josephine", "Grandma Josepha"), "Grandma Josepha", 2),
        (("Grandma Josephine", "Bo"), "Grandma Josepha", None),
    ],
)
async def test_only_a_whole_name_suggests_a_seat_also_after_a_restart(seated, typed, seat):
    async with hosting() as room:
        async with knocking(room.link, seated[0]), asking_or_knocking(room, seated[1]):
            room.start()
        room.close()
        await room.left()
    async with continued() as room, asking(room.link, typed):
        lobby = await lobby_where(room, lambda lobby: lobby.for_host.requests)
        owners = [each.seat for each in lobby.for_host.seats if each.id == lobby.for_host.requests[0].owner]
        assert owners == ([seat] if seat else [])


def asking_or_knocking(room, name):
    """A guest whom the host lets in as someone new, if it is asked."""
    return knocking(room.link, name, if_asked=lambda: room.let_in(room._room.door.requests[0].id))


async def test_a_name_that_only_starts_like_a_players_is_someone_new():
    async with hosting(people=2) as room, knocking(room.link, "Jan"), knocking(room.link, "Janneke") as new:
        assert (await new.until("start"))["own_seats"] == []


@pytest.mark.parametrize("people", [None, 2], ids=["in the lobby", "in a game"])
async def test_a_move_to_another_device_leaves_one_ben(people):
    async with (
        hosting(people=people, seats=TWO) as room,
        knocking(room.link) as old,
        asking(room.link) as new,
    ):
        request = await request_at(room)
        assert request.doubt is Doubt.NAME
        room.give_seat(request.owner, request.id)
        await old.until("farewell", why="replaced")
        await new.until("admitted")
        room.start()
        start = await new.until("start")
        assert ([seat["name"] for seat in start["seats"]], start["own_seats"]) == (["Ann", "Ben"], [1])
        async with asking(room.link, secret=old.secret):
            assert (await request_at(room)).doubt is Doubt.NAME


async def test_another_ben_is_not_taken_for_the_one_who_is_away():
    async with hosting() as room:
        async with knocking(room.link):
            pass
        async with asking(room.link) as other:
            room.let_in((await request_at(room)).id)
            await other.until("admitted")
            assert names(await presences(room, "here", "away", "here")) == ["Ann", "Ben", "Ben 2"]


@pytest.mark.parametrize(
    ("devices", "asked"),
    [
        ([(HOME, False), (HOME, False)], False),
        ([(HOME, False), (ELSEWHERE, False)], True),
        ([(HOME, False), (ELSEWHERE, True)], True),
        ([(HOME, False), (HOME, True), (ELSEWHERE, True)], True),
        ([(HOME, True), (ELSEWHERE, False)], True),
        ([(HOME, True), (ELSEWHERE, True)], False),
    ],
)
async def test_a_secret_that_could_be_overheard_counts_only_from_its_own_address(devices, asked):
    def enter(table, device):
        return table._room.enter(
            Hello(1, "", "Ben", False, SECRET, True, None), Device(*device), lambda: None
        )

    async with hosting() as room:
        assert all(isinstance(enter(room, device), Admission) for device in devices[:-1])
        room.start()
        room.close()
        await room.left()
    async with continued() as room:
        entry = enter(room, devices[-1])
        assert (getattr(entry, "doubt", None) is Doubt.ADDRESS) == asked


async def test_a_removal_is_remembered_when_the_table_opens_again():
    async with hosting(people=2) as room, knocking(room.link), knocking(room.link, "Quin", watch=True):
        room.remove(2)
    async with continued() as room, asking(room.link, "Quin"):
        assert (await request_at(room)).doubt is Doubt.REMOVAL


async def test_an_onlooker_whose_connection_drops_is_not_asked_about_again():
    async with hosting() as room, knocking(room.link, "Quin"):
        room.remove(1)
        async with asking(room.link, "Telly", watch=True, secret=SECRET) as telly:
            room.let_in((await request_at(room)).id)
            await telly.until("admitted")
        await presences(room, "here")
        async with knocking(room.link, "Telly", watch=True, secret=SECRET):
            await presences(room, "here", "here")


async def test_a_request_goes_with_its_connection_and_there_are_only_so_many(monkeypatch):
    monkeypatch.setattr(door, "MOST_REQUESTS", 2)
    async with hosting() as room, knocking(room.link):
        async with asking(room.link), asking(room.link, secret=SECRET), asking(room.link, secret=SECRET):
            assert await why_not(room.link, "Ben") is Reason.LIMIT
            assert await why_not(room.link + "x", "Ben") is Reason.WRONG_CODE
        await lobby_where(room, lambda lobby: not lobby.for_host.requests)


async def test_other_guests_hear_nothing_of_a_request_and_closing_the_table_ends_it():
    async with hosting() as room, knocking(room.link, "Cas") as cas, knocking(room.link, "Quin"):
        room.remove(2)
        async with asking(room.link, "Zed") as zed:
            await request_at(room)
            room.close()
            await zed.until("farewell", why="closed")
        await cas.dropped()
        assert "Zed" not in "".join(cas.frames)


async def test_a_terminal_is_told_that_it_waits_and_then_sits_down():
    told = asyncio.Event()
    async with hosting() as room, knocking(room.link):

        async def answer():
            await told.wait()
            room.let_in((await request_at(room)).id)

        answering = asyncio.create_task(answer())
        async with visiting(room.link, "Ben", on_waiting=told.set) as second:
            assert (await lobby_where(second, bool)).me.name == "Ben 2"
        await answering


async def test_an_onlooker_is_offered_a_seat_that_comes_free():
    async with hosting() as room, AsyncExitStack() as stack:
        guests = [await stack.enter_async_context(visiting(room.link, f"Guest {n}")) for n in range(7)]
        assert await why_not(room.link, "Ivy") is Reason.FULL
        ivy = await stack.enter_async_context(visiting(room.link, "Ivy", watch=True))
        full = await lobby_where(ivy, bool)
        guests[0].close()
        free = await lobby_where(ivy, lambda lobby: lobby.may_sit)
        assert news_about_you(full, free) == ["A seat is free. You can take it for the next game."]
        ivy.act(Sit())
        await lobby_where(ivy, lambda lobby: not lobby.me.watches)
        room.start()
        assert (await ivy.next_game()).welcome.own_seats == (7,)


async def test_a_guest_who_waits_is_told_that_the_game_is_saved_if_the_host_leaves_it():
    async with hosting(people=2) as room, knocking(room.link), asking(room.link, "Ben") as second:
        room.close()
        await second.until("farewell", why="closed", detail="paused")
