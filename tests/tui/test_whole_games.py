"""Whole games through the app, by keys and by mouse."""

import gc
import weakref

import pytest
from textual.strip import Strip

from ono99_ai.simple import greedy_choice
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.text.narrator import Narrator
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.screens.menu import MenuScreen
from ono99_tui.tui.screens.standings import StandingsDialog
from tests.hosting import local_games
from tests.positions import QUICK, fresh
from tests.tui.driving import asked, click, press, record_of, running, settled, text
from tests.tui.situations import about_to_win


async def play_to_the_end(pilot, play_slot, onward):
    await settled(pilot)
    while not isinstance(pilot.app.screen, StandingsDialog):
        if view := asked(pilot.app):
            assert "Your turn" in text(pilot.app)
            await play_slot(view.hand.index(greedy_choice(view)))
        else:
            await onward()
    record = pilot.app.screen.record
    assert Narrator(record.seats, record.own_seats).wins(record.progress.winner) in text(pilot.app)
    return record


async def play_by_keys(pilot):
    return await play_to_the_end(
        pilot, lambda slot: press(pilot, str(slot + 1)), lambda: press(pilot, "enter")
    )


@pytest.mark.parametrize("rules", [QUICK, EDITIONS["1980"].with_house_rules(0), EDITIONS["2022"]])
async def test_by_number_keys_and_then_a_rematch(rules):
    async with running(fresh(2, rules=rules, names=["Ann"])) as pilot:
        first = await play_by_keys(pilot)
        assert [game.seed for game in local_games().finished()] == [first.seed]
        await press(pilot, "enter")
        second = record_of(pilot.app)
        assert (second.seats, second.rules, second.series) == (first.seats, first.rules, first.started)
        assert second.shuffles[0] != first.shuffles[0]


async def test_by_arrows_and_enter():
    async with running(fresh(2, rules=QUICK)) as pilot:
        await play_to_the_end(
            pilot, lambda slot: press(pilot, *["right"] * (slot + 1), "enter"), lambda: press(pilot, "enter")
        )
        await press(pilot, "right", "right", "left", "escape")
        assert isinstance(pilot.app.screen, MenuScreen)


async def test_by_mouse():
    async with running(fresh(2, rules=QUICK)) as pilot:
        pilot.app.CLICK_CHAIN_TIME_THRESHOLD = 0

        def onward():
            return click(pilot, "click to go on")

        await play_to_the_end(pilot, lambda slot: click(pilot, f"key {slot + 1}"), onward)
        await click(pilot, "Close")
        for words in ("change", " 5 ", "Close", "normal ›", "Play  "):
            await click(pilot, words)
        assert [seat.bot for seat in record_of(pilot.app).seats] == [None, *CAST[6:9], "hard"]


async def test_one_enter_on_the_first_menu_plays():
    async with running() as pilot:
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, GameScreen)
        assert [seat.bot for seat in record_of(pilot.app).seats] == [None, *CAST[3:6]]


async def test_a_game_with_every_animation_ends_as_one_without():
    records = []
    for speed in ("instant", "fast"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(TEMPO, "fast", 0.005)
            async with running(fresh(2, rules=QUICK), speed=speed) as pilot:
                records.append((await play_by_keys(pilot)).plays)
    assert records[0] == records[1]


async def test_a_finished_game_leaves_nothing_behind():
    async with running(about_to_win()) as pilot:
        finished, lines = [], []
        for _ in range(4):
            finished.append(weakref.ref(pilot.app.screen))
            await press(pilot, "1")
            pilot.app.go(pilot.app.session.games.host_record(about_to_win()))
            await settled(pilot)
            gc.collect()
            lines.append(sum(type(thing) is Strip for thing in gc.get_objects()))
        assert [screen() for screen in finished[:2]] == [None, None]  # Textual may still hold the latest
    assert lines[-1] < lines[1] + 300  # each game paints about 500 lines
