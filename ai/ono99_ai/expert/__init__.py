"""Defines the expert bot. `features` encodes its positions, and `net` evaluates them."""

import random

from ono99_ai.expert.features import as_inputs, encode
from ono99_ai.expert.net import Net, load_net, net_for
from ono99_tui.engine import Card, View


class Expert:
    """Plays the card to which its neural net gives the best chance of surviving the round."""

    def __init__(self, rng: random.Random) -> None:
        pass

    def net(self, name: str) -> Net:
        """Return the net that this bot uses for the kind of table that `net_for` has named."""
        return load_net(name)

    def choose(self, view: View) -> Card:
        if len(set(view.safe)) < 2:
            return (view.safe or view.legal)[0]
        chances = self.chances(view)
        return max(chances, key=chances.__getitem__)

    def chances(self, view: View) -> dict[Card, float]:
        """Return, for each legal card, the chance of surviving the round after playing it."""
        chances = dict.fromkeys(view.legal, 0.0)
        if safe := list(dict.fromkeys(view.safe)):
            net = self.net(net_for(view.rules, view.players_left))
            chances.update(zip(safe, net.chances(as_inputs(encode(view, safe))).tolist(), strict=True))
        return chances
