import random

from ono99_ai.greedy import greedy_choice
from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS

# The -10 goes first: it also makes room to shed a number and draw again.
_SPENDING_ORDER = (Card.MINUS_TEN, Card.NINETY_NINE, Card.DOUBLE, Card.ZERO, Card.HOLD, Card.REVERSE)


class Hard:
    """Plays like someone who has thought about it. The first rule that applies decides."""

    def __init__(self, rng: random.Random) -> None:
        """It leaves nothing to chance."""

    def choose(self, view: View) -> Card:
        safe = view.safe
        if not safe or any(card in NUMBERS for card in safe):
            return greedy_choice(view)
        return min(safe, key=_SPENDING_ORDER.index)
