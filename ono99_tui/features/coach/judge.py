"""Where the coach's numbers come from."""

from functools import cache
from random import Random
from statistics import fmean
from typing import Protocol, cast

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import HOLD, REVERSE
from ono99_tui.frontend.coaching import Ranking
from ono99_tui.table import bots

MISTAKE = 0.05
"""The least loss in survival chance that counts as a mistake. Less is within the judge's error."""
BIG_MISTAKE = 0.10


class Judge(Protocol):
    def chances(self, view: View) -> dict[Card, float]:
        """For each legal card, the chance of surviving the round after playing it."""


@cache
def expert() -> Judge:
    return cast(Judge, bots.load("expert")(Random(0)))


def alike(view: View, card: Card) -> frozenset[Card]:
    """The card, and any other in the hand that does the same, both now and if it is kept for later."""
    twins = frozenset({HOLD, REVERSE, Card.ZERO}) if view.players_left == 2 else frozenset({HOLD, Card.ZERO})
    if card not in twins:
        return frozenset({card})
    passing = view.rules.passes_for(view.seat)
    return frozenset(each for each in twins & {card, *view.hand} if (each in passing) == (card in passing))


def rank(view: View, judge: Judge | None = None) -> Ranking:
    """Rank the legal cards. Equivalent cards share their mean chance, since the net rates them unequally."""
    judged, safe = (judge or expert()).chances(view), view.safe
    chances = {card: fmean([judged[each] for each in alike(view, card)]) for card in judged}
    return Ranking(dict(sorted(chances.items(), key=lambda item: (item[0] in safe, item[1]), reverse=True)))


def runner_up(view: View, ranking: Ranking) -> Card | None:
    """The best safe card that is not equivalent to the top-ranked one."""
    others = set(view.safe) - alike(view, ranking.best)
    return next((card for card in ranking.chances if card in others), None)


def is_big_mistake(view: View, card: Card) -> bool:
    return rank(view).loss(card) >= BIG_MISTAKE
