"""Defines the rules of the tour: its tables, rewards and stakes, and the `Run` that goes through them.

A run is eight tables in a row. Each table is one game against an opponent, under that opponent's twist. The
player carries tokens, which pay for busts, and a bag with one pocket card and three charms. A pocket card is
dealt to its owner in every round. A "thing" is the id of a reward: a pocket card, a charm or `TOKEN`.
benchmarks/tour.py measures how hard these rules are.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from enum import Enum, auto
from itertools import product
from random import Random, randrange
from typing import Any, NamedTuple, TypeVar

from ono99_tui.characters.cast import CAST
from ono99_tui.engine import Card, Rules
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, REVERSE, Cards
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.events import Busted, Event, WentOut
from ono99_tui.engine.record import ModeData
from ono99_tui.engine.rules import TWISTS, Kit
from ono99_tui.features.tour import retired

YOU = 0
"""This is the player's seat."""
MOST_CHARMS = 3
"""This many charms fit in the bag, beside one pocket card."""

TOKEN, SKIP = "token", "skip"
"""`SKIP` stands in the place of a reward that the player declined."""
POCKETS: Cards = (NINETY_NINE, DOUBLE, HOLD, REVERSE, MINUS_TEN)
"""These cards can be pocket cards."""


def pockets_in(bag: Iterable[str]) -> Cards:
    return tuple(Card(thing) for thing in bag if thing in POCKETS)


def charms_in(bag: Iterable[str]) -> tuple[str, ...]:
    return tuple(thing for thing in bag if thing in CHARMS)


def is_dead(thing: str, twist: str) -> bool:
    """Return whether a pocket card or a charm can be of no use under a twist."""
    rules = TWISTS[twist]
    playable = set(rules.safe(rules.deck, 0))
    if thing in POCKETS:
        return thing not in playable
    if not (charm := CHARMS.get(thing)) or not charm.cards:
        return False
    pairs = product(playable, playable & charm.cards)
    return not any(charm.follows is None or pair in charm.follows for pair in pairs)


T = TypeVar("T")

TABLES = 8
"""A run has this many tables. The last one is the finale."""
_HOMES = {
    "cast:pompom": ("bounce", "hop"),
    "cast:quack": ("whirlpool", "umbrella"),
    "cast:momo": ("slow", "snooze"),
    "cast:kiki": ("doubles", "twins"),
    "cast:bruno": ("calm", "cushion"),
    "cast:pixel": ("tumble", "trapdoor"),
    "cast:ziggy": ("overtime", "firecracker"),
    "cast:tango": ("thin-ice", "ice"),
    "cast:rocco": ("fives", "fetch"),
    "cast:vesper": ("trap", "shadow"),
    "cast:sultan": ("leaps", "pounce"),
    "cast:orla": ("small-deck", "echo"),
}
"""This maps each character to the twist at their home, and to the charm that they use there."""
TWIST_OF = {bot: twist for bot, (twist, _charm) in _HOMES.items()}
CHARM_OF = {bot: charm for bot, (_twist, charm) in _HOMES.items()}
_FINALISTS = CAST[-3:]
RARE = tuple(CHARM_OF[bot] for bot in _FINALISTS)
"""These charms are seldom offered, because their owners mostly play late in a run."""
_POCKETS_A_RUN = 2
"""Each run offers only this many of the pocket cards, or the best one would end up in nearly every bag."""
_FIRST_LONGER_DUEL = 5
"""This is the number of the first table at which the opponent in a duel has a token."""
_TOKEN_AFTER = (3, 5, 7)
"""A token is among the rewards after these tables only, so that it does not crowd out the other choices."""


class Stake(NamedTuple):
    """A `Stake` is one level of difficulty for a whole run."""

    tokens: int
    """The player starts with this many tokens."""
    most_tokens: int
    """The player can hold no more than this many tokens."""
    pockets: tuple[int, ...]
    """The opponent at each table has this many pocket cards. Some opponents get more."""
    finale_tokens: int
    """The opponent in the finale has this many tokens."""


