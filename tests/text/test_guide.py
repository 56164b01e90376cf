import pytest

from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.text.guide import card_effects, tip


@pytest.mark.parametrize(
    ("edition", "players", "ending"),
    [
        ("2022", 3, "with Reverse or Double Play."),
        ("2022", 2, "with Double Play."),
        ("1980", 2, "with Hold or Reverse."),
        ("standard", 4, "save your special cards."),
    ],
)
def test_the_tip_is_true_at_this_table(edition, players, ending):
    assert tip(EDITIONS[edition], players).endswith(ending)


def test_between_two_a_reverse_turns_nothing_around():
    said = [" ".join(kind.effect for kind in card_effects(STANDARD, players)) for players in (2, 3)]
    assert ["turns around" in each for each in said] == [False, True]
