"""The examples in ai/examples, run as the manual says.

Their strength is measured in benchmarks/examples.py.
"""

import json
import runpy
import sys
from pathlib import Path
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from ono99_tui.engine import View

EXAMPLES = Path(__file__).parents[2] / "ai" / "examples"


def test_the_searcher_finds_an_early_99_that_hard_misses():
    searcher = runpy.run_path(str(EXAMPLES / "searcher.py"))["Searcher"](Random(0))
    view = View.of("10 99 hold hold", total=20)
    assert (searcher.policy.choose(view), searcher.choose(view)) == ("10", "99")


@pytest.mark.parametrize("rules", [("--rules", "2022"), ("--twist", "small-deck")])
def test_the_searcher_plays_in_the_arena(command, rules):
    assert command("arena", EXAMPLES / "searcher.py", "hard", "--games", 1, "--seed", 1, *rules).status == 0


@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo advises against observations with a mask.
@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (4, "2022"), (3, "trap")])
def test_the_environment_passes_pettingzoos_own_tests(players, rules):
    environment = runpy.run_path(str(EXAMPLES / "environment.py"))["Ono99Env"]
    api_test(environment(players, rules), num_cycles=200)
    seed_test(lambda: environment(players, rules))


def test_the_learner_learns_enough_to_beat_random_play(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setattr(sys, "argv", ["learner.py", "--rounds", "600"])
    runpy.run_path(str(EXAMPLES / "learner.py"), run_name="__main__")
    out = command("arena", EXAMPLES / "learner.py", "random", "--games", 24, "--seed", 1, "--json").out
    assert json.loads(out)["bots"][0]["wins"] > 16
