"""The characters' habits. How strong each is gets measured in benchmarks/cast.py."""

import subprocess
import sys
from random import Random

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine import Card
from ono99_tui.engine.rules import STANDARD, TWISTS
from ono99_tui.host import bots
from tests.positions import position, stacked


@pytest.mark.parametrize(
    ("name", "total", "hand", "choice", "times"),
    [
        ("pompom", 10, "10 8 3 hold", "hold", 7),
        ("quack", 10, "10 8 3 reverse", "reverse", 20),
        ("momo", 10, "10 8 3 hold", "3", 20),
        ("kiki", 10, "10 8 3 double", "double", 20),
        ("bruno", 10, "10 8 reverse hold", "hold", 20),
        ("pixel", 10, "10 8 3 -10", "-10", 20),
        ("ziggy", 10, "10 8 3 99", "99", 20),
        ("tango", 80, "10 8 3 double", "double", 20),
        ("rocco", 17, "10 8 3 hold", "3", 20),
        ("vesper", 10, "10 8 3 hold", "3", 20),
        ("sultan", 10, "9 8 3 hold", "9", 20),
    ],
)
def test_each_shows_its_habit(name, total, hand, choice, times):
    view = position(players=2, total=total, hands={0: hand}).view(0)
    bot = bots.load(f"cast:{name}")(Random(1))
    assert [bot.choose(view) for _ in range(20)].count(choice) >= times


def test_orla_copies_a_number_that_the_expert_would_not():
    game = stacked(["3 5 5 5", "10 7 3 hold"]).game()
    game.play(0, Card.THREE)
    orla, expert = (bots.load(name)(Random(1)).choose(game.view(1)) for name in ("cast:orla", "expert"))
    assert (orla, expert) == ("3", "7")


@pytest.mark.parametrize("name", ["quack", "bruno", "ziggy"])
def test_those_whose_habit_costs_less_under_a_twist_slip_more_there(name):
    def steadiness(rules):
        view = position(rules, 2, 10, {0: "10 8 3 2"}).view(0)
        bot = bots.load(f"cast:{name}")(Random(1))
        choices = [bot.choose(view) for _ in range(300)]
        return max(map(choices.count, view.safe))

    assert steadiness(TWISTS["tumble"]) < steadiness(STANDARD) - 10


def test_the_easy_and_normal_characters_need_no_numpy():
    code = f"""
import sys
from ono99_tui.host import bots
for name in {CAST[:6]}:
    bots.load(name)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
