from collections import Counter
from itertools import permutations
from random import Random

import pytest

from ono99_tui.engine import Card
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.features.coach.hints import Lesson, lesson_for, lesson_sentence, lesson_title, rank, runner_up
from ono99_tui.features.coach.practice import positions
from ono99_tui.i18n import use_language
from tests.positions import fresh, played

HOUSE = STANDARD.with_house_rules(stop_at_zero=True, pass_double=True)


def is_true(lesson, view, better, worse):
    """Each sentence, read literally."""
    rules, after, turn = view.rules, view.total_after(better), view.turn_after(better)
    near = rules.busts(view.total + 10)
    specials = [card for card in view.hand if not rules.busts(rules.total_after(rules.limit, card))]
    match lesson:
        case Lesson.NUMBERS_FIRST:
            return better in NUMBERS and worse in specials
        case Lesson.MAKE_ROOM:
            must_play_both = all(view.turn_after(card).seat == view.seat for card in view.safe)
            return better is Card.MINUS_TEN and near and must_play_both and not rules.busts(after + 10)
        case Lesson.DOUBLE_TROUBLE:
            adds_a_play = turn[2:] != view.turn_after(worse)[2:]
            return better is Card.DOUBLE and near and 2 in turn[2:] and adds_a_play
        case Lesson.SQUEEZE:
            return after > view.total_after(worse) and rules.busts(after + 10) and bool(specials)
        case Lesson.EARLY_99:
            return better is Card.NINETY_NINE and not near and after == 99 and len(specials) >= 3
        case Lesson.BUY_TIME:
            no_number = NUMBERS.keys().isdisjoint(view.safe)
            return view.hand.count(better) >= 2 and after < view.total and no_number
        case Lesson.STAY_LOW:
            close = rules.busts(view.total_after(worse) + 10)
            return after < view.total_after(worse) and close and len(specials) <= view.plays_owed
        case Lesson.SEND_IT_BACK:
            return near and turn.seat == view.plays[-1][0] != view.turn_after(worse).seat


@pytest.mark.parametrize("rules", [*EDITIONS.values(), HOUSE], ids=[*EDITIONS, "house"])
def test_a_lesson_is_named_only_where_it_is_true(rules):
    rng, named = Random(1), set()
    for seed in range(12):
        record = fresh(2 + seed % 3, seed, rules)
        for game, _events in played(record, choose=lambda view: rng.choice(view.safe or view.legal)).replay():
            view = game.view(game.turn.seat)
            for better, worse in permutations(set(view.legal), 2):
                if lesson := lesson_for(view, better, worse):
                    assert {better, worse} <= set(view.safe) and is_true(lesson, view, better, worse), view
                    named.add(lesson)
    assert len(named) >= 6 and (Lesson.EARLY_99 in named) != rules.has_dead_99


@pytest.mark.parametrize("language", ["en", "nl"])
def test_every_lesson_has_words_that_fit(language):
    use_language(language)
    assert all(
        len(lesson_title(each)) <= 22 and len(lesson_sentence(each, STANDARD)) <= 72 for each in Lesson
    )


def test_the_positions_teach_their_lessons_and_no_one_answer_does_for_them():
    cards, slots, total = Counter(), Counter(), 0
    for lesson in Lesson:
        found = positions(lesson)
        lookalikes = [each.lookalike for each in found]
        assert lookalikes.count(False) >= 8 and lookalikes.count(True) >= 2 and not lookalikes[0]
        for record, view, answers, lookalike, _own in found:
            ranking = rank(view)
            assert (record.rules, record.people, view.round) == (STANDARD, (0,), 1)
            assert ranking.best in answers and answers < set(view.safe)
            assert (lesson_for(view, ranking.best, runner_up(view, ranking)) is lesson) != lookalike
            cards.update(answers)
            slots[view.hand.index(ranking.best)] += 1
            total += 1
    assert max(cards.values()) <= total / 3
    assert len(slots) == 4 and max(slots.values()) <= total / 2
