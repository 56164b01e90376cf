from pathlib import Path
from random import Random

import pytest

from ono99_tui.features.statistics.model import MOST, PlayerResult, improvement, players
from ono99_tui.host import bots
from ono99_tui.storage.problems import Cause, Unreadable
from ono99_tui.storage.summary import summarise
from tests.positions import QUICK, fresh, played


def progress_of(*levels):
    records = [
        played(fresh(2, seed, QUICK), choose=bots.load(level)(Random(seed)).choose)
        for seed, level in enumerate(levels)
    ]
    [person] = players(summarise("", record)._replace(people=(1,)) for record in records)
    return improvement(person.results, lambda game: records[game.seed])


@pytest.mark.parametrize(
    ("before", "lately", "change"), [("easy", "expert", 1), ("expert", "easy", -1), ("normal", "normal", 0)]
)
def test_a_bot_lands_in_its_own_band(before, lately, change):
    found = progress_of(*[before] * MOST, *[lately] * MOST)
    assert (found.before.level, found.lately.level, found.change) == (before, lately, change)


def test_too_few_games_tell_nothing():
    assert progress_of(*["hard"] * 9) == (None, None, 11, [])
    found = progress_of(*["hard"] * 19)
    assert (found.lately.games, found.before, found.games_to_go, found.change) == (10, None, 1, 0)


def test_only_the_latest_games_without_help_are_opened():
    game, gone = summarise("", fresh()), Unreadable(Cause.MISSING).at(Path("gone.json"))
    assert (
        improvement([PlayerResult(game, 0, False, helped=False)] * 10_000, lambda _game: gone).problems
        == [gone] * 2 * MOST
    )
    assert improvement([PlayerResult(game, 0, False, helped=True)], lambda _game: gone).problems == []
