"""The rules, case by case. A, B, C and D sit clockwise, and A is to play."""

import pytest

from ono99_tui.engine import Card, events
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.engine.turn import Turn
from tests.positions import cards, position

A, B, C, D = range(4)
OLD, NEW = EDITIONS["1980"], EDITIONS["2022"]


def play(game, codes):
    """Play these cards in order, slipping each into the hand that must play it."""
    happened = []
    for card in cards(codes):
        seat = game.turn.seat
        game.hands[seat] = (card, *game.hands[seat][1:])
        happened += game.play(game.move, card)
    return happened


def one(kind, happened):
    [event] = [event for event in happened if isinstance(event, kind)]
    return event


SAFE_CASES = {
    # case: rules, out, total, plays, total after, who is next, plays they owe
    1: (STANDARD, (), 0, "7 3 6", 16, D, 1),
    2: (STANDARD, (), 89, "10", 99, B, 1),
    4: (STANDARD, (), 12, "99", 99, B, 1),
    5: (STANDARD, (), 99, "99 hold -10", 89, D, 1),
    6: (STANDARD, (), 6, "-10", -4, B, 1),
    7: (STANDARD, (), 50, "reverse", 50, D, 1),
    8: (STANDARD, (B, D), 50, "reverse", 50, C, 1),
    9: (STANDARD, (D,), 50, "reverse", 50, C, 1),
    10: (STANDARD, (), 50, "double 5 7", 62, C, 1),
    11: (STANDARD, (), 50, "double hold", 50, B, 1),
    12: (STANDARD, (), 50, "double reverse 5", 55, A, 1),
    13: (STANDARD, (), 50, "double reverse reverse", 50, C, 1),
    14: (STANDARD, (), 50, "double double 5", 55, C, 2),
    15: (STANDARD, (), 50, "double double double", 50, C, 2),
    23: (OLD, (), 9, "-10", -1, B, 1),
    24: (OLD, (), 50, "double hold", 50, C, 2),
    25: (OLD, (), 50, "double reverse", 50, A, 2),
    26: (OLD, (), 50, "double 5 hold", 55, C, 1),
    27: (OLD, (), 50, "double 5 double", 55, C, 2),
    28: (NEW, (), 0, "5 7 10", 22, D, 1),
    29: (NEW, (), 6, "-10", 0, B, 1),
    32: (NEW, (), 50, "double double", 50, C, 2),
    33: (NEW, (), 50, "double reverse", 50, A, 2),
    34: (NEW, (), 50, "double 0", 50, B, 1),
    "1980, two left, reverse passes": (OLD, (C, D), 50, "double reverse", 50, A, 2),
    "2022, two left, reverse is no defence": (NEW, (C, D), 50, "double reverse", 50, B, 1),
    "house, stops at 0": (STANDARD.with_house_rules(stop_at_zero=True), (), 6, "-10", 0, B, 1),
    "house, pass on": (STANDARD.with_house_rules(pass_double=True), (), 50, "double hold", 50, C, 2),
}


@pytest.mark.parametrize("case", SAFE_CASES)
def test_safe_plays(case):
    rules, out, total, plays, total_after, seat, owed = SAFE_CASES[case]
    game = position(rules, total=total, out=out)
    play(game, plays)
    assert (game.total, game.turn.seat, game.turn.plays_owed, game.round) == (total_after, seat, owed, 1)


BUST_CASES = {
    # case: rules, total, plays, total after, who busts
    3: (STANDARD, 98, "2", 100, A),
    16: (STANDARD, 95, "double 10", 105, B),
    21: (OLD, 89, "10", 99, A),
    22: (OLD, 5, "99", 99, A),
}


@pytest.mark.parametrize("case", BUST_CASES)
def test_a_bust_costs_a_token_and_the_buster_starts_a_new_deal(case):
    rules, total, plays, total_after, seat = BUST_CASES[case]
    game = position(rules, total=total)
    happened = play(game, plays)
    assert one(events.Busted, happened) == (seat, cards(plays)[-1], total_after)
    assert game.tokens == tuple(2 if each == seat else 3 for each in range(4))
    assert (game.round, game.total, game.turn, game.discards) == (2, 0, Turn(seat, 1, 1, 1), ())
    assert [event.seat for event in happened if isinstance(event, events.Dealt)] == [A, B, C, D]


