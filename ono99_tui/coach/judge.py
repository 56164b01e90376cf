"""Where the coach's numbers come from."""

from functools import cache
from random import Random
from typing import NamedTuple, Protocol, cast

from ono99_tui.engine import Card, View
from ono99_tui.table import bots

MISTAKE = 0.05
"""Giving up less of the round than this is within the judge's own error, so it is no mistake."""
BIG_MISTAKE = 0.10


class Judge(Protocol):
    def chances(self, view: View) -> dict[Card, float]:
        """For each legal card, the chance of surviving the round after playing it."""


class Ranking(NamedTuple):
    chances: dict[Card, float]
    """Best first."""

    @property
    def best(self) -> Card:
        return next(iter(self.chances))

    def loss(self, card: Card) -> float:
        return self.chances[self.best] - self.chances[card]


@cache
def expert() -> Judge:
    return cast(Judge, bots.load("expert")(Random(0)))


def rank(view: View, judge: Judge | None = None) -> Ranking:
    chances, safe = (judge or expert()).chances(view), view.safe
    return Ranking(dict(sorted(chances.items(), key=lambda item: (item[0] in safe, item[1]), reverse=True)))
