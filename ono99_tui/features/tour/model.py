"""The rules of the tour: its tables, its rewards, and a run as a value. benchmarks/tour.py measures them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from enum import Enum, auto
from random import Random, randrange
from typing import Any, NamedTuple, TypeVar

from ono99_tui.characters.cast import CAST
from ono99_tui.engine import Card, Rules
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE, Cards
from ono99_tui.engine.events import Busted, Event, Played, RoundStarted, WentOut, Won
from ono99_tui.engine.record import ModeData
from ono99_tui.engine.rules import TWISTS, Kit

YOU = 0
"""The player's seat."""
ROOM = 3
"""How many pocket cards and charms fit in the bag."""

TOKEN = "token"
POCKETS: Cards = (NINETY_NINE, DOUBLE, HOLD, REVERSE, MINUS_TEN)
MIRROR, PICKPOCKET, BULLSEYE, STING, PIGGY_BANK = "mirror", "pickpocket", "bullseye", "sting", "piggy-bank"
CHARMS = (MIRROR, PICKPOCKET, BULLSEYE, STING, PIGGY_BANK)


def pockets_in(bag: Iterable[str]) -> Cards:
    return tuple(Card(thing) for thing in bag if thing in POCKETS)


def charms_in(bag: Iterable[str]) -> tuple[str, ...]:
    return tuple(thing for thing in bag if thing in CHARMS)


def earned(rules: Rules, events: Iterable[Event]) -> list[str]:
    """The player's charms that have earned a token in this game so far. Each can do so once."""
    done: list[str] = []
    plays: list[Played] = []
    has_bust = False
    for event in events:
        match event:
            case RoundStarted():
                plays = []
            case Played(seat, _, card, total):
                plays.append(event)
                if seat == YOU and card in NUMBERS and total == rules.limit:
                    done.append(BULLSEYE)
            case Busted(seat) if seat == YOU:
                has_bust = True
            case Busted() if _follows_your_double(plays):
                done.append(STING)
            case Won(seat) if seat == YOU and not has_bust:
                done.append(PIGGY_BANK)
    return [charm for charm in dict.fromkeys(done) if charm in rules.kit_of(YOU).perks]


def _follows_your_double(plays: Sequence[Played]) -> bool:
    """Whether the last turn came straight after a turn of the player's that had a Double Play in it."""
    before = list(plays)
    while before and before[-1].seat == plays[-1].seat:
        before.pop()
    while before and before[-1].seat == YOU:
        if before.pop().card is DOUBLE:
            return True
    return False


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


class TourTable(NamedTuple):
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
        return rules.with_kits(
            [Kit(tokens, yours, charms_in(bag), MIRROR in bag), Kit(self.tokens, theirs), *guests]
        )


def finalist(seed: int) -> str:
    return stable_shuffle(_FINALISTS, Random(f"tour {seed} finale"))[0]


def ways(seed: int, stake: int, visited: Collection[str]) -> list[TourTable]:
    """The tables to choose from, after those hosts: two, or else the finale."""
    number, level = len(visited) + 1, STAKES[stake]
    rng, pockets = Random(f"tour {seed} table {number}"), level.pockets[number - 1]
    if number == TABLES:
        return [_table(rng, number, finalist(seed), (), level.finale_tokens, pockets)]
    # The hosts grow stronger along the way, give or take a few rungs.
    rung = (number - 1) * 1.55
    nearness = {bot: abs(at - rung) + 3 * rng.random() for at, bot in enumerate(CAST)}
    near = [bot for bot in sorted(CAST, key=nearness.__getitem__) if bot != finalist(seed)]
    first, second = stable_shuffle([bot for bot in near if bot not in visited][:2], rng)
    if number == 1:
        return [_table(rng, number, host, (), 0, pockets) for host in (first, second)]
    guests = tuple(bot for bot in near if bot not in (first, second))[: 1 + (rng.random() < 0.4)]
    # The other way has a host with fuller pockets: in a longer match for a prize, or at a table with guests.
    if rng.random() < 0.45:
        other = _table(rng, number, second, (), 2, pockets + 1, prize=1)
    else:
        other = _table(rng, number, second, guests, 0, pockets + 1)
    return stable_shuffle([_table(rng, number, first, (), 1, pockets), other], rng)


def _table(
    rng: Random, number: int, host: str, guests: tuple[str, ...], tokens: int, pockets: int, prize: int = 0
) -> TourTable:
    rules = TWISTS[HOMES[host]]
    useful = [card for card in stable_shuffle(POCKETS, rng) if card in rules.safe(rules.deck, rules.limit)]
    return TourTable(number, host, guests, tokens, tuple(useful[:pockets]), prize, int(rng.random() * 10**6))


def stable_shuffle(things: Iterable[T], rng: Random) -> list[T]:
    """Only `Random.random` is the same in every Python, so a seed can be shared."""
    return sorted(things, key=lambda _thing: rng.random())