def test_8_reverse_between_two_leaves_the_direction():
    game = position(total=50, out=(B, D))
    play(game, "reverse")
    assert game.turn.direction == 1


def test_17_no_tokens_is_still_in():
    game = position(total=95, tokens=(1, 3, 3, 3))
    play(game, "5")
    assert (game.tokens[A], game.out, len(game.hands[A])) == (0, set(), 4)


def test_18_out_gets_no_cards_and_the_next_seat_clockwise_starts():
    game = position(total=95, tokens=(0, 3, 3, 3), turn=Turn(A, -1))
    play(game, "5")
    assert (game.out, game.hands[A], game.turn) == ({A}, (), Turn(B, 1))
    assert len(game.draw_pile) == 54 - 12


def test_19_the_last_player_left_wins():
    game = position(players=2, total=95, tokens=(0, 3))
    assert one(events.Won, play(game, "5")).seat == game.winner == B


def test_20_the_discards_but_the_top_one_refill_the_draw_pile():
    game = position(players=8)
    assert not [event for event in play(game, "hold " * 22) if isinstance(event, events.Reshuffled)]
    assert one(events.Reshuffled, play(game, "5")).draw_count == 22
    assert (len(game.draw_pile), game.discards, game.total) == (21, cards("5"), 5)


def test_30_no_playable_card_is_out():
    game = position(NEW, total=90, hands={A: "9 9 10 99", B: "0 0 0 0"}, turn=Turn(D))
    assert one(events.Stuck, play(game, "0")).seat == A
    assert (game.out, game.total, game.turn) == ({A}, 90, Turn(B))


def test_31_four_99s_are_traded_in():
    game = position(NEW, total=90, hands={A: "99 99 99 99", B: "0 0 0 0"})
    coming = tuple(game.draw_pile[:-5:-1])
    assert game.view(A).total_after(Card.NINETY_NINE) == 90
    game.play(0, Card.NINETY_NINE)
    assert (game.hands[A], game.total, game.turn) == (coming, 90, Turn(B))
    assert (game.discards, game.view(A).plays) == (cards("99 99 99 99"), ((A, Card.NINETY_NINE),))


def test_35_out_on_the_second_play_leaves_the_next_owing_one():
    game = position(NEW, total=97, hands={B: "1 9 9 9", C: "0 0 0 0"})
    game.draw_pile[-2:] = cards("9 9")
    play(game, "double 1")
    assert (game.out, game.total, game.turn) == ({B}, 98, Turn(C))


def test_36_everyone_else_is_stuck():
    game = position(NEW, players=3, total=97, hands={B: "9 9 9 9", C: "2 2 99 99"})
    happened = play(game, "1")
    assert (game.winner, game.total) == (A, 98)
    assert [event.seat for event in happened if isinstance(event, events.WentOut)] == [B, C]


# Mistakes that other programs for this game have shipped, where no case above covers them.


def test_going_out_while_a_draw_and_a_play_are_due_does_not_hang():
    game = position(total=95, tokens=(3, 0, 3, 3))
    game.draw_pile = game.draw_pile[:1]
    play(game, "double 10")
    assert (game.out, game.turn) == ({B}, Turn(C))
    assert game.view(C).legal


def test_the_turn_wraps_round_once_the_last_seat_has_left():
    game = position(total=95, tokens=(3, 3, 3, 0), turn=Turn(D))
    play(game, "10")
    assert game.turn.seat == A
    play(game, "2 2 2")
    assert game.turn.seat == A


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("code", ["reverse", "double"])
def test_reverse_and_double_always_pass_the_turn(players, code):
    game = position(players=players)
    play(game, code)
    assert game.turn.seat != A
