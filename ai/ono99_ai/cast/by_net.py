"""The hard and expert characters."""

import random
from pathlib import Path

from ono99_ai.cast import habits
from ono99_ai.expert import Expert
from ono99_ai.expert.net import DUEL, load_nets
from ono99_tui.engine import Card, View

ALWAYS = 1000
"""A bias that outweighs any difference in chances."""
ORLAS_WEIGHTS = Path(__file__).with_name("orla.npz")


class ByNet(Expert):
    """The expert, leaning towards a habit. A point is one per cent of the chance to survive the round."""

    habit: habits.Habit
    bias: float
    """How many points it will give up to follow its habit."""
    blur = 0.0
    """By how many points it misjudges a card, as a standard deviation."""
    twist_handicap = 0.0
    """More blur under a twist, for a habit that costs less there. It keeps the rungs in order."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.rng = rng

    def choose(self, view: View) -> Card:
        safe = dict.fromkeys(view.safe)
        if len(safe) < 2:
            return super().choose(view)
        chances = self.chances(view)
        blur = self.blur + (self.twist_handicap if view.rules.twist else 0)

        def appeal(card: Card) -> float:
            leaning = self.bias if self.habit(view, card) else 0
            return 100 * chances[card] + leaning + self.rng.gauss(0, blur)

        return max(safe, key=appeal)


class Ziggy(ByNet):
    habit = staticmethod(habits.early_99)
    bias = ALWAYS
    twist_handicap = 4.5


class Tango(ByNet):
    habit = staticmethod(habits.late_double)
    bias = ALWAYS
    blur = 3


class Rocco(ByNet):
    habit = staticmethod(habits.round_ten)
    bias = ALWAYS
    blur = 4


class Vesper(ByNet):
    habit = staticmethod(habits.smallest_number)
    bias = 12


class Sultan(ByNet):
    habit = staticmethod(habits.biggest_number)
    bias = ALWAYS
    blur = 1


class Orla(ByNet):
    """With two players left she uses her own net, which gains more than her habit costs."""

    habit = staticmethod(habits.echo)
    bias = 2

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._nets = self._nets | {DUEL: load_nets(ORLAS_WEIGHTS)["orla"]}
