"""Defines the ten-line bot of docs/your-own-bot.md, which serves as a training rival and a baseline."""

from random import Random

from ono99_ai.simple import greedy_choice
from ono99_tui.engine import Card, View


class Wiser:
    """Plays like `greedy`, but makes room with a -10 when it owes two plays near the limit."""

    def __init__(self, rng: Random) -> None:
        """Ignore `rng`, because this bot needs no random numbers."""

    def choose(self, view: View) -> Card:
        if view.plays_owed == 2 and view.rules.limit - view.total < 10 and Card.MINUS_TEN in view.safe:
            return Card.MINUS_TEN
        return greedy_choice(view)