_FIRST = Stake(tokens=4, most_tokens=5, pockets=(0, 0, 1, 1, 1, 2, 2, 2), finale_tokens=2)
_SECOND = _FIRST._replace(tokens=3)
_THIRD = _SECOND._replace(pockets=(0, 1, 1, 1, 2, 2, 2, 2))
_FOURTH = _THIRD._replace(tokens=2, most_tokens=3)
_FIFTH = _FOURTH._replace(pockets=(0, 1, 1, 1, 2, 2, 2, 3), finale_tokens=3)
STAKES = dict(enumerate((_FIRST, _SECOND, _THIRD, _FOURTH, _FIFTH), 1))


class TourTable(NamedTuple):
    """A `TourTable` describes one game that the player can choose to play in a run."""

    number: int
    """This is the table's position in the run, counted from 1."""
    opponent: str
    """This is the bot id of the opponent, whose twist is played at this table."""
    others: tuple[str, ...]
    """These are the bot ids of any other characters who play at this table."""
    tokens: int
    """The opponent has this many tokens. The others have none."""
    pockets: Cards
    """These are the opponent's pocket cards."""
    prize: int
    """A win earns this many tokens, to make up for a long match."""
    deal: int
    """This is the deal number of the game."""

    @property
    def twist(self) -> str:
        return TWIST_OF[self.opponent]

    def rules(self, tokens: int, bag: Collection[str]) -> Rules:
        """Return the rules at this table for a player who brings these tokens and this bag.

        A pocket card is left out if the deck has no such card left, and the player's are taken first.
        """
        rules = TWISTS[self.twist]
        yours = tuple(card for card in pockets_in(bag) if card in rules.deck)
        left = Counter(rules.deck) - Counter(yours)
        theirs = tuple(card for card in retired.pockets_left(self.pockets, bag) if left[card])
        your_kit = Kit(tokens, yours, tuple(CHARMS[name] for name in charms_in(bag)))
        their_kit = Kit(self.tokens, theirs, (CHARMS[CHARM_OF[self.opponent]],))
        return rules.with_kits([your_kit, their_kit, *[Kit(0)] * len(self.others)])


def finalist(seed: int) -> str:
    """Return the opponent in the finale of a run with this seed, who is one of the three strongest."""
    return stable_shuffle(_FINALISTS, Random(f"tour {seed} finale"))[0]


def ways(seed: int, stake: int, visited: Sequence[str]) -> list[TourTable]:
    """Return the tables to choose from after beating the `visited` opponents: two, or only the finale.

    `stake` is the run's level of difficulty, from 1 to 5.
    """
    number, level = len(visited) + 1, STAKES[stake]
    rng, pockets = Random(f"tour {seed} table {number}"), level.pockets[number - 1]
    if number == TABLES:
        return [_table(rng, number, finalist(seed), (), level.finale_tokens, pockets)]
    turned_down: list[str] = []
    for count, chosen in enumerate(visited):
        turned_down += [bot for bot in _in_line(seed, visited[:count], turned_down)[:2] if bot != chosen]
    first, second = stable_shuffle(_in_line(seed, visited, turned_down)[:2], rng)
    if number == 1:
        return [_table(rng, number, opponent, (), 0, pockets) for opponent in (first, second)]
    free = [bot for bot in CAST[: number + 4] if bot not in (first, second, finalist(seed))]
    others = tuple(stable_shuffle(free, rng)[: 1 + (rng.random() < 0.4)])
    tokens = int(number >= _FIRST_LONGER_DUEL)
    # The second opponent has one more pocket card, and either a longer match for a prize, or company.
    if rng.random() < 0.45:
        other = _table(rng, number, second, (), tokens + 1, pockets + 1, prize=1)
    else:
        other = _table(rng, number, second, others, 0, pockets + 1)
    return stable_shuffle([_table(rng, number, first, (), tokens, pockets), other], rng)


def _in_line(seed: int, visited: Sequence[str], turned_down: Sequence[str]) -> list[str]:
    """Return the characters whose home could be the next table, in order. The first two are offered.

    Later tables have stronger opponents, give or take several rungs. Someone who was turned down sits out the
    next choice, and is offered only once more. In each run three of the five weakest are away, and are
    offered only if nobody else can be. Otherwise their charms would be in most bags.
    """
    rng, rung = Random(f"tour {seed} line {len(visited)}"), 2.5 + len(visited)
    distances = {bot: abs(at - rung) + 10 * rng.random() for at, bot in enumerate(CAST)}

    away = stable_shuffle(CAST[:5], Random(f"tour {seed} away"))[:3]

    def place(bot: str) -> tuple[bool, bool, float]:
        refusals = turned_down.count(bot)
        return refusals > 1 or bot in turned_down[-1:], bot in away, distances[bot] + 3 * refusals

    return sorted((bot for bot in CAST if bot not in (*visited, finalist(seed))), key=place)


