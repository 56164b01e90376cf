"""The solver and the maker, against a slow search that knows only the engine."""

import copy
from random import Random

import pytest

from ono99_tui.engine.cards import NUMBERS, Card
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.maker import finish, search
from ono99_tui.features.puzzles.session import FIRST
from ono99_tui.features.puzzles.solver import (
    ORLA,
    PLAY_COUNTS,
    YOU,
    Idea,
    Position,
    best_card,
    best_line,
    idea_of,
    kind,
    winning_cards,
)


def position(total, yours, hers, pile, plays):
    yours, hers, pile = (tuple(map(Card, cards.split())) for cards in (yours, hers, pile))
    return Position(total, (yours, hers), pile, plays)


def game_at(puzzle, hidden=Card.TEN):
    game = Game(STANDARD, 2, Shuffler(0, dealer=ORLA))
    game.total, game.hands, game.draw_pile = (
        puzzle.total,
        list(puzzle.hands),
        [hidden] * 9 + [*puzzle.pile[::-1]],
    )
    return game


def after(game, card):
    game = copy.copy(game)
    game.hands, game.draw_pile, game.plays = list(game.hands), list(game.draw_pile), []
    game.play(game.move, card)
    return game


def slowly_wins(game, left):
    safe = set(game.view(game.turn.seat).safe)
    if game.turn.seat == ORLA:
        return all(slowly_wins(after(game, card), left) for card in safe)
    return left > 0 and any(slowly_wins(after(game, card), left - 1) for card in safe)


def slow_answers(game, left):
    return {kind(card) for card in set(game.view(YOU).safe) if slowly_wins(after(game, card), left - 1)}


def test_the_solver_agrees_with_the_engine():
    rng, won = Random(1), 0
    for _ in range(150):
        cards = tuple(rng.sample(STANDARD.deck, 20))
        puzzle = Position(rng.randint(75, 99), (cards[:4], cards[4:8]), cards[8:], rng.randint(1, 4))
        answers = slow_answers(game_at(puzzle), puzzle.left)
        assert set(map(kind, winning_cards(puzzle))) == answers
        won += bool(answers)
    assert 30 < won < 120


@pytest.mark.parametrize("level", [None, *PLAY_COUNTS[:-1]])
def test_one_card_wins_none_sooner_and_no_hidden_card_matters(level):
    puzzle = finish(search(level, 3, 0)) if level else FIRST
    answer = kind(best_card(puzzle))
    assert max(NUMBERS.keys() & puzzle.safe, key=NUMBERS.get) is not answer
    assert not slow_answers(game_at(puzzle), puzzle.left - 1)
    for hidden in (Card.TEN, Card.MINUS_TEN):
        assert slow_answers(game_at(puzzle, hidden), puzzle.left) == {answer}


def test_a_double_play_shifts_the_draws_and_is_named():
    puzzle = position(90, "6 -10 -10 double", "3 10 10 -10", "99 hold hold hold 10 99 9 double 2", 4)
    assert puzzle.drawers()[:4] == [YOU, ORLA, YOU, ORLA]
    assert puzzle.drawers(Card.DOUBLE)[:4] == [YOU, ORLA, ORLA, YOU]
    thief = position(60, "2 10 hold double", "4 5 10 99", "5 4 6 double 9 hold 7 10 hold -10 10", 5)
    assert winning_cards(thief) == [Card.DOUBLE]
    assert idea_of(list(best_line(thief))) is Idea.STOLEN_DRAW
    assert idea_of(list(best_line(FIRST))) is Idea.DRY
