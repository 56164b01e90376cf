from itertools import permutations
from random import Random

import pytest

from ono99_ai.expert import Expert
from ono99_tui.app.features import Ranking
from ono99_tui.engine import Card
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.engine.turn import Turn
from ono99_tui.features.coach.hints import MISTAKE, hint_for, rank
from ono99_tui.features.coach.review import review, win_chance
from ono99_tui.i18n import use_language
from ono99_tui.text.names import percent
from tests.positions import fresh, played, position


@pytest.mark.parametrize(
    ("edition", "total", "hand", "owed", "chances", "words"),
    [
        ("standard", 99, "hold hold 5 6", 1, {"hold": 0.5}, "nothing else in your hand is safe"),
        ("standard", 30, "7 -10 7 7", 1, {"7": 0.6, "-10": 0.5}, "7 beats -10: save the -10 for when"),
        ("standard", 30, "7 9 7 7", 1, {"7": 0.501, "9": 0.5}, "7 or 9: they are about as good"),
        ("standard", 99, "-10 hold 7 7", 2, {"-10": 0.6, "hold": 0.5}, "any number fits as your second"),
        ("1980", 30, "7 99 hold 7", 2, {"hold": 0.6, "7": 0.5}, "it passes both plays on"),
        # Of the 50 unseen cards, 20 are special and safe. At 92 another 16 fit.
        ("standard", 90, "9 2 2 10", 1, {"9": 0.6, "2": 0.5}, "more of their cards bust: 60%, not 28%"),
        ("2022", 90, "99 99 99 99", 1, {"99": 0.5}, "four new cards"),
    ],
)
def test_a_hint_sets_the_best_card_apart_from_the_runner_up(edition, total, hand, owed, chances, words):
    view = position(EDITIONS[edition], total=total, hands={0: hand}, turn=Turn(0, 1, owed)).view(0)
    assert words in hint_for(view, Ranking({Card(code): chance for code, chance in chances.items()}))


@pytest.mark.parametrize(
    ("edition", "out", "hand", "same"),
    [
        ("standard", [2, 3], "hold reverse 5 6", True),
        ("1980", [2, 3], "hold reverse 5 6", True),
        ("standard", [3], "hold reverse 5 6", False),
        ("2022", [2, 3], "0 reverse 5 6", False),  # only the Reverse can pass a Double Play on
    ],
)
def test_cards_that_do_the_same_get_the_same_chance(edition, out, hand, same):
    view = position(EDITIONS[edition], total=98, hands={0: hand}, out=out).view(0)
    ranking = rank(view)
    assert (ranking.chances[view.hand[0]] == ranking.chances[view.hand[1]]) == same
    assert ("just the same" in hint_for(view, ranking)) == same


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_hint_fits_on_a_line_and_never_advises_a_needless_bust(language, edition):
    use_language(language)
    for game, _events in played(fresh(4, rules=EDITIONS[edition])).replay():
        if game.winner is None:
            view = game.view(game.turn.seat)
            assert rank(view).best in (view.safe or view.legal)
            for best, rival in permutations(set(view.safe), 2):
                assert len(hint_for(view, Ranking({best: 0.6, rival: 0.5}))) <= 80


def test_win_chances():
    def chance(tokens, survival, out=()):
        return win_chance(position(players=len(tokens), tokens=tokens, out=out).view(0), survival)

    assert chance((3, 3, 3, 3), 0.75) == pytest.approx(0.25)
    assert chance((0, 0, 0), 0.8, out=[2]) == pytest.approx(0.8)
    assert chance((1, 0), 0.5) == pytest.approx(0.75)
    assert chance((0, 3), 1) == pytest.approx(1 / 8)


def test_the_coachs_own_play_has_no_mistakes_not_even_its_forced_busts():
    looked_back = review(played(fresh(2, 1), choose=Expert(Random(1)).choose), seat=0)
    assert any(not decision.view.safe for decision in looked_back.decisions)
    assert (looked_back.mistakes, looked_back.play) == ([], 0)


def test_mistakes_are_ranked_and_luck_and_play_add_up_to_the_result(monkeypatch):
    class LikesLowTotals:
        def chances(self, view):
            return {card: 0.5 - view.total_after(card) / 250 for card in view.legal}

    record = played(fresh(2, 3, STANDARD))
    monkeypatch.setattr("ono99_tui.features.coach.hints.expert", LikesLowTotals)
    looked_back = review(record, 1)
    losses = [mistake.loss for mistake in looked_back.mistakes]
    assert losses == sorted(losses, reverse=True) and losses[-1] >= MISTAKE
    assert any(0 < decision.loss < MISTAKE for decision in looked_back.decisions)
    assert looked_back.play < 0
    assert 0.5 + looked_back.luck + looked_back.play == pytest.approx(int(record.game().winner == 1))
    assert len(looked_back.swing) == sum(play.seat == 1 for play in record.plays) + 2


def test_only_a_certainty_is_shown_as_one():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]
