"""Solving, in the full screen and in lines."""

import subprocess
from datetime import date

import pytest

from ono99_tui.features.puzzles.progress import progress_of
from ono99_tui.features.puzzles.screens.solving import open_puzzles
from ono99_tui.features.puzzles.sitting import Stage
from ono99_tui.features.puzzles.solver import best_card
from tests.features.puzzles.test_for_good import CODE, CODED
from tests.hosting import finished_records
from tests.terminal import COMMAND
from tests.ui.driving import click, press, running, text


async def test_a_wrong_card_is_played_out_and_then_tried_again_by_mouse():
    async with running(place="puzzles") as pilot:
        await click(pilot, "→ 83")
        assert "The 3 let Orla escape." in text(pilot.app)
        await click(pilot, "again")
        await press(pilot, "4", "1")
        assert "you would bust" in text(pilot.app)
        await press(pilot, "4")
        assert "Solved!" in text(pilot.app) and "Running dry" in text(pilot.app)
        await press(pilot, "enter")
        assert pilot.app.screen.sitting.stage is Stage.CHOOSING
        await press(pilot, "escape")
        assert not list(pilot.app.session.games.unfinished())
    assert (progress_of("").solved, progress_of("").level, finished_records()) == (1, 2, [])


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_hint_and_the_solution(size):
    async with running(start=lambda app: app.run_route(open_puzzles, "", CODED), size=size) as pilot:
        await press(pilot, "h")
        assert "Hint: play the Double Play." in text(pilot.app)
        await press(pilot, "s", "right")
        assert "You play the Double Play: 60." in text(pilot.app)
        await press(pilot, *["right"] * (len(pilot.app.screen.sitting.steps) - 1))
        assert "That is the solution." in text(pilot.app)
    assert progress_of("").result(CODE).helped and not progress_of("").solved


async def test_a_key_during_the_plays_only_ends_the_showing():
    async with running(place="puzzles", speed="normal") as pilot:
        pilot.app.screen.set_timer = lambda *_: pilot.app.set_timer(600)
        await press(pilot, "4", "4")
        assert pilot.app.screen.sitting.position.left == 1 and "Your turn" in text(pilot.app)


async def test_a_day_from_the_calendar_to_its_line_and_on_to_a_code():
    async with running(place="calendar") as pilot:
        pilot.app.screen._choose(date(2024, 1, 1).toordinal())
        await press(pilot, "z")
        sitting = pilot.app.screen.sitting
        while sitting.stage is Stage.CHOOSING:
            await press(pilot, str(sitting.position.hand.index(best_card(sitting.position)) + 1))
        await press(pilot, "enter", "1")
        assert pilot.app.clipboard == "O'NO 99 puzzle 2024-01-01: win in 2 ●"
        await press(pilot, "2", "question_mark", "2", "x", "enter")
        assert "not a puzzle's code" in text(pilot.app)
        pilot.app.focused.value = CODE
        await press(pilot, "enter")
        assert pilot.app.screen.sitting.puzzle == CODED
    assert progress_of("").on(date(2024, 1, 1)).solved


def test_in_lines():
    typed = f"4\nhold\n{CODE}\nsolution\n" + "1\n" * 30
    out = subprocess.check_output([*COMMAND, "puzzles", "--name", "Ann"], input=typed, text=True)
    assert "Hold for you, 10 for Orla" in out and "Solved at the first try! Up to 3 plays." in out
    assert "The stolen draw" in out
    assert progress_of("Ann").solved and not progress_of("Ben").tried
