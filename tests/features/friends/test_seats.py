"""One person, one seat."""

import asyncio
import json
from contextlib import AsyncExitStack
from unittest.mock import Mock

import pytest

from ono99_tui.features.friends.lobby import Interrupted, Reason, Rename
from ono99_tui.features.friends.net.protocol import Hello
from ono99_tui.features.friends.words import leave_warning, news_about_you
from ono99_tui.storage.people import player_of
from tests.features.friends.tables import (
    TWO,
    Bare,
    continued,
    dial,
    hosting,
    knocking,
    lobby_where,
    names,
    play,
    presences,
    visiting,
    why_not,
    why_over,
)
from tests.hosting import follow

SECRET = "made by the guest, and long enough"


@pytest.mark.parametrize("people", [None, 2], ids=["in the lobby", "in a game"])
async def test_the_same_hello_twice_is_one_person(people):
    async with (
        hosting(people=people) as room,
        knocking(room.link, secret=SECRET, insist=False),
        knocking(room.link, secret=SECRET, insist=False) as second,
    ):
        assert (second.secret, names(await lobby_where(room, bool))) == (SECRET, ["Ann", "Ben"])


async def test_a_second_window_takes_the_seat_and_closing_it_keeps_the_secret():
    async with hosting(people=2) as room, visiting(room.link, "Ben") as first:
        async with visiting(room.link, "BEN") as second:
            assert (await second.next_game()).welcome.own_seats == (1,)
        assert await why_over(first) is Reason.REPLACED
        async with visiting(room.link, "Ben") as third:
            assert (await third.next_game()).welcome.own_seats == (1,)


async def test_watching_takes_no_seat_and_two_without_a_name_are_two():
    async with (
        hosting() as room,
        knocking(room.link) as ben,
        knocking(room.link, "Telly", watch=True, secret=ben.secret, insist=False),
        visiting(room.link),
        visiting(room.link),
    ):
        lobby = await presences(room, *["here"] * 5)
        assert [each.watches for each in lobby.attendees] == [False, False, True, False, False]


async def test_someone_who_is_removed_is_told_and_a_bot_finishes_their_game():
    async with hosting(people=2, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        room.remove(0)
        room.remove(1)
        assert await why_over(ben) is Reason.REMOVED and (await play(room)).stand_in_moves


async def test_a_device_that_was_removed_while_away_is_told():
    async with hosting() as room:
        async with knocking(room.link) as ben:
            pass
        room.remove(1)
        async with dial(room.link) as socket:
            await (by_itself := Bare(socket)).send(
                Hello(1, room.link[-6:], "Ben", False, ben.secret, True, None)
            )
            await by_itself.until("farewell", why="removed")


async def test_the_host_gives_a_seat_to_its_owners_other_device_and_it_outlasts_a_restart():
    async with hosting(people=2, seats=TWO) as room:
        async with knocking(room.link):
            pass
        async with visiting(room.link, "Benjamin") as ben:
            watching = await ben.next_game()
            lobby = await presences(room, "here", "away", "here")
            assert lobby.attendees[1] in lobby.for_host.seats
            room.give_seat(1, 2)
            with pytest.raises(Interrupted, match="seated"):
                await follow(watching)
            seated = await ben.next_game()
            assert (seated.welcome.own_seats, names(await presences(room, "here", "here"))) == (
                (1,),
                ["Ann", "Ben"],
            )
            room.close()
            await room.left()
            async with continued() as again:
                record, _bens = await asyncio.gather(play(again), follow(seated))
                assert not record.stand_in_moves
                assert names(await presences(again, "here", "here")) == ["Ann", "Ben"]


async def test_an_onlooker_who_is_given_a_seat_can_come_back_to_it():
    async with hosting(people=2, seats=TWO) as room:
        async with knocking(room.link):
            pass
        async with visiting(room.link, "Cas", watch=True) as cas:
            await cas.next_game()
            room.give_seat(1, 2)
            assert (await cas.next_game()).welcome.own_seats == (1,)
        async with visiting(room.link, "Cas") as cas:
            assert (await cas.next_game()).welcome.own_seats == (1,)


async def test_a_new_name_outlasts_a_restart():
    async with hosting(people=2, seats=TWO) as room, knocking(room.link, "Bne") as ben:
        await ben.send(Rename("Ben"))
        await lobby_where(room, lambda lobby: "Ben" in names(lobby))
        room.set_clock(600)
        room.close()
    async with continued() as again:
        assert names(await lobby_where(again, bool)) == ["Ann", "Ben"]


async def test_a_host_who_joins_in_can_be_the_last_that_a_game_waits_for():
    async with hosting(people=2, watch=True) as room, knocking(room.link) as ben:
        room.set_table(room.table, hints=True, watch=False)
        assert (await ben.until("start"))["own_seats"] == [1]


async def test_someone_who_is_out_is_not_promised_a_bot():
    async with hosting(people=2, seats=TWO) as room, visiting(room.link, "Ben") as ben:
        lobby = await lobby_where(ben, lambda lobby: lobby.playing)
    out = lobby._replace(attendees=(lobby.host, lobby.me._replace(out=True)))
    assert "with a bot in your seat" in leave_warning(lobby) and not leave_warning(out)


async def test_a_fault_in_the_guests_own_code_is_raised_and_does_not_hang(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.client.decode_if_known", Mock(side_effect=KeyError))
    async with hosting() as room, asyncio.timeout(30):
        with pytest.raises(KeyError):
            await why_not(room.link)


async def test_a_name_mended_during_a_game_counts_from_the_next_and_keeps_the_seat_and_the_series():
    async with hosting(people=2, seats=TWO) as room:
        async with visiting(room.link, "Bne") as ben:
            before = await lobby_where(ben, lambda lobby: lobby.playing)
            ben.act(Rename(" Ben "))
            now = await lobby_where(ben, lambda lobby: lobby.me.name == "Ben")
            assert news_about_you(before, now) == ["From the next game you are called Ben."]
        async with visiting(room.link, "Ben") as ben:
            first, _anns = await asyncio.gather(play(ben), play(room))
            room.start()
            second, _anns = await asyncio.gather(play(ben), play(room))
    assert (player_of(first).name, player_of(second).name, second.series) == ("Bne", "Ben", first.started)


async def test_a_ninth_is_told_that_the_table_is_full_and_gets_the_first_free_seat():
    async with hosting(people=8) as room, AsyncExitStack() as stack:
        for number in range(7):
            await stack.enter_async_context(knocking(room.link, f"Guest {number}"))
        ninth = await stack.enter_async_context(visiting(room.link, "Ivy"))
        waiting = await lobby_where(ninth, bool)
        assert waiting.me.watches and "The room is full" in news_about_you(None, waiting)[0]
        room.remove(3)
        now = await lobby_where(ninth, lambda lobby: not lobby.me.watches)
        assert news_about_you(waiting, now) == ["There is a seat for you in the next game."]


async def test_a_host_and_a_guest_with_one_home_each_have_the_game_once(command):
    async with hosting(people=2, seats=(*TWO, "greedy")) as room, visiting(room.link, "Ben") as ben:
        record, _bens = await asyncio.gather(play(room), play(ben))
    figures = json.loads(command("stats", "--json").out)
    wins = {name: int(record.progress.winner == seat) for seat, name in enumerate(("Ann", "Ben"))}
    assert {each["name"]: (each["games"], each["wins"]) for each in figures["people"]} == {
        name: (1, won) for name, won in wins.items()
    }
    assert (figures["games"], figures["wins"]) == (1, sum(wins.values()))
