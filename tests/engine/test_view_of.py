from collections import Counter
from random import Random

import pytest

from ono99_tui.engine import View
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.host import bots

HAND = "7 reverse -10 99"


def views():
    for name, rules in EDITIONS.items():
        for total in (0 if rules.stops_at_zero else -25, 0, 1, 42, rules.limit):
            for plays_owed, players in ((1, 2), (2, 3), (2, rules.max_players)):
                yield View.of(HAND, total=total, plays_owed=plays_owed, players=players, rules=name)


def test_a_real_game_can_show_the_same_view():
    for view in views():
        players = view.players_left
        assert Counter(view.hand + view.discards) <= Counter(view.rules.deck) and view.draw_count > 0
        starter = view.plays[0][0] if view.plays else 0
        game = Game(view.rules, players, Shuffler(1, dealer=(starter - 1) % players))
        for seat, card in view.plays:
            game.hands = [(card, *view.hand[1:])] * players
            assert game.turn.seat == seat
            game.play(game.move, card)
        game.hands[0] = view.hand
        assert game.view(0) == view


@pytest.mark.parametrize("name", bots.BUILT_IN)
def test_every_built_in_bot_accepts_it(name):
    bot = bots.load(name)(Random(0))
    assert all(bot.choose(view) in view.legal for view in views())


def test_the_hand_may_be_cards_and_the_rules_another_views():
    view = View.of(HAND, total=95, plays_owed=2, rules="1980")
    assert View.of(view.hand, total=95, plays_owed=2, rules=view.rules) == view
    assert (view.safe, view.turn_after("-10").seat, view.turn_after("reverse").seat) == (
        ("reverse", "-10"),
        0,
        1,
    )


@pytest.mark.parametrize(
    ("hand", "others", "said"),
    [
        ("7 8 9", {}, "4 cards, not 3"),
        ("7 8 9 skip", {}, "no card 'skip': choose from 2 3"),
        ("7 7 7 7", {}, "only 3 of 7"),
        ("7 8 double double", {"plays_owed": 2}, "one was played"),
        (HAND, {"plays_owed": 3}, "1 or 2"),
        (HAND, {"total": 100}, "up to 99"),
        (HAND, {"total": -31}, "cannot make"),
        (HAND, {"total": -1, "rules": "2022"}, "stops at 0"),
        (HAND, {"players": 9}, "2 to 8 players"),
        (HAND, {"rules": "new"}, "no edition"),
        ("7 8 9 10", {"total": 98, "rules": "2022"}, "is out"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(hand, others, said):
    with pytest.raises(ValueError, match=said):
        View.of(hand, **{"total": 50} | others)
