"""Solving, in the full screen and in lines."""

import subprocess
from datetime import date, datetime
from itertools import combinations

import pytest
from textual.events import Paste
from textual.geometry import Size

from ono99_tui.features.puzzles.board import plan_for
from ono99_tui.features.puzzles.hosting import RULES, play_on_host
from ono99_tui.features.puzzles.maker import code_of
from ono99_tui.features.puzzles.rating import difficulty
from ono99_tui.features.puzzles.screens import open_puzzles
from ono99_tui.features.puzzles.session import FIRST, PuzzleStage
from ono99_tui.features.puzzles.solver import ORLA, best_card, best_line
from ono99_tui.features.puzzles.stock import Stock
from ono99_tui.host.scene import Scene
from tests.features.puzzles.test_for_good import CODE, CODED, DAYS
from tests.hosting import finished_records, local_games, person, progress_of
from tests.terminal import COMMAND
from tests.tui.driving import click, lines, press, running, text, until

FILL = Stock.fill


@pytest.fixture(autouse=True)
def nothing_is_made_ahead(monkeypatch):
    async def fill(_stock, *_wanted):
        pass

    monkeypatch.setattr(Stock, "fill", fill)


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
        assert pilot.app.screen.current.stage is PuzzleStage.CHOOSING
        await press(pilot, "escape")
        assert not list(pilot.app.session.games.unfinished())
    assert (progress_of("").solved, finished_records()) == (1, [])


async def test_a_hint_and_the_solution():
    async with running(
        start=lambda app: app.run_route(open_puzzles, person(), CODED), size=(40, 12)
    ) as pilot:
        await press(pilot, "h")
        assert "Hint: play the Double Play." in text(pilot.app)
        await press(pilot, "s", "right")
        assert "Orla must play two cards." in text(pilot.app)
        await press(pilot, *["right"] * (len(pilot.app.screen.current.steps) - 1))
        assert "That is the solution." in text(pilot.app)
    assert progress_of("").result(CODE).helped and not progress_of("").solved


async def test_the_tags_on_the_pile_follow_the_lifted_card():
    def who_draws_the_six():
        shown = lines(pilot.app)
        y = next(y for y, line in enumerate(shown) if " 6 " in line)
        return "Orla" if shown[y - 2][shown[y].index(" 6 ") + 1].isalpha() else "you"

    async with running(start=lambda app: app.run_route(open_puzzles, person(), CODED)) as pilot:
        assert who_draws_the_six() == "you" and CODE not in text(pilot.app)
        await press(pilot, "left")
        assert who_draws_the_six() == "Orla"
        await press(pilot, "left")
        assert who_draws_the_six() == "you"


async def test_a_miss_is_stored_at_once_and_enter_skips_its_showing():
    async with running(place="puzzles", speed="slow") as pilot:
        await pilot.press("1")
        await until(lambda: pilot.app.screen.table.shown)
        assert progress_of("").result(code_of(FIRST)).misses == 1
        await press(pilot, "enter")
        assert "The 3 let Orla escape." in text(pilot.app)


@pytest.mark.parametrize("width", [40, 41, 63, 75, 76, 105, 106, 150, 220])
def test_everything_has_a_place_of_its_own(width):
    for height in range(11, 60):
        plan = plan_for(Size(width, height))
        floor = plan.floor
        areas = [
            floor.title,
            floor.middle,
            floor.narration,
            floor.hand,
            floor.prompt,
            plan.opponent,
            plan.pile,
        ]
        assert all(floor.felt.contains_region(area) for area in areas if area)
        assert not any(one.intersection(other).area for one, other in combinations(areas, 2))


async def test_the_host_agrees_with_each_step():
    steps = list(best_line(CODED))
    scene = Scene.empty(RULES, 2)
    positions = [CODED, *(step.after for step in steps)]
    for events, position in zip(await play_on_host(local_games(), CODED, steps), positions, strict=True):
        scene = scene.after_all(events)
        assert scene.total == position.total
        assert position.busted or (scene.hands, scene.turn.seat) == (position.hands, position.turn.seat)
    assert scene.loser == ORLA


