"""A baseline that plays any card."""

import random

from ono99_tui.engine import Card, View


class RandomBot:
    """A yardstick: any card that does not bust."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def choose(self, view: View) -> Card:
        return self.rng.choice(view.safe or view.legal)
