from random import Random

import pytest

from ono99_ai.expert import Expert
from ono99_tui.coach.judge import MISTAKE, rank
from ono99_tui.coach.odds import win_chance
from ono99_tui.coach.review import review
from ono99_tui.engine import Card
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.engine.turn import Turn
from ono99_tui.text import advice
from ono99_tui.text.language import use_language
from tests.positions import fresh, played, position


@pytest.mark.parametrize(
    ("edition", "total", "hand", "card", "owed", "reason"),
    [
        ("standard", 99, "hold hold 5 6", "hold", 1, "nothing else in your hand is safe"),
        ("standard", 30, "7 -10 hold 2", "7", 1, "keep the -10 for when the total is 99"),
        ("1980", 30, "7 99 hold 2", "7", 1, "keep the Hold for when the total is 98"),
        ("1980", 30, "7 99 hold 2", "hold", 2, "it passes both plays on"),
        ("standard", 30, "7 9 3 2", "9", 1, "shed your biggest safe number while it fits"),
        ("standard", 30, "7 9 3 2", "2", 1, "holding back your biggest number buys time to draw"),
        ("standard", 5, "99 hold reverse 2", "99", 1, "you keep 2 cards that are safe at 99"),
        # Of the 50 unseen cards, 20 are special and safe.
        ("standard", 90, "9 2 2 10", "9", 1, "60% of the unseen cards are too high after it"),
        ("2022", 0, "-10 5 5 5", "-10", 1, "it is safe, and you draw a new card"),
        ("2022", 90, "99 99 99 99", "99", 1, "four of them buy four new cards"),
    ],
)
def test_reasons_are_true(edition, total, hand, card, owed, reason):
    view = position(EDITIONS[edition], total=total, hands={0: hand}, turn=Turn(0, 1, owed)).view(0)
    assert advice.reason(view, Card(card)) == reason


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_hint_fits_on_a_line_and_never_advises_a_needless_bust(language, edition):
    use_language(language)
    for game, _events in played(fresh(4, rules=EDITIONS[edition])).replay():
        if game.winner is None:
            view = game.view(game.turn.seat)
            assert rank(view).best in (view.safe or view.legal)
            assert not view.safe or len(advice.hint(view, rank(view).best)) <= 80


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


def test_mistakes_are_ranked_and_luck_and_play_add_up_to_the_result():
    class LikesLowTotals:
        def chances(self, view):
            return {card: 0.5 - view.total_after(card) / 250 for card in view.legal}

    record = played(fresh(2, 3, STANDARD))
    looked_back = review(record, 1, LikesLowTotals())
    losses = [mistake.loss for mistake in looked_back.mistakes]
    assert losses == sorted(losses, reverse=True) and losses[-1] >= MISTAKE
    assert any(0 < decision.loss < MISTAKE for decision in looked_back.decisions)
    assert looked_back.play < 0
    assert 0.5 + looked_back.luck + looked_back.play == pytest.approx(int(record.game().winner == 1))
    assert len(looked_back.swing) == sum(play.seat == 1 for play in record.plays) + 2


def test_only_a_certainty_is_shown_as_one():
    assert [advice.percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]
