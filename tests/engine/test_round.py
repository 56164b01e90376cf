"""The simulator that bot authors get."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99_tui import bots
from ono99_tui.engine import Card, Round, View
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS, STANDARD, TWISTS, Kit

ALL_RULES = EDITIONS | TWISTS
TABLES = (st.sampled_from(sorted(ALL_RULES)), st.integers(2, 4), st.integers(0, 9999))


def any_card(view, rng):
    return rng.choice(view.safe or view.legal)


def played_out(round, seed=0):
    rng, views = Random(seed), []
    while round.loser is None:
        views.append(round.view())
        round.play(any_card(views[-1], rng))
    return views, round.loser


def somewhere_in_a_game(rules, players, seed):
    game, rng = Game(rules, players, Shuffler(seed)), Random(seed)
    views = []
    while game.winner is None and len(views) <= seed % 150:
        views.append(game.view(game.turn.seat))
        game.play(views[-1].move, any_card(views[-1], rng))
    return views[-1]


@given(*TABLES)
def test_a_sample_fits_its_view_and_ends_as_a_game_would(rules, players, seed):
    view = somewhere_in_a_game(ALL_RULES[rules], players, seed)
    round = Round.sample(view, Random(seed))
    assert round.view() == view and round.loser is None
    views, loser = played_out(round)
    assert loser not in view.out and loser in range(players)
    if view.rules.can_bust:
        assert (loser, views[-1].safe, round.view().legal) == (views[-1].seat, (), ())
        with pytest.raises(ValueError, match="over"):
            round.play(views[-1].hand[0])
    else:
        assert loser in round.view().out


@given(*TABLES)
def test_a_sample_is_the_same_whatever_the_hidden_cards_really_are(rules, players, seed):
    view = somewhere_in_a_game(ALL_RULES[rules], players, seed)
    worlds = [Round.sample(view, Random(each)) for each in (1, 2)]
    one, other = (played_out(Round.sample(world.view(), Random(seed))) for world in worlds)
    assert one == other


def test_a_sample_deals_each_unseen_card_about_equally_often_and_keeps_known_pockets():
    view = View.of("5 5 10 -10", total=90, rules=STANDARD.with_kits([Kit(), Kit(None, (Card.NINETY_NINE,))]))
    rng = Random(1)
    hands = [Round.sample(view, rng).view(1).hand for _ in range(2000)]
    assert all("99" in hand for hand in hands)
    assert sum(hand.count("reverse") for hand in hands) / 2000 == pytest.approx(
        3 * 6 / (view.draw_count + 3), rel=0.1
    )


def test_a_copy_goes_its_own_way_through_refills_too():
    refilled = 0
    for seed in range(40):
        round = Round.deal(Random(seed), players=4, rules="small-deck")
        first, second = round.copy(), round.copy()
        start, (views, loser) = round.view(), played_out(first)
        assert round.view() == start and played_out(second) == played_out(round) == (views, loser)
        refilled += len(views[-1].discards) < len(views[-1].plays)
    assert refilled


def test_what_cannot_be_done_is_refused():
    round = Round.deal(Random(0))
    for impossible in (
        lambda: round.play("joker"),
        lambda: Round.deal(Random(0), rules="chess"),
        lambda: Round.deal(Random(0), players=9),
        lambda: Round.sample(round.view(round.view().next_seat), Random(0)),
        lambda: bots.load("nobody"),
    ):
        with pytest.raises(ValueError):
            impossible()


def test_a_made_up_view_can_have_a_twist_and_a_loaded_bot_plays_it():
    view = View.of("5 5 10 -10", total=90, rules="fives")
    assert (view.rules, bots.load("Greedy")(Random(0)).choose(view)) == (TWISTS["fives"], "5")
    assert [card for card in Card if card.is_number] == [str(number) for number in range(1, 11)]


def test_a_students_slip_gets_a_message_that_says_what_is_allowed():
    round = Round.deal(Random(1))
    with pytest.raises(ValueError, match=r"'7' is not legal: seat 0 can play one of \['5', '10', '8', '4'\]"):
        round.play("7")
    with pytest.raises(ValueError, match="5 is not legal: a card is a string"):
        round.play(5)
    with pytest.raises(ValueError, match="the seats are 0 to 1"):
        round.view(-1)
    assert Round.deal(Random(1), rules=2022).view().rules.name == "2022"
