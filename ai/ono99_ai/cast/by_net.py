"""The hard and expert characters."""

import random

from ono99_ai.cast import habits
from ono99_ai.expert import Expert
from ono99_tui.engine import Card, View


class ByNet(Expert):
    """The expert, leaning towards a habit. A point is one per cent of the chance to survive the round."""

    habit: habits.Habit
    bias: float
    """The points that it will give up for its habit."""
    blur = 0.0
    """By how many points it misjudges a card, as a standard deviation."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.rng = rng

    def choose(self, view: View) -> Card:
        safe = dict.fromkeys(view.safe)
        if len(safe) < 2:
            return super().choose(view)
        chances = self.chances(view)

        def appeal(card: Card) -> float:
            leaning = self.bias if type(self).habit(view, card) else 0
            return 100 * chances[card] + leaning + self.rng.gauss(0, self.blur)

        return max(safe, key=appeal)


class Ziggy(ByNet):
    habit = habits.early_99
    bias = 100


class Tango(ByNet):
    habit = habits.late_double
    bias = 100
    blur = 3


class Rocco(ByNet):
    habit = habits.round_ten
    bias = 100
    blur = 3


class Vesper(ByNet):
    habit = habits.smallest_number
    bias = 5


class Sultan(ByNet):
    habit = habits.biggest_number
    bias = 3


class Orla(ByNet):
    habit = habits.on_the_limit
    bias = 1
