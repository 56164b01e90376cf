"""What a table asks of a coach. The coach itself is a feature."""

from collections.abc import Callable
from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.frontend.places import Place


class Ranking(NamedTuple):
    chances: dict[Card, float]
    """Best first."""

    @property
    def best(self) -> Card:
        return next(iter(self.chances))

    def loss(self, card: Card) -> float:
        return self.chances[self.best] - self.chances[card]


class Coach(NamedTuple):
    hint: Callable[[View], tuple[Ranking, str]]
    """The ranking, and a sentence that says why its best card is best."""
    is_big_mistake: Callable[[View, Card], bool]
    review: Place
    """Its routes get the record of a finished game."""
