"""The menu's estimate of a game's length."""

from random import Random
from statistics import mean

import pytest

from ono99_ai.simple import Normal
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.settings.declarations import SPEEDS, Settings
from ono99_tui.settings.lengths import length_name, minutes, plays
from tests.positions import fresh, played


@pytest.mark.parametrize(
    ("edition", "tokens", "players"),
    [
        *(("standard", tokens, players) for tokens in (0, 1, 3) for players in (2, 4, 8)),
        ("standard", 5, 3),
        ("1980", 3, 4),
        *(("2022", 0, players) for players in (2, 4, 6)),
    ],
)
def test_the_count_of_plays_is_near_that_of_simulated_games(edition, tokens, players):
    rules = EDITIONS[edition].with_house_rules(tokens)
    games = [played(fresh(players, seed, rules), choose=Normal(Random(seed)).choose) for seed in range(30)]
    assert plays(players, rules) == pytest.approx(mean(len(game.plays) for game in games), rel=0.2)


def test_minutes_follow_the_speed_and_the_people():
    assert [minutes(Settings(speed=speed)) for speed in SPEEDS] == [10, 7, 5, 4]
    assert minutes(Settings(seats=("person",) * 4)) == 18
    assert minutes(Settings(seats=("easy", "easy"), tokens=0, speed="instant")) == 1


def test_names():
    names = [length_name(STANDARD.with_house_rules(tokens)) for tokens in range(4)]
    assert [*names, length_name(EDITIONS["2022"])] == ["quick", "short", "2 tokens", "full", "one deal"]
