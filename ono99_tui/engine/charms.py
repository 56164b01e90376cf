"""Defines the charms as data. Each bends one rule for the seat that holds it.

Records name their charms, so what a charm does may never change.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE, Card


@dataclass(frozen=True, slots=True, eq=False)
class Charm:
    """A `Charm` has conditions and effects. It fires on a card for which all of its conditions hold."""

    name: str
    """This is a label for people and records. No code may branch on it."""

    # These are the conditions.
    cards: frozenset[Card] = frozenset(NUMBERS)
    theirs: bool = False
    """If this is true, it fires on the other seats' cards and not on its owner's."""
    follows: frozenset[tuple[Card, Card]] | None = None
    """The card before this one, and this one, must be one of these pairs."""
    lands_on: frozenset[int] | None = None
    """The card must leave one of these totals, once other charms have had their effect."""

    # These are the effects.
    adds: int | None = None
    """The card adds this much, in place of its own value."""
    absorbs: int = 0
    """The card stops on the limit if it starts below it and would pass it by no more than this."""
    acts_as: Card | None = None
    """The turn moves on as it would after this card."""
    fetches: bool = False
    """The player draws the first special card in the draw pile, passing over a 99 that could only bust."""
    passes_double: frozenset[Card] = frozenset()
    """The owner can pass a Double Play on with these cards. This needs no condition, and never fires."""


class Effect(NamedTuple):
    """An `Effect` says what one card does at a table with charms."""

    total: int
    acts_as: Card
    fetches: bool = False
    fired: tuple[Charm, ...] = ()


def apply(
    charms: Iterable[Charm], card: Card, last: Card | None, before: int, after: int, limit: int
) -> Effect:
    """Return what a card does under these charms. By itself, it takes the total from `before` to `after`.

    `charms` are those that are about this card, in the order of `firing_order`. `last` is the card before it.
    """
    acts_as, fetches, fired = card, False, list[Charm]()
    for charm in charms:
        if charm.follows and (last, card) not in charm.follows:
            continue
        if charm.lands_on and after not in charm.lands_on:
            continue
        if charm.absorbs and not before < limit < after <= limit + charm.absorbs:
            continue
        if charm.adds is not None:
            if fired and before + charm.adds >= after:
                continue  # Of two charms that change the same card, only the kinder one fires.
            after, fired = before + charm.adds, []
        if charm.absorbs:
            after = limit
        if after <= limit:  # Nothing matters after a bust.
            acts_as, fetches = charm.acts_as or acts_as, fetches or charm.fetches
            fired.append(charm)
    return Effect(after, acts_as, fetches, tuple(fired))


def firing_order(charm: Charm) -> tuple[bool, bool, str]:
    """Return a sort key by which a card's value is settled first, then its total, and then all the rest."""
    return charm.adds is None, not charm.absorbs, charm.name


def _cards(*codes: int | Card) -> frozenset[Card]:
    return frozenset(Card(str(code)) for code in codes)


def _steps(*sizes: int) -> frozenset[tuple[Card, Card]]:
    """Return the pairs of numbers in which the second differs from the first by one of these sizes."""
    return frozenset((a, b) for a in NUMBERS for b in NUMBERS if NUMBERS[b] - NUMBERS[a] in sizes)


_AFTER_A_PAUSE = frozenset(product((HOLD, REVERSE), NUMBERS))

CHARMS = {
    charm.name: charm
    for charm in (
        Charm("hop", follows=_steps(-1, 1), fetches=True),
        Charm("umbrella", _cards(DOUBLE), theirs=True, acts_as=HOLD),
        Charm("snooze", _cards(9), follows=_AFTER_A_PAUSE, adds=0),
        Charm("twins", lands_on=frozenset(range(11, 100, 11)), fetches=True),
        Charm("cushion", _cards(10), absorbs=10),
        Charm("trapdoor", _cards(5), adds=-5),
        Charm("firecracker", _cards(NINETY_NINE), acts_as=DOUBLE),
        Charm("ice", _cards(MINUS_TEN), adds=-1),
        Charm("fetch", lands_on=frozenset(range(10, 101, 10)), fetches=True),
        Charm("shadow", _cards(7), adds=0),
        Charm("pounce", _cards(9, 10), lands_on=frozenset(range(70, 110)), fetches=True),
        Charm("echo", follows=_steps(0), adds=0),
        # Only records and runs from before release 1.3 have these. Four of them change no rule of a game.
        Charm("mirror", _cards(), passes_double=_cards(HOLD, REVERSE)),
        *(Charm(name, _cards()) for name in ("pickpocket", "bullseye", "sting", "piggy-bank")),
    )
}
