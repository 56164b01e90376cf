"""The tables along the way: who lives where, and how hard each is. benchmarks/tour.py measures that."""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random
from typing import NamedTuple, TypeVar

from ono99_tui.engine import Rules
from ono99_tui.engine.cards import Cards
from ono99_tui.engine.rules import Kit
from ono99_tui.engine.twists import TWISTS
from ono99_tui.features.tour.rewards import PICKPOCKET, POCKETS, charms_in, pockets_in
from ono99_tui.table.cast import CAST

T = TypeVar("T")

TABLES = 8
HOMES = {
    "cast:pompom": "bounce",
    "cast:quack": "whirlpool",
    "cast:momo": "slow",
    "cast:kiki": "doubles",
    "cast:bruno": "calm",
    "cast:pixel": "tumble",
    "cast:ziggy": "overtime",
    "cast:tango": "thin-ice",
    "cast:rocco": "fives",
    "cast:vesper": "trap",
    "cast:sultan": "leaps",
    "cast:orla": "small-deck",
}
"""Each character's twist."""
_FINALISTS = CAST[-3:]


class Stake(NamedTuple):
    tokens: int
    """How many the player starts with."""
    most_tokens: int
    pockets: tuple[int, ...]
    """How many pocket cards the host of each table has."""
    finale_tokens: int


_FIRST = Stake(tokens=4, most_tokens=5, pockets=(0, 0, 0, 1, 1, 1, 2, 2), finale_tokens=2)
_SECOND = _FIRST._replace(tokens=3)
_THIRD = _SECOND._replace(pockets=(1, 1, 1, 2, 2, 2, 2, 2))
_FOURTH = _THIRD._replace(tokens=2, most_tokens=3)
_FIFTH = _FOURTH._replace(pockets=(1, 1, 1, 2, 2, 2, 2, 3), finale_tokens=3)
STAKES = dict(enumerate((_FIRST, _SECOND, _THIRD, _FOURTH, _FIFTH), 1))


class Table(NamedTuple):
    number: int
    host: str
    guests: tuple[str, ...]
    tokens: int
    """The host's. A guest has none."""
    pockets: Cards
    """The host's."""
    prize: int
    """The tokens that a win brings, to make up for a long match."""
    deal: int

    @property
    def twist(self) -> str:
        return HOMES[self.host]

    def rules(self, tokens: int, bag: Collection[str]) -> Rules:
        """For a player who brings these. A pocket stays empty if the deck has no such card left."""
        rules = TWISTS[self.twist]
        yours = tuple(card for card in pockets_in(bag) if card in rules.deck)
        left = Counter(rules.deck) - Counter(yours)
        theirs = tuple(card for card in self.pockets[PICKPOCKET in bag :] if left[card])
        guests = [Kit(0)] * len(self.guests)
        return rules.with_kits([Kit(tokens, yours, charms_in(bag)), Kit(self.tokens, theirs), *guests])


def finalist(seed: int) -> str:
    return mixed(_FINALISTS, Random(f"tour {seed} finale"))[0]


def ways(seed: int, stake: int, visited: Collection[str]) -> list[Table]:
    """The tables to choose from, after those hosts: two, or else the finale."""
    number, level = len(visited) + 1, STAKES[stake]
    rng, pockets = Random(f"tour {seed} table {number}"), level.pockets[number - 1]
    if number == TABLES:
        return [_table(rng, number, finalist(seed), (), level.finale_tokens, pockets)]
    # The hosts grow stronger along the way, give or take a few rungs.
    rung = (number - 1) * 1.55
    nearness = {bot: abs(at - rung) + 3 * rng.random() for at, bot in enumerate(CAST)}
    near = [bot for bot in sorted(CAST, key=nearness.__getitem__) if bot != finalist(seed)]
    first, second = mixed([bot for bot in near if bot not in visited][:2], rng)
    if number == 1:
        return [_table(rng, number, host, (), 0, pockets) for host in (first, second)]
    guests = tuple(bot for bot in near if bot not in (first, second))[: 1 + (rng.random() < 0.4)]
    # The other way has a host with fuller pockets: in a longer match for a prize, or at a table with guests.
    if rng.random() < 0.45:
        other = _table(rng, number, second, (), 2, pockets + 1, prize=1)
    else:
        other = _table(rng, number, second, guests, 0, pockets + 1)
    return mixed([_table(rng, number, first, (), 1, pockets), other], rng)


def _table(
    rng: Random, number: int, host: str, guests: tuple[str, ...], tokens: int, pockets: int, prize: int = 0
) -> Table:
    rules = TWISTS[HOMES[host]]
    useful = [card for card in mixed(POCKETS, rng) if card in rules.safe(rules.deck, rules.limit)]
    return Table(number, host, guests, tokens, tuple(useful[:pockets]), prize, int(rng.random() * 10**6))


def mixed(things: Iterable[T], rng: Random) -> list[T]:
    """Only `Random.random` is the same in every Python, so a seed can be shared."""
    return sorted(things, key=lambda _thing: rng.random())
