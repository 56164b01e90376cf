"""A baseline that looks no further than its own card."""

import random

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS

_SPECIALS = (Card.ZERO, Card.NINETY_NINE, Card.HOLD, Card.REVERSE, Card.DOUBLE, Card.MINUS_TEN)
_PREFERENCE = {card: rank for rank, card in enumerate((*reversed(NUMBERS), *_SPECIALS))}


def greedy_choice(view: View) -> Card:
    return min(view.safe or view.legal, key=_PREFERENCE.__getitem__)


class Greedy:
    """A yardstick: the highest safe number, and a special card only when it must."""

    def __init__(self, rng: random.Random) -> None:
        """It needs no random numbers."""

    def choose(self, view: View) -> Card:
        return greedy_choice(view)