def _table(
    rng: Random,
    number: int,
    opponent: str,
    others: tuple[str, ...],
    tokens: int,
    pockets: int,
    prize: int = 0,
) -> TourTable:
    """Make a table with a random deal, and up to `pockets` random pocket cards that are safe at the limit.

    An opponent who is weak for so late a table gets one more.
    """
    rules = TWISTS[TWIST_OF[opponent]]
    pockets += number > CAST.index(opponent) + 2
    useful = [card for card in stable_shuffle(POCKETS, rng) if card in rules.safe(rules.deck, rules.limit)]
    return TourTable(
        number, opponent, others, tokens, tuple(useful[:pockets]), prize, int(rng.random() * 10**6)
    )


def stable_shuffle(things: Iterable[T], rng: Random) -> list[T]:
    """Return the things in a random order that is the same in every version of Python.

    Only `Random.random` is guaranteed to stay the same, so using nothing else lets players share a seed.
    """
    return sorted(things, key=lambda _thing: rng.random())


class Stage(Enum):
    """A `Stage` says what a run is waiting for."""

    FORK = auto()
    """The player must choose the next table."""
    TABLE = auto()
    """The game at the chosen table has no result yet."""
    REWARD = auto()
    """The player has won a table, and must choose a reward."""
    FULL_BAG = auto()
    """The bag holds too many charms, so the player must give one up."""
    OVER = auto()
    """The run was cleared, lost or abandoned."""


class Leg(NamedTuple):
    """A `Leg` records what happened at one table of a run."""

    opponent: str
    """This is the bot id of the opponent."""
    won: bool | None = None
    """This says whether the player won. It is `None` while the table is being played."""
    busts: int = 0
    helped: bool = False
    earned: tuple[str, ...] = ()
    """These retired charms earned a token at this table."""
    reward: str | None = None
    given_up: str | None = None
    """The player gave this thing up to make room for the reward."""
    started: datetime | None = None
    """This is the `started` of the game's record.

    It is set when the table is chosen, so that no other game can count for this table.
    """
    gained: int = 0
    """The win added this many tokens, which is fewer than it was worth if the player had no room."""


