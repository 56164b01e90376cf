"""Defines the expert bot. `features` encodes its positions, and `net` evaluates them."""

import random

from ono99_ai.expert.features import as_inputs, encode
from ono99_ai.expert.net import CHARMED_WEIGHTS, TWISTED_WEIGHTS, load_nets, net_for
from ono99_tui.engine import Card, View


class Expert:
    """Plays the card to which its neural net gives the best chance of surviving the round."""

    def __init__(self, rng: random.Random) -> None:
        self._nets = load_nets()

    def choose(self, view: View) -> Card:
        if len(set(view.safe)) < 2:
            return (view.safe or view.legal)[0]
        chances = self.chances(view)
        return max(chances, key=chances.__getitem__)

    def chances(self, view: View) -> dict[Card, float]:
        """Return, for each legal card, the chance of surviving the round after playing it."""
        chances = dict.fromkeys(view.legal, 0.0)
        if safe := list(dict.fromkeys(view.safe)):
            rules = view.rules
            nets = (
                self._nets
                if rules.as_printed
                else load_nets(CHARMED_WEIGHTS if rules.triggers else TWISTED_WEIGHTS)
            )
            net = nets[net_for(rules, view.players_left)]
            chances.update(zip(safe, net.chances(as_inputs(encode(view, safe))).tolist(), strict=True))
        return chances