async def test_the_next_visit_finds_its_puzzles_ready(monkeypatch):
    async def finish(_search):
        made.append(CODED)
        return CODED

    made = []
    monkeypatch.setattr("ono99_tui.features.puzzles.stock._finish", finish)
    await FILL(Stock(), difficulty(CODED))
    made.clear()
    assert (
        await Stock().near(difficulty(CODED)) == await Stock().of_the_day(date.today()) == CODED and not made
    )
    await Stock().near(difficulty(CODED))
    assert len(made) == 1


async def test_a_day_from_the_calendar_to_its_line_and_on_to_a_code(clipboard):
    async with running(place="today") as pilot:
        pilot.app.screen._choose(date(2024, 1, 1).toordinal())
        await press(pilot, "d")
        current = pilot.app.screen.current
        while current.stage is PuzzleStage.CHOOSING:
            await press(pilot, str(current.position.hand.index(best_card(current.position)) + 1))
        await press(pilot, "enter", "1")
        await until(lambda: "Copied!" in text(pilot.app))
        assert clipboard == ["O'NO 99 puzzle 2024-01-01: win in 2 ●"]
        await press(pilot, "2", "question_mark", "2", "x", "enter")
        assert "not a puzzle's code" in text(pilot.app)
        pilot.app.focused.value = CODE
        await press(pilot, "enter")
        assert pilot.app.screen.current.puzzle == CODED
    assert progress_of("").on(date(2024, 1, 1)).solved


def test_in_lines():
    typed = f"4\nhold\n{CODE}\nsolution\n" + "1\n" * 8
    out = subprocess.check_output([*COMMAND, "puzzles", "--name", "Ann"], input=typed, text=True)
    assert "Hold for you, 10 for Orla" in out and "Rating 9" in out
    assert "The stolen draw" in out
    assert progress_of("Ann").solved and not progress_of("Ben").has_tried


def test_a_made_up_puzzle_that_is_won_in_one_play_has_a_solution(command):
    status, out, err = command("puzzles", "--code", "P5VGQ-9TYZN-H1P0F", typed="solution\n")
    assert (status, err) == (0, "") and "That is the solution." in out


@pytest.mark.parametrize("line", ["O'NO 99 puzzle 2026-06-01: win in 2 ●", "O'NO 99 puzzel 2026-06-01: in 2"])
def test_the_line_to_share_of_a_day_opens_that_day(command, line):
    assert "Puzzle of 2026-06-01" in command("puzzles", "--code", line).out
    assert "Puzzle of 2026-06-01" in command("puzzles", typed=f"{line}\n").out


def test_todays_puzzle_counts_as_that_when_it_is_opened_by_its_code(command, time_machine):
    time_machine.move_to(datetime(2026, 6, 1, 12).astimezone())
    command("puzzles", "--code", DAYS["2026-06-01"], typed="solution\n")
    assert progress_of("").on(date(2026, 6, 1)).settled


async def test_a_code_is_found_on_the_second_line_of_a_paste():
    async with running(place="puzzles") as pilot:
        await press(pilot, "question_mark", "2")
        pilot.app.post_message(Paste(f"Try this one!\n{CODE}"))
        await until(lambda: CODE in pilot.app.focused.value)
        await press(pilot, "enter")
        await until(lambda: getattr(pilot.app.screen, "current", None))
        assert pilot.app.screen.current.puzzle == CODED


async def test_a_hint_after_a_miss_starts_again():
    async with running(start=lambda app: app.run_route(open_puzzles, person(""))) as pilot:
        await press(pilot, "1")
        assert pilot.app.screen.current.stage is PuzzleStage.MISSED
        await press(pilot, "h")
        assert pilot.app.screen.current.stage is PuzzleStage.CHOOSING and "Hint: play the" in text(pilot.app)
