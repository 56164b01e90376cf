"""Nobody sees or does what is not theirs. These read the frames themselves."""

import asyncio
import json
import re
from dataclasses import replace

import pytest

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.friends import hosted_game
from ono99_tui.features.friends.net import guests as guest_list
from ono99_tui.features.friends.net import room as room_module
from ono99_tui.features.friends.net.protocol import Command
from ono99_tui.host.link import PlayCard, StoodIn, UsedHelp
from ono99_tui.host.local_games import new_record, with_set_cards
from tests.features.friends.tables import TWO, hosting, knocking, play, presences, visiting
from tests.hosting import follow, saved_records

# Ann's hand, Ben's, and the draws. They take turns with their first card, so Ben sees only his own draws.
ONE = "2 3 4 5  6 7 8 9  3 2 10 4 5"
OTHER = "2 99 hold 10  6 7 8 9  3 2 10 4 99"


async def frames_of_a_game(codes, deal, monkeypatch):
    def set_cards(setup):
        record = with_set_cards(replace(new_record(setup), seed=deal), codes)
        top, rest = record.shuffles[0][:13], record.shuffles[0][13:]
        return replace(record, shuffles=((*top, *rest[:: 1 if codes == ONE else -1]),))

    with monkeypatch.context() as patched:
        patched.setattr(room_module, "new_record", set_cards)
        async with (
            hosting(seats=TWO) as room,
            knocking(room.link) as ben,
            knocking(room.link, "Dot", watch=True) as dot,
        ):
            room.start()
            ann, game = await room.next_game(), (await ben.until("start"))["game"]
            for move in (0, 2, 4):
                ann.send(PlayCard(0, move, 0))
                await ben.until("happened", move=move + 1)
                if move < 4:
                    for seat, slot in ((0, 0), (0, 3), (1, 4), (1, 0)):  # only the last is his to play
                        await ben.send(Command(game, PlayCard(seat, move + 1, slot)))
                    await ben.until("happened", move=move + 2)
            await dot.until("happened", move=5)
            async with knocking(room.link, secret=ben.secret) as back, knocking(room.link, "Eve") as late:
                await back.until("happened")
                await late.until("happened")
                # Lobbies come apart from the game, and a slow reader skips some.
                frames = [(each, frame) for each in (ben, dot, back, late) for frame in each.frames]
                masked = [
                    frame.replace(game, "GAME").replace(each.secret, "SECRET") for each, frame in frames
                ]
                lobbies = [frame for frame in masked if '"lobby"' in frame]
                return [frame for frame in masked if frame not in lobbies], lobbies[0]


async def test_games_that_differ_only_in_hidden_cards_and_the_deal_give_the_same_frames(monkeypatch):
    one = await frames_of_a_game(ONE, 2**63 + 1, monkeypatch)
    assert one == await frames_of_a_game(OTHER, 2**63 + 2, monkeypatch)
    assert sum('"happened"' in frame for frame in one[0]) == 14


def test_a_deal_is_too_long_to_search_for():
    assert max(hosted_game(STANDARD, (), None).deal for _ in range(8)) > 2**56


async def test_a_secret_is_in_no_record_and_nobody_elses_frames(home):
    async with hosting(seats=TWO) as room, knocking(room.link, "Dot", watch=True) as dot:
        async with knocking(room.link) as ben:
            room.start()
        await presences(room, "here", "here", "away")
        files = [file.read_text() for file in home.rglob("*.json")]
        room.cover(2)
        await dot.socket.close()
        await play(room)
        async with knocking(room.link, "Eve") as eve:
            sent = json.loads((await eve.until("end"))["record"])
        await dot.dropped()
    told, records = (
        "".join(dot.frames + eve.frames),
        [each.read_text() for each in home.glob("history/*.json")],
    )
    assert "utc_offset" not in sent and "utc_offset" in records[0]
    assert len(ben.secret) >= 43 and ben.secret not in told + "".join(files + records)
    assert records and not re.search(
        f"{guest_list._hash(ben.secret)}|{room.link[-6:]}", told + "".join(records)
    )


async def test_a_command_for_another_seat_game_or_move_changes_nothing_and_gets_no_answer():
    async with hosting(people=2, seats=TWO) as room, knocking(room.link) as ben:
        await follow(await room.next_game(), until=lambda scene: scene.turn.seat == 1)
        before = room._room.host.record
        game, move = (await ben.until("start"))["game"], len(before.plays)
        await ben.until("happened", move=move)
        await ben.send(Command("another", PlayCard(1, move, 0)))
        for wrong in (
            (0, move, 0),
            (9, move, 0),
            (1, move + 1, 0),
            (1, move - 1, 0),
            (1, move, -1),
            (1, move, 4),
        ):
            await ben.send(Command(game, PlayCard(*wrong)))
        await ben.send(Command(game, UsedHelp(0)))
        for _twice in range(2):
            await ben.send(Command(game, PlayCard(1, move, 2)))
        heard = len(ben.frames)
        await ben.until("happened", move=move + 1)
        assert [frame for frame in ben.frames[heard:-1] if '"lobby"' not in frame] == []
    (after,) = saved_records()
    assert (after.plays[:-1], after.plays[-1].slot, after.helped) == (before.plays, 2, set())


async def test_what_a_failing_bot_says_stays_with_the_host():
    async with hosting(people=2) as room, knocking(room.link) as ben:
        await ben.until("happened")
        room._room.host._tell_all(StoodIn(2, "normal", "it holds 99 99 10 2"))
        assert (await ben.until("stood-in"))["reason"] == "…"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[red]<b>{x}", "[red]<b>{x}"),
        ("\x1b[2J\u202eBen\ud800", "[2JBen"),
        ("n" * 60, "n" * 13 + "…"),
    ],
    ids=["markup", "controls", "long"],
)
async def test_a_name_stays_text(typed, shown):
    async with hosting(people=2) as room, visiting(room.link, typed) as guest:
        assert (await asyncio.wait_for(guest.next_game(), 30)).welcome.seats[1].name == shown


@pytest.mark.parametrize(("length", "taken"), [(21, False), (22, True)])
async def test_a_secret_that_is_short_enough_to_guess_is_replaced(length, taken):
    async with hosting() as room, knocking(room.link, secret="s" * length) as ben:
        assert (ben.secret == "s" * length) == taken and len(ben.secret) >= 22
