"""The normal level."""

from ono99_ai.greedy import greedy_choice
from ono99_ai.random import RandomBot
from ono99_tui.engine import Card, View


class Normal(RandomBot):
    """Plays like a casual adult: big numbers first, with a lapse now and then."""

    carelessness = 0.22
    """How often it plays any safe card without thinking."""

    def choose(self, view: View) -> Card:
        return super().choose(view) if self.rng.random() < self.carelessness else greedy_choice(view)
