from copy import deepcopy

import pytest

from ono99_tui.engine import Card
from ono99_tui.engine.game import Game, IllegalPlay, Shuffler
from ono99_tui.engine.rules import EDITIONS, STANDARD, RulesError
from tests.positions import position


def state(game):
    return deepcopy({key: value for key, value in vars(game).items() if key != "shuffler"})


@pytest.mark.parametrize(
    ("edition", "play", "reason"),
    [
        ("standard", (1, Card.FIVE), "answers move 1, but the game is at move 0"),
        ("standard", (0, Card.HOLD), "holds no hold"),
        ("standard", (0, None), "holds no None"),
        ("standard", (0, Card.FIVE, 1), "no 5 in slot 1"),
        ("standard", (0, Card.NINETY_NINE, -1), "no 99 in slot -1"),
        ("2022", (0, Card.TEN), "from 90 past 98"),
        ("2022", (0, Card.NINETY_NINE), "from 90 past 98"),
    ],
)
def test_a_refused_play_says_why_and_changes_nothing(edition, play, reason):
    game = position(EDITIONS[edition], total=90, hands={0: "5 10 10 99"})
    before = state(game)
    with pytest.raises(IllegalPlay, match=reason):
        game.play(*play)
    assert state(game) == before


def test_nothing_is_played_once_the_game_is_over():
    game = position(players=2, total=99, tokens=(0, 0), hands={0: "5 5 5 10"})
    game.play(0, Card.FIVE)
    with pytest.raises(IllegalPlay, match="over"):
        game.play(1, Card.FIVE)


def test_the_drawn_card_takes_the_chosen_slot():
    game = position(hands={0: "10 5 10 6"})
    coming = game.draw_pile[-1]
    game.play(0, Card.TEN, slot=2)
    assert game.hands[0] == (Card.TEN, Card.FIVE, coming, Card.SIX)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Game(EDITIONS["2022"], 7, Shuffler(1)), "2 to 6 players, not 7"),
        (lambda: Game(STANDARD, 1, Shuffler(1)), "2 to 8 players, not 1"),
        (lambda: STANDARD.with_house_rules(tokens=6), "0 to 5 tokens"),
        (lambda: EDITIONS["2022"].with_house_rules(tokens=2), "have no tokens"),
    ],
)
def test_what_cannot_be_played_is_refused(attempt, reason):
    with pytest.raises(RulesError, match=reason):
        attempt()


def test_deck_sizes():
    assert {name: len(rules.deck) for name, rules in EDITIONS.items()} == {
        "standard": 54,
        "1980": 54,
        "2022": 112,
    }
