"""Defines the hard and expert characters, which use the expert's neural nets."""

import random
from pathlib import Path

from ono99_ai.cast import habits
from ono99_ai.expert import Expert
from ono99_ai.expert.net import DUEL, Net, load_net
from ono99_tui.engine import Card, View

ALWAYS = 1000
"""This bias outweighs any difference in chances, so the bot follows its habit whenever it can."""
ORLAS_WEIGHTS = Path(__file__).with_name("orla.npz")


class ByNet(Expert):
    """Plays like the expert, but favours a habit. A point is one per cent of chance to survive the round."""

    habit: habits.Habit
    bias: float
    """This is how many points the bot will give up to follow its habit."""
    blur = 0.0
    """This is the standard deviation, in points, of the random error with which the bot judges a card."""
    twist_handicap = 0.0
    """This is added to `blur` under a twist, for a habit that costs less there.

    It keeps the ladder's opponents in order of strength.
    """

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
    """Ziggy plays a 99 while the total is under 90."""

    habit = staticmethod(habits.early_99)
    bias = ALWAYS
    twist_handicap = 4.5


class Tango(ByNet):
    """Tango plays a Double Play once the total is 80 or more."""

    habit = staticmethod(habits.late_double)
    bias = ALWAYS
    blur = 3


class Rocco(ByNet):
    """Rocco makes the total a multiple of ten when it can."""

    habit = staticmethod(habits.round_ten)
    bias = ALWAYS
    blur = 4


class Vesper(ByNet):
    """Vesper favours the smallest number."""

    habit = staticmethod(habits.smallest_number)
    bias = 12


class Sultan(ByNet):
    """Sultan plays his biggest number."""

    habit = staticmethod(habits.biggest_number)
    bias = ALWAYS
    blur = 1


class Orla(ByNet):
    """Orla favours the number that was just played.

    With two players left she uses her own net, which gains more than her habit costs.
    """

    habit = staticmethod(habits.echo)
    bias = 2

    def net(self, name: str) -> Net:
        return load_net("orla", ORLAS_WEIGHTS) if name == DUEL else load_net(name)
