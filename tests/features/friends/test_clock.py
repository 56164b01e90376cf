"""The turn clock takes no turn that its player has not been shown."""

import asyncio
from unittest.mock import Mock

from ono99_tui.app import presenter
from ono99_tui.features.friends.net import turn_watch
from ono99_tui.features.friends.net.protocol import Command
from ono99_tui.host.link import Shown
from ono99_tui.host.waiting import forever
from tests.features.friends.tables import Lines, hosting, knocking, lobby_where, play, presences, visiting
from tests.hosting import follow

SEATS = ("person", "greedy")


async def own_turn(guest):
    """The game's id, and the move at which it is this guest's turn. They show nothing on the way."""
    game = (await guest.until("start"))["game"]
    while (last := (happened := await guest.until("happened"))["events"][-1])["is"] != "turn" or last["seat"]:
        pass
    return game, happened["move"]


async def test_the_clock_starts_when_the_screen_has_shown_the_turn(monkeypatch):
    monkeypatch.setattr(turn_watch, "LONGEST_WAIT", 10**6)
    async with hosting(watch=True, people=1, seats=SEATS, clock=5) as room, knocking(room.link) as ben:
        watching = asyncio.create_task(follow(await room.next_game()))
        game, move = await own_turn(ben)
        await ben.send(Command(game, Shown(move - 1)))
        await asyncio.sleep(30 * turn_watch.SECOND)  # the loop's timers fire in order, however slow it is
        assert room._room.host.turn == (0, move) and not (await lobby_where(room, bool)).countdown
        await ben.send(Command(game, Shown(move)))
        await ben.until("happened", move=move + 1)
        assert room._room.host.record.stand_in_moves == {move}
        watching.cancel()


async def test_a_screen_that_never_shows_its_turn_holds_the_game_up_only_so_long():
    async with hosting(watch=True, people=1, seats=SEATS, clock=5) as room, knocking(room.link) as ben:
        watching = asyncio.create_task(follow(await room.next_game()))
        _game, move = await own_turn(ben)
        await ben.until("happened", move=move + 1)
        watching.cancel()


async def test_a_guest_who_is_out_is_not_covered():
    async with (
        hosting(seats=(*SEATS, "person", "person")) as room,
        visiting(room.link, "Ben") as ben,
        visiting(room.link, "Cas") as cas,
    ):
        room.start()
        others = [asyncio.create_task(play(each)) for each in (room, cas)]
        reckless = {"choose": lambda view: max(view.hand, key=view.total_after)}
        await follow(await ben.next_game(), until=lambda scene: scene.out, **reckless)
        for task in others:
            task.cancel()
        lobby = await lobby_where(room, lambda lobby: any(each.out for each in lobby.attendees))
        room.cover(next(each.id for each in lobby.attendees if each.out))
        await presences(room, "here", "here", "here")


async def test_after_the_clock_has_taken_a_turn_a_terminal_pauses_before_it_offers_the_next(monkeypatch):
    """A key that comes just too late is typed during that pause, so it plays nothing."""
    steps = []

    class Slow(Lines):
        async def choose(self, choice):
            steps.append("offered")
            if steps.count("offered") == 1:
                await forever()
            return await super().choose(choice)

    async def pause(seconds):
        steps.extend(["paused"] * (seconds > 100))

    monkeypatch.setattr(presenter, "LATE_KEY_SECONDS", 1000)
    monkeypatch.setattr(presenter, "asyncio", Mock(sleep=pause))
    async with hosting(watch=True, people=1, seats=SEATS, clock=5) as room, visiting(room.link, "Ben") as ben:
        watching = asyncio.create_task(play(room))
        await Slow(await ben.next_game()).presenter.follow_game()
        await watching
    assert steps[:3] == ["offered", "paused", "offered"]
