"""The bots that look no further than their own hand: two baselines, and the easy and normal levels."""

import random

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS


class RandomBot:
    """A yardstick: any card that does not bust."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Card:
        return self.rng.choice(view.safe or view.legal)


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


class Normal(RandomBot):
    """Plays like a casual adult: big numbers first, with a lapse now and then."""

    carelessness = 0.22
    """How often it plays any safe card without thinking."""

    def choose(self, view: View) -> Card:
        return super().choose(view) if self.rng.random() < self.carelessness else greedy_choice(view)


class Easy(Normal):
    """Plays like a child: careless with its good cards, but never busts while it has a safe one."""

    carelessness = 0.7
