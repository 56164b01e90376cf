"""A bot that searches: it tries each card in many worlds that fit its view, and uses only public names.

Play it with `ono99-tui arena ai/examples/searcher.py hard`.
"""

from math import sqrt
from random import Random
from statistics import fmean, pstdev

from ono99_tui import bots
from ono99_tui.engine import Card, Round, View

WORLDS = 40
FAR = 30
"""The bot compares numbers only within this distance of the limit, since further away they hardly matter."""


class Searcher:
    """Plays like `hard`, unless rollouts show that another card is clearly better."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.policy = bots.load("hard")(rng)

    def choose(self, view: View) -> Card:
        usual = self.policy.choose(view)
        others = [card for card in dict.fromkeys(view.safe) if card != usual]
        if view.rules.limit - view.total > FAR:
            others = [card for card in others if card == "99"]
        if not others:
            return usual

        # Every card is tried in the same worlds, so that the luck of a world cancels out.
        worlds = [Round.sample(view, self.rng) for _ in range(WORLDS)]
        baseline = [self.survives(world, usual) for world in worlds]

        def sure_gain(card: Card) -> float:
            gains = [
                self.survives(world, card) - before for world, before in zip(worlds, baseline, strict=True)
            ]
            # A gain within one standard error may be luck.
            return fmean(gains) - pstdev(gains) / sqrt(WORLDS)

        gains = {card: sure_gain(card) for card in others}
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else usual

    def survives(self, world: Round, card: Card) -> bool:
        """Play the card in a copy of the world, let the policy finish the round, and say how that went."""
        rollout = world.copy()
        seat = rollout.view().seat
        rollout.play(card)
        while rollout.loser is None:
            rollout.play(self.policy.choose(rollout.view()))
        return rollout.loser != seat