class Run(NamedTuple):
    """A `Run` is one person's attempt at the tour. It is a value: each choice or result returns a new one."""

    person: int
    started: datetime
    seed: int
    stake: int
    tokens: int
    bag: tuple[str, ...] = ()
    legs: tuple[Leg, ...] = ()
    abandoned: bool = False
    seeded: bool = False
    """This says whether the player chose the seed."""
    counts: bool = True
    """This says whether clearing the run opens the next stake. Help or a chosen seed makes it false."""
    first_charm: str | None = None
    """The run began with this charm in the bag."""
    id: int | None = None
    """This is the run's id in the database, or `None` until the run is stored at its first choice."""

    @classmethod
    def new(cls, person: int, stake: int, seed: int | None = None, charm: str | None = None) -> "Run":
        """Return a run that has not begun. With no seed it gets a random one, and only then does it count."""
        run = cls(
            person, datetime.now(UTC), randrange(1, 1_000_000), stake, STAKES[stake].tokens
        ).starting_with(charm)
        return run if seed is None else run._replace(seed=seed, seeded=True, counts=False)

    def starting_with(self, charm: str | None) -> "Run":
        """Return this run, which has not begun, with only that charm in the bag, or with none."""
        return self._replace(first_charm=charm, bag=(charm,) if charm else ())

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
        return Stage.FULL_BAG if len(charms_in(self.bag)) > MOST_CHARMS else Stage.FORK

    @property
    def wins(self) -> int:
        return sum(leg.won is True for leg in self.legs)

    @property
    def cleared(self) -> bool:
        """Return whether the player has won every table."""
        return self.wins == TABLES

    @property
    def most_tokens(self) -> int:
        return STAKES[self.stake].most_tokens

    @property
    def ways(self) -> list[TourTable]:
        """Return the tables that the player can choose from after those won so far."""
        return ways(self.seed, self.stake, [leg.opponent for leg in self.legs if leg.won])

    @property
    def table(self) -> TourTable:
        """Return the table that the player chose last."""
        *earlier, last = (leg.opponent for leg in self.legs)
        offered = ways(self.seed, self.stake, earlier)
        # A later release may offer other tables for this seed.
        return next((each for each in offered if each.opponent == last), offered[0]._replace(opponent=last))

    @property
    def known_opponents(self) -> list[str]:
        """Return those whom the player knows to be ahead: the next ones to choose from, and the finalist."""
        return list(dict.fromkeys([*(table.opponent for table in self.ways), finalist(self.seed)]))

    @property
    def offers(self) -> list[str]:
        """Return up to three rewards: the beaten opponent's charm, a token or a pocket card, and one more.

        That is the charm of someone who was beaten earlier, or else a pocket card. Nothing is offered that
        the player holds, has given up, or cannot use at any table that is left.
        """
        rng = Random(f"tour {self.seed} reward {len(self.legs)}")
        *earlier, latest = (CHARM_OF[leg.opponent] for leg in self.legs)
        cards = stable_shuffle(POCKETS, Random(f"tour {self.seed} pockets"))[:_POCKETS_A_RUN]
        unwanted = {*self.bag, *(leg.given_up for leg in self.legs)}
        left = self.known_opponents if self.wins >= TABLES - 2 else CAST

        def useful(things: Iterable[str]) -> list[str]:
            return [
                each
                for each in things
                if each not in unwanted and not all(is_dead(each, TWIST_OF[bot]) for bot in left)
            ]

        pockets = useful(stable_shuffle(cards, rng))
        token = [TOKEN] * (self.wins in _TOKEN_AFTER and self.tokens < self.most_tokens)
        charms = useful(stable_shuffle(earlier, rng))
        return list(dict.fromkeys([*useful([latest]), *(token or pockets[:1]), *charms, *pockets]))[:3]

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
        """Return the run after the player chooses this table. The current time will identify its game."""
        return self._replace(legs=(*self.legs, Leg(table.opponent, started=datetime.now(UTC))))

    def after_game(self, rules: Rules, events: Sequence[Event], *, helped: bool = False) -> "Run":
        """Return the run with the result of the game at the chosen table, given all of that game's events.

        After a win, each bust costs a token. The prize is then added, up to the stake's maximum.
        """
        run = self._replace(counts=self.counts and not helped)
        busts = sum(isinstance(event, Busted) and event.seat == YOU for event in events)
        if any(isinstance(event, WentOut) and event.seat == YOU for event in events):
            return run._with_leg(won=False, busts=busts, helped=helped)._replace(tokens=0)
        kept = max(0, self.tokens - busts)
        earned = retired.charms_that_paid(self.bag, YOU, rules.limit, events)
        gained = max(0, min(len(earned) + self.table.prize, self.most_tokens - kept))
        run = run._with_leg(won=True, busts=busts, helped=helped, earned=earned, gained=gained)
        return run._replace(tokens=kept + gained)

    def replaced_by(self, reward: str) -> str | None:
        """Return the pocket card that would have to make way for this reward, if any."""
        return next(iter(pockets_in(self.bag)), None) if reward in POCKETS else None

    def take(self, reward: str) -> "Run":
        """Return the run after the player takes this reward, or skips. A charm may make the bag too full."""
        run = self._with_leg(reward=reward)
        if reward in (TOKEN, SKIP):
            return run._replace(tokens=run.tokens + (reward == TOKEN))
        if old := self.replaced_by(reward):
            run = run.discard(old)
        return run._replace(bag=(*run.bag, reward))

    def discard(self, thing: str) -> "Run":
        """Return the run with this thing taken out of the bag. This does not abandon the run."""
        return self._with_leg(given_up=thing)._replace(bag=tuple(each for each in self.bag if each != thing))

    def _with_leg(self, **changes: Any) -> "Run":
        """Return the run with these fields of its last leg changed."""
        *earlier, last = self.legs
        return self._replace(legs=(*earlier, last._replace(**changes)))
