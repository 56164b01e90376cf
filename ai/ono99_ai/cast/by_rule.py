"""Defines the easy and normal characters. They need no numpy, so a default game does not load it."""

import random

from ono99_ai.cast import habits
from ono99_ai.hard import Hard
from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS


class ByRule(Hard):
    """Follows its habit, and otherwise plays like `hard` with an occasional random safe card."""

    habit: habits.Habit
    keenness = 1.0
    """This is how often the bot follows its habit when it can."""
    carelessness = 0.0
    """This is how often the bot plays a random safe card when it does not follow its habit."""
    twist_handicap = 0.0
    """This is added to `carelessness` under a twist, for a habit that costs less there.

    It keeps the ladder's opponents in order of strength.
    """

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Card:
        if view.rules.triggers:
            view = _with_charms_in_mind(view)
        safe = view.safe
        liked = tuple(card for card in safe if self.habit(view, card))
        if liked and self.rng.random() < self.keenness:
            return super().choose(view._replace(legal=liked))
        carelessness = self.carelessness + (self.twist_handicap if view.rules.twist else 0)
        if safe and self.rng.random() < carelessness:
            return self.rng.choice(safe)
        return super().choose(view)


def _with_charms_in_mind(view: View) -> View:
    """Return the view with only the cards that use the charms well.

    A card that fetches comes first. Otherwise a number that is safe even at the limit is kept, if another
    fits.
    """
    safe, rules = view.safe, view.rules
    numbers = tuple(card for card in safe if card in NUMBERS)
    keep = rules.safe_for(view.seat, numbers, rules.limit, Card.HOLD)
    fetching = tuple(card for card in safe if view.effect(card).fetches)
    if fetching or len(keep) == len(numbers):
        return view._replace(legal=fetching or view.legal)
    return view._replace(legal=tuple(card for card in safe if card not in keep))


class Pompom(ByRule):
    """Pompom often spends special cards right away."""

    habit = staticmethod(habits.special_card)
    keenness = 0.52


class Quack(ByRule):
    """Quack plays a Reverse whenever it has one."""

    habit = staticmethod(habits.plays(Card.REVERSE))
    carelessness = 0.27
    twist_handicap = 0.2


class Momo(ByRule):
    """Momo plays its smallest number."""

    habit = staticmethod(habits.smallest_number)
    carelessness = 0.4


class Kiki(ByRule):
    """Kiki plays a Double Play as soon as she has one."""

    habit = staticmethod(habits.plays(Card.DOUBLE))
    carelessness = 0.16


class Bruno(ByRule):
    """Bruno plays a Hold as soon as he has one."""

    habit = staticmethod(habits.plays(Card.HOLD))
    carelessness = 0.04
    twist_handicap = 0.08


class Pixel(ByRule):
    """Pixel plays a -10 as soon as she has one."""

    habit = staticmethod(habits.plays(Card.MINUS_TEN))
    carelessness = 0.07
