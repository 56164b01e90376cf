"""One outside bot plays whole games in its own process. Neither it nor the result may show that."""

import math
from dataclasses import replace

import pytest

from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.features.arena import games
from ono99_tui.features.arena import jobs as arena_jobs
from ono99_tui.features.arena.games import Arena
from ono99_tui.host.bots import BUILT_IN

ANY_CARD = "return random.choice(view.safe or view.legal)"


def wins(specs, rules=STANDARD, time_limit=math.inf, count=12):
    return arena_jobs.wins(Arena(specs, rules, 1, time_limit), count, jobs=1)


@pytest.mark.parametrize("rules", [replace(STANDARD, limit=60, tokens=1), EDITIONS["2022"]])
def test_a_bot_sees_the_same_as_when_it_is_asked_turn_by_turn(bot_file, capfd, rules):
    logging = "assert pickle.loads(pickle.dumps(view)) == view and type(view) is View; print(view)\n"
    spec = bot_file(logging + ANY_CARD, "import pickle, random; from ono99_tui.engine import View")
    specs = ("easy", spec, "random")
    whole, turn_by_turn = ((wins(specs, rules, limit, 18), capfd.readouterr()) for limit in (math.inf, 600))
    assert whole == turn_by_turn and whole[1].err


def test_a_seed_gives_the_result_that_it_always_has(bot_file):
    spec = bot_file("return min(view.legal, key=view.total_after)")
    assert wins((spec, "easy", "random"), count=30) == (1, 22, 7)


def test_a_bot_changes_neither_the_rules_nor_its_rivals(bot_file):
    meddling = """import random, ono99_ai.simple, ono99_ai.hard, ono99_tui.engine.cards as cards
import ono99_tui.engine.game as game, ono99_tui.engine.rules as rules
ono99_ai.simple.Easy.carelessness = 1
ono99_ai.hard.Hard.choose = game.Game.play = rules.Rules.total_after = None
cards.ADDS.clear(); cards.NUMBERS.clear()"""
    polite, rude = (
        wins((bot_file("return view.legal[0]", top), "easy", "hard")) for top in ("import random", meddling)
    )
    assert polite == rude


def test_no_rival_brings_numpy_into_its_process(bot_file):
    spec = bot_file(ANY_CARD, "import random, sys; assert 'numpy' not in sys.modules")
    plain = [name for name in BUILT_IN if name not in games._WITH_NUMPY]
    for rivals in (plain[:7], plain[7:], ["expert"]):
        assert sum(wins((spec, *rivals), count=1)) == 1
