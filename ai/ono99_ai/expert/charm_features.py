"""Encodes what the charms at a table mean for the position after a card.

The inputs come from a charm's fields and not from its name, so only a new kind of condition needs new ones.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

from ono99_ai.expert.net import ONE
from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS
from ono99_tui.engine.charms import Charm, apply
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.turn import Turn, next_seat

_PARTS, _NOW = 12, 30
_NO_CARDS = frozenset[Card]()
WIDTH = 2 * _PARTS + _NOW


class Encoder:
    """An `Encoder` holds what all the cards of one turn have in common, and encodes each of them."""

    def __init__(self, view: View, unseen: Mapping[Card, int], fetched: Sequence[int]) -> None:
        """`unseen` counts the cards that the seat cannot see, and `fetched` what each seat has fetched."""
        self._view, self._unseen, self._fetched = view, unseen, fetched
        self._hidden = sum(unseen.values()) or 1
        felt = [frozenset(chain(*each.values())) for each in view.rules.triggers]
        self._felt, self._own, limit = felt, felt[view.seat], view.rules.limit
        """These are the charms that may fire on each seat's cards, whoever holds them."""
        self._lifelines = [_changed(each, limit, limit, HOLD)[0] for each in felt]
        """These are each seat's numbers that can be safe even at the limit."""
        self._odds = [self._share(each) for each in self._lifelines]

    def encode(self, card: Card, turn: Turn) -> bytes:
        """Return the inputs for the position after this card, which leads to this turn."""
        view, limit, effect = self._view, self._view.rules.limit, self._view.effect(card)
        rival = next_seat(view.seat, turn.direction, len(view.tokens), view.out)
        theirs, total, kept = self._felt[rival], effect.total, list(view.hand)
        kept.remove(card)
        rescued, fetching = _changed(self._own, limit, total, card)
        their_rescued, their_fetching = _changed(theirs, limit, total, card)
        lifelines = sum([each in self._lifelines[view.seat] for each in kept])
        specials = sum([each not in NUMBERS for each in kept])

        now = bytearray(_NOW)
        now[0] = ONE * effect.fetches
        now[1] = ONE * lifelines
        now[2 + specials + lifelines + effect.fetches] = ONE  # This counts the cards to fall back on.
        now[7] = ONE * sum([each in rescued for each in kept])
        now[8] = ONE * sum([each in fetching for each in kept])
        now[9] = self._odds[view.seat]
        now[10] = self._share(their_rescued)
        now[11] = self._share(their_fetching)
        now[12] = self._odds[rival]
        now[13 + min(self._fetched[rival], 4)] = ONE
        now[18 + total % 10] = ONE
        now[28] = ONE * (total % 11 == 0)
        now[29] = ONE * (3 - len(set(kept)))
        return _parts(self._own) + _parts(theirs) + now

    def _share(self, cards: frozenset[Card]) -> int:
        return min(255, 4 * ONE * sum(map(self._unseen.__getitem__, cards)) // self._hidden)


def _changed(
    charms: frozenset[Charm], limit: int, total: int, last: Card
) -> tuple[frozenset[Card], frozenset[Card]]:
    """Return the numbers that one of these charms saves from a bust, and those for which one fetches."""
    rescued = fetching = _NO_CARDS
    for charm in charms:
        more_rescued, more_fetching = _changed_by(charm, limit, total, last if charm.follows else HOLD)
        rescued, fetching = rescued | more_rescued, fetching | more_fetching
    return rescued, fetching


@lru_cache(maxsize=1 << 14)
def _changed_by(charm: Charm, limit: int, total: int, last: Card) -> tuple[frozenset[Card], frozenset[Card]]:
    """Return the numbers that one charm alone saves from a bust, and those for which it fetches."""
    numbers = charm.cards & NUMBERS.keys()
    effects = {
        card: apply([charm], card, last, total, STANDARD.total_after(total, card), limit) for card in numbers
    }
    return (
        frozenset(card for card, effect in effects.items() if effect.total <= limit < total + NUMBERS[card]),
        frozenset(card for card, effect in effects.items() if effect.fetches),
    )


@lru_cache(maxsize=4096)
def _parts(charms: frozenset[Charm]) -> bytes:
    """Return the inputs that describe, part by part, the charms that may fire on one seat's cards."""
    row = [0.0] * _PARTS
    for charm in charms:
        breadth = len(charm.cards) / len(NUMBERS)
        totals = charm.lands_on or ()
        facts = (
            charm.adds == 0 and not charm.follows,
            (charm.adds or 0) < 0 and MINUS_TEN not in charm.cards,
            charm.adds is not None and MINUS_TEN in charm.cards,
            charm.adds is not None and bool(charm.follows) and breadth == 1,
            charm.adds is not None and bool(charm.follows) and breadth < 1,
            charm.absorbs / 10,
            charm.acts_as is DOUBLE and NINETY_NINE in charm.cards,
            charm.acts_as is HOLD,
            charm.fetches and bool(charm.follows),
            charm.fetches and breadth * len(totals) / 10,
            charm.fetches and breadth == 1 and 99 in totals,
            charm.fetches and bool(totals) and breadth < 1,
        )
        row = [so_far + fact for so_far, fact in zip(row, facts, strict=True)]
    return bytes(min(255, round(ONE * each)) for each in row)
