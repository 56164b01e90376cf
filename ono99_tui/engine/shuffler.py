"""The randomness in a game: the first dealer, and every shuffle."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain
from random import Random

from ono99_tui.engine.cards import HAND_SIZE, Card, Cards


class ShuffleError(ValueError):
    """A given shuffle does not hold the cards that were to be shuffled."""


class Shuffler:
    """Shuffles from a seed, and remembers each result for the record.

    Deals have a stream of their own, so a seed gives every round the same order of cards however
    the rounds before it went. Only `Random.random` is used: it is the one method that Python
    promises to keep the same.

    A `dealer` and `given` shuffles, from a record or a lesson, overrule the seed. The streams
    still advance, so a continued game gets the shuffles that it would have got anyway.
    """

    def __init__(self, seed: int | str, dealer: int | None = None, given: Sequence[Cards] = ()) -> None:
        self._deals = Random(f"deals {seed}")
        self._refills = Random(f"refills {seed}")
        self._dealer = dealer
        self._given = given
        self.shuffles: list[Cards] = []

    def dealer(self, players: int) -> int:
        drawn = int(self._deals.random() * players)
        return drawn if self._dealer is None else self._dealer

    def deal(self, deck: Cards, pockets: Sequence[Cards] = ()) -> Cards:
        """Hands come off the top. Each of `pockets` is the start of one hand, in that order."""
        dealt = self._shuffle(deck, self._deals, pockets)
        for hand, cards in enumerate(pockets):
            if Counter(cards) - Counter(dealt[hand * HAND_SIZE :][:HAND_SIZE]):
                raise ShuffleError(f"shuffle {len(self.shuffles)} does not deal a seat its pockets")
        return dealt

    def refill(self, discards: Cards) -> Cards:
        return self._shuffle(discards, self._refills)

    def _shuffle(self, cards: Cards, stream: Random, pockets: Sequence[Cards] = ()) -> Cards:
        numbers = iter(stream.random, None)
        # The key takes the next number for each card. A lambda would cost the engine 5% of its speed.
        mixed = sorted(_without(cards, pockets) if pockets else cards, key=partial(next, numbers))
        for hand, pocketed in enumerate(pockets):
            mixed[hand * HAND_SIZE : hand * HAND_SIZE] = pocketed
        shuffled = tuple(mixed)
        number = len(self.shuffles)
        if number < len(self._given):
            shuffled = self._given[number]
            if sorted(shuffled) != sorted(cards):
                raise ShuffleError(f"shuffle {number + 1} does not hold the right cards")
        self.shuffles.append(shuffled)
        return shuffled


def _without(cards: Cards, pockets: Sequence[Cards]) -> list[Card]:
    return list((Counter(cards) - Counter(chain(*pockets))).elements())