class Stage(Enum):
    FORK = auto()
    TABLE = auto()
    REWARD = auto()
    FULL_BAG = auto()
    OVER = auto()


class Leg(NamedTuple):
    """One table of a run."""

    host: str
    won: bool | None = None
    """`None` while it is being played."""
    busts: int = 0
    helped: bool = False
    earned: tuple[str, ...] = ()
    """The charms that earned a token."""
    reward: str | None = None
    given_up: str | None = None
    started: datetime | None = None
    """The `started` of its game's record. It is set when the table is chosen, so no other game counts."""


class Run(NamedTuple):
    person: int
    started: datetime
    seed: int
    stake: int
    tokens: int
    bag: tuple[str, ...] = ()
    legs: tuple[Leg, ...] = ()
    abandoned: bool = False
    id: int | None = None
    """It is `None` until the run is stored, at its first choice."""

    @classmethod
    def new(cls, person: int, stake: int, seed: int | None = None) -> "Run":
        seed = randrange(1, 1_000_000) if seed is None else seed
        return cls(person, datetime.now(UTC), seed, stake, STAKES[stake].tokens)

    @property
    def stage(self) -> Stage:
        if not self.legs:
            return Stage.FORK
        last = self.legs[-1]
        if self.abandoned or self.cleared or last.won is False:
            return Stage.OVER
        if last.won is None:
            return Stage.TABLE
        if last.reward is None:
            return Stage.REWARD
        return Stage.FULL_BAG if len(self.bag) > ROOM else Stage.FORK

    @property
    def wins(self) -> int:
        return sum(leg.won is True for leg in self.legs)

    @property
    def cleared(self) -> bool:
        return self.wins == TABLES

    @property
    def most_tokens(self) -> int:
        return STAKES[self.stake].most_tokens

    @property
    def ways(self) -> list[TourTable]:
        """The tables that come after those that are won."""
        return ways(self.seed, self.stake, [leg.host for leg in self.legs if leg.won])

    @property
    def table(self) -> TourTable:
        """The one that was chosen last."""
        *earlier, last = (leg.host for leg in self.legs)
        offered = ways(self.seed, self.stake, earlier)
        # A later release may offer other tables for this seed.
        return next((each for each in offered if each.host == last), offered[0]._replace(host=last))

    @property
    def offers(self) -> list[str]:
        """A pocket card, a charm, and a token if there is room for one."""
        rng = Random(f"tour {self.seed} reward {len(self.legs)}")
        things = [thing for thing in stable_shuffle((*POCKETS, *CHARMS), rng) if thing not in self.bag]
        card = next(thing for thing in things if thing in POCKETS)
        # The charms take turns, so the one that was turned down does not come straight back.
        charms = [
            each
            for each in stable_shuffle(CHARMS, Random(f"tour {self.seed} charms"))
            if each not in self.bag
        ]
        charm = charms[len(self.legs) % len(charms)]
        other = next(thing for thing in things if thing not in (card, charm))
        return [card, charm, TOKEN if self.tokens < self.most_tokens else other]

    @property
    def mode_data(self) -> ModeData:
        """Return what the record of the game at the last chosen table says about this run."""
        return {
            "run": self.started.isoformat(),
            "seed": self.seed,
            "stake": self.stake,
            "table": len(self.legs),
        }

    def rules_at(self, table: TourTable) -> Rules:
        return table.rules(self.tokens, self.bag)

    def sit_at(self, table: TourTable) -> "Run":
        return self._replace(legs=(*self.legs, Leg(table.host, started=datetime.now(UTC))))

    def after_game(self, rules: Rules, events: Sequence[Event], *, helped: bool = False) -> "Run":
        busts = sum(isinstance(event, Busted) and event.seat == YOU for event in events)
        if any(isinstance(event, WentOut) and event.seat == YOU for event in events):
            return self._with_leg(won=False, busts=busts, helped=helped)._replace(tokens=0)
        charms = tuple(earned(rules, events))
        tokens = min(max(0, self.tokens - busts) + len(charms) + self.table.prize, self.most_tokens)
        return self._with_leg(won=True, busts=busts, helped=helped, earned=charms)._replace(tokens=tokens)

    def take(self, reward: str) -> "Run":
        run = self._with_leg(reward=reward)
        return (
            run._replace(tokens=run.tokens + 1) if reward == TOKEN else run._replace(bag=(*run.bag, reward))
        )

    def give_up(self, thing: str) -> "Run":
        return self._with_leg(given_up=thing)._replace(bag=tuple(each for each in self.bag if each != thing))

    def _with_leg(self, **changes: Any) -> "Run":
        *earlier, last = self.legs
        return self._replace(legs=(*earlier, last._replace(**changes)))
