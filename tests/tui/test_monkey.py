"""No order or burst of input crashes a screen.

For a longer run: `ONO99_MONKEY=50 python run.py test -k monkey` tries 50 seeds for each situation.
"""

import asyncio
import os
from random import Random

import pytest
from textual import events
from textual.geometry import Size

from ono99_tui.settings.declarations import TEMPO
from ono99_tui.tui.compat.input_reader import InputReader
from ono99_tui.tui.screens.game import Showdown
from tests.tui.driving import running, settled, text, until
from tests.tui.situations import SITUATIONS

SEEDS = int(os.environ.get("ONO99_MONKEY", "0"))
ONE_OF_EACH_SCREEN = [
    *(
        "menu",
        "practice",
        "album",
        "ideas",
        "menu_help",
        "people",
        "person",
        "seats",
        "rules",
        "settings",
        "help",
        "games",
        "statistics",
        "ladder",
        "summit",
        "daily",
    ),
    *(
        "lessons",
        "exercise",
        "table_4",
        "log",
        "showdown_2",
        "hand_over",
        "sum_asked",
        "won",
        "tutorial_start",
    ),
    *("review", "retry", "replay", "lobby", "friends"),
]
KEYS = [
    *"1234" * 3,
    *"\r" * 8,
    *"567890 hlsrf?+-\t\x7f[é李",
    *(
        f"\x1b[{code}"
        for code in [
            "A",
            "A",
            "B",
            "B",
            "C",
            "C",
            "D",
            "D",
            "H",
            "F",
            "Z",
            "5~",
            "6~",
            "3~",
            "I",
            "O",
            "27u",
            "27u",
        ]
    ),
    "\x1b[200~[/]\n\x1b[201~",
]
SIZES = [(80, 24), (80, 24), (40, 12), (120, 15), (60, 30), (130, 40), (20, 5), (1, 1)]


def burst(rng, size):
    for _ in range(rng.choice([1, 1, 2, 5, 12])):
        at = f"{rng.randint(1, size.width + 1)};{rng.randint(1, size.height + 1)}"
        mouse = [f"\x1b[<0;{at}M\x1b[<0;{at}m"] * 4 + [
            f"\x1b[<{button};{at}M" for button in (0, 2, 35, 64, 65)
        ]
        yield rng.choice(mouse if rng.random() < 0.35 else KEYS)


@pytest.mark.parametrize("seed", range(SEEDS or 1))
@pytest.mark.parametrize("name", SITUATIONS if SEEDS else ONE_OF_EACH_SCREEN)
async def test_monkey(name, seed, monkeypatch):
    rng, situation = Random(f"{name} {seed}"), SITUATIONS[name]
    for speed in ("slow", "normal", "fast"):
        monkeypatch.setitem(TEMPO, speed, 0.01)
    async with (app := situation.app()).run_test(notifications=True) as pilot:
        await situation.reach(pilot)
        monkeypatch.setattr(app, "action_quit", lambda: None)  # a click on the key bar would end the run
        for _ in range(15):
            if rng.random() < 0.08:
                size = Size(*rng.choice(SIZES))
                app.post_message(events.Resize(size, size))
            for message in InputReader("utf-8").feed("".join(burst(rng, app.size)).encode()):
                app.post_message(message)
            for _ in range(rng.choice([0, 3, 30])):
                await asyncio.sleep(0)
        if app.return_code is None:
            await pilot.pause(0)
        await until(lambda: app.return_code is None or not app.is_running)  # closing a replay ends the app
    assert not app.return_code


@pytest.mark.parametrize("place", ["menu", "seats", "rules", "settings", "games", "stats", "help"])
async def test_a_screen_can_be_removed_while_it_mounts(place):
    async with running() as pilot:
        for steps in (0, 1, 2, 4, 8):
            pilot.app.open_menu() if place == "menu" else pilot.app.open(place)
            for _ in range(steps):
                await asyncio.sleep(0)
            pilot.app.open_menu()
        await settled(pilot)
        assert "Album" in text(pilot.app)


@pytest.mark.parametrize("place", ["learn", "play", "daily"])
@pytest.mark.parametrize("steps", [0, 4, 12])
async def test_the_app_can_end_while_a_table_opens(place, steps):
    async with running() as pilot:
        pilot.app.open(place)
        for _ in range(steps):
            await asyncio.sleep(0)
    assert not pilot.app.return_code


async def test_a_game_stops_before_its_table_is_taken_apart(monkeypatch):
    async with running(place="play") as pilot:
        [playing], stopped = [each for each in pilot.app.workers if each.name == "follow_game"], []
        monkeypatch.setattr(Showdown, "on_unmount", lambda _: stopped.append(playing.is_cancelled), False)
        pilot.app.open_menu()
        await until(lambda: stopped)
    assert stopped == [True]
