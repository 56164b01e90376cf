"""Defines the bots that look only at their own hand: two baselines, and the easy and normal levels."""

import random

from ono99_tui.engine import Card, View


class RandomBot:
    """Plays a random card that does not bust. It is a baseline for measuring other bots."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Card:
        return self.rng.choice(view.safe or view.legal)


_ORDER = "10 9 8 7 6 5 4 3 2 1 0 99 hold reverse double -10"
_PREFERENCE = {code: rank for rank, code in enumerate(_ORDER.split())}


def greedy_choice(view: View) -> Card:
    """Return the highest safe number, or else the least valuable safe special card, or else a bust."""
    return min(view.safe or view.legal, key=_PREFERENCE.__getitem__)


class Greedy:
    """Plays the highest safe number, and a special card only when it must. It is a baseline."""

    def __init__(self, rng: random.Random) -> None:
        """Ignore `rng`, because this bot needs no random numbers."""

    def choose(self, view: View) -> Card:
        return greedy_choice(view)


class Normal(RandomBot):
    """Plays like a casual adult: big numbers first, with a lapse now and then."""

    carelessness = 0.22
    """This is how often the bot plays a random safe card instead of the greedy one."""

    def choose(self, view: View) -> Card:
        return super().choose(view) if self.rng.random() < self.carelessness else greedy_choice(view)


class Easy(Normal):
    """Plays like a child: careless with its good cards, but never busts while it has a safe one."""

    carelessness = 0.7
