"""The rating, and which puzzle comes next."""

import json
from datetime import timedelta
from itertools import islice

import pytest

from ono99_tui.features.puzzles.maker import finish, read_code, search_idea
from ono99_tui.features.puzzles.progress import Outcome, Source
from ono99_tui.features.puzzles.rating import FIRST_RATING, HARDEST, difficulty, difficulty_for, rating_after
from ono99_tui.features.puzzles.session import FIRST, PuzzleSession, PuzzleStage
from ono99_tui.features.puzzles.solver import Idea, best_card, best_line, idea_of, winning_cards
from ono99_tui.features.puzzles.stock import Stock
from tests.hosting import new_session, person, progress_of
from tests.positions import NOON
from tests.tui.driving import click, press, running, text
from tests.tui.situations import SIX_PLAYS, SOME_PUZZLES

CODES = SOME_PUZZLES.split()


@pytest.fixture(autouse=True)
def asked_for(monkeypatch):
    """The stock makes nothing. This lists the difficulties that it was asked for."""
    wanted, codes = [], iter(CODES)

    async def near(_stock, difficulty):
        wanted.append(difficulty)
        return read_code(next(codes))

    async def fill(_stock, *_wanted):
        pass

    monkeypatch.setattr(Stock, "near", near)
    monkeypatch.setattr(Stock, "fill", fill)
    return wanted


def visit():
    return PuzzleSession(new_session(), person())


async def solve(current):
    current.start_again()
    while current.stage is PuzzleStage.CHOOSING:
        await current.play(current.position.hand.index(best_card(current.position)))
    return current


async def miss(current):
    wrong = next(card for card in current.puzzle.choices if card not in winning_cards(current.puzzle))
    await current.play(current.puzzle.hand.index(wrong))
    return current


def test_a_longer_puzzle_is_harder():
    assert difficulty(FIRST) < difficulty(read_code(CODES[-1])) < difficulty(read_code(SIX_PLAYS))


def test_it_takes_dozens_of_solves_to_reach_the_hardest_puzzles():
    results = []
    while (wanted := difficulty_for(rating_after(results))) < HARDEST:
        results.append((wanted, True))
    assert 60 < len(results) < 150 and rating_after(results[:4]) < FIRST_RATING + 100


async def test_only_the_first_try_moves_the_rating_and_solves_make_a_streak():
    puzzles = visit()
    for _each in range(3):
        current = await solve(await puzzles.open())
        assert current.rating > current.rating_before
    assert current.streak == 3
    current = await miss(await puzzles.open())
    fallen = current.rating
    assert fallen < current.rating_before and (await solve(current)).rating == fallen
    assert progress_of("").streaks == (0, 3)


async def test_a_hint_is_announced_and_then_earns_no_rating():
    current = await visit().open()
    assert await current.hint() is None and not current.result.helped
    assert await current.hint() == best_card(FIRST)
    assert (await solve(current)).rating == FIRST_RATING


async def test_a_code_earns_no_rating_and_a_peek_by_code_spoils_the_waiting_puzzle():
    assert (await solve(await visit().open(read_code(SIX_PLAYS)))).rating == FIRST_RATING
    waiting = await visit().open()
    await (await visit().open(waiting.puzzle)).show_solution()
    assert (await solve(waiting)).rating < FIRST_RATING


async def test_an_unsolved_puzzle_waits_until_it_is_solved_or_skipped():
    await solve(await visit().open())
    left = await miss(await visit().open())
    back = await (puzzles := visit()).open()
    assert (back.puzzle, back.result.misses) == (left.puzzle, 1)
    puzzles.skip(back)
    assert (await visit().open()).puzzle != left.puzzle


async def test_a_missed_puzzle_comes_back_after_some_days_without_moving_the_rating(time_machine):
    time_machine.move_to(NOON)
    missed = await solve(await miss(await visit().open()))
    assert (await solve(await visit().open())).source == Source.RATED
    time_machine.move_to(NOON + timedelta(days=4))
    again = await solve(await visit().open())
    assert (again.puzzle, again.source, again.rating) == (missed.puzzle, Source.AGAIN, again.rating_before)
    await solve(await visit().open())
    time_machine.move_to(NOON + timedelta(days=40))
    assert (await visit().open()).source == Source.RATED


async def test_a_second_chance_remembers_a_miss(time_machine):
    time_machine.move_to(NOON)
    await solve(await miss(await visit().open()))
    time_machine.move_to(NOON + timedelta(days=4))
    await miss(await visit().open())
    back = await visit().open()
    assert (back.source, back.result.misses) == (Source.AGAIN, 1)


async def test_a_newcomer_who_solved_the_first_puzzle_by_its_code_gets_another():
    await solve(await visit().open(FIRST))
    assert (await visit().open()).puzzle != FIRST


def test_attempts_from_before_the_ratings_give_the_starting_rating(command):
    for name, outcome in (("Ann", Outcome.SOLVED), ("Ben", Outcome.MISSED)):
        for code in CODES:
            progress_of(name).add(code, Source.LEVEL, outcome)
    ratings = {
        each["name"]: each["puzzle_rating"] for each in json.loads(command("stats", "--json").out)["people"]
    }
    assert ratings["Ann"] > FIRST_RATING + 200 and ratings["Ben"] < FIRST_RATING - 200
    assert sum(score.found for score in progress_of("Ann").ideas.values()) == len(CODES)
    assert not progress_of("Ann").is_new


async def test_harder_and_easier_by_key_and_mouse(asked_for):
    async with running(place="puzzles") as pilot:
        await press(pilot, "n")
        await click(pilot, "Harder")
        await press(pilot, "n")
        await click(pilot, "Easier")
    assert asked_for == [difficulty_for(FIRST_RATING, 1), difficulty_for(FIRST_RATING)]
    assert progress_of("").rating == FIRST_RATING


@pytest.mark.parametrize("plays", [2, 6])
@pytest.mark.parametrize("idea", Idea)
def test_each_idea_can_be_made_to_order(idea, plays):
    puzzle = finish(islice(search_idea(idea, plays, 1), 100_000))
    assert idea_of(list(best_line(puzzle))) is idea and len(winning_cards(puzzle)) == 1


async def test_an_idea_is_practised_from_the_album_and_then_shows_as_found():
    async with running(place="ideas") as pilot:
        await click(pilot, "The small step")
        await press(pilot, "enter")
        current = pilot.app.screen.current
        assert "The small step" in text(pilot.app)
        while current.stage is PuzzleStage.CHOOSING:
            await press(pilot, str(current.position.hand.index(best_card(current.position)) + 1))
        await press(pilot, "escape", "x")
        assert "1 of 1 at first try" in text(pilot.app) and f"Rating {FIRST_RATING}" in text(pilot.app)


def test_the_same_choices_in_lines(command):
    out = command("puzzles", typed="hint\nharder\nideas\n7\n").out
    assert "earns no rating" in out and "The small step: Make Orla bust" in out
