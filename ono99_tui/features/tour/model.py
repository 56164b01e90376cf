"""Defines the rules of the tour: its tables, rewards and stakes, and the `Run` that goes through them.

A run is eight tables in a row. Each table is one game against an opponent, under that opponent's twist. The
player carries tokens, which pay for busts, and a bag of pocket cards and charms. A pocket card is dealt to
its owner in every round, and a charm is any other lasting advantage. A "thing" is the id of a reward: a
pocket card, a charm or `TOKEN`. benchmarks/tour.py measures how hard these rules are.
"""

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
"""This is the player's seat."""
BAG_SIZE = 3
"""This many pocket cards and charms fit in the bag, counted together."""

TOKEN = "token"
POCKETS: Cards = (NINETY_NINE, DOUBLE, HOLD, REVERSE, MINUS_TEN)
"""These cards can be pocket cards."""
MIRROR, PICKPOCKET, BULLSEYE, STING, PIGGY_BANK = "mirror", "pickpocket", "bullseye", "sting", "piggy-bank"
CHARMS = (MIRROR, PICKPOCKET, BULLSEYE, STING, PIGGY_BANK)


def pockets_in(bag: Iterable[str]) -> Cards:
    return tuple(Card(thing) for thing in bag if thing in POCKETS)


def charms_in(bag: Iterable[str]) -> tuple[str, ...]:
    return tuple(thing for thing in bag if thing in CHARMS)


def charms_that_paid(rules: Rules, events: Iterable[Event]) -> list[str]:
    """Return the player's charms that have earned a token in this game so far. Each can do so once."""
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
    """Return whether the last turn came straight after a turn in which the player played a Double Play."""
    before = list(plays)
    while before and before[-1].seat == plays[-1].seat:
        before.pop()
    while before and before[-1].seat == YOU:
        if before.pop().card is DOUBLE:
            return True
    return False


T = TypeVar("T")

TABLES = 8
"""A run has this many tables. The last one is the finale."""
TWIST_OF = {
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
"""This maps each character to the twist that is played at their table."""
_FINALISTS = CAST[-3:]


class Stake(NamedTuple):
    """A `Stake` is one level of difficulty for a whole run."""

    tokens: int
    """The player starts with this many tokens."""
    most_tokens: int
    """The player can hold no more than this many tokens."""
    pockets: tuple[int, ...]
    """The opponent at each table has this many pocket cards. `ways` gives some opponents one more."""
    finale_tokens: int
    """The opponent in the finale has this many tokens."""


_FIRST = Stake(tokens=4, most_tokens=5, pockets=(0, 0, 0, 1, 1, 1, 2, 2), finale_tokens=2)
_SECOND = _FIRST._replace(tokens=3)
_THIRD = _SECOND._replace(pockets=(1, 1, 1, 2, 2, 2, 2, 2))
_FOURTH = _THIRD._replace(tokens=2, most_tokens=3)
_FIFTH = _FOURTH._replace(pockets=(1, 1, 1, 2, 2, 2, 2, 3), finale_tokens=3)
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
    """The opponent has this many tokens. A guest has none."""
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

        A pocket card is left out if the deck has no such card left, and the player's are taken first. The
        Pickpocket charm removes the opponent's first pocket card.
        """
        rules = TWISTS[self.twist]
        yours = tuple(card for card in pockets_in(bag) if card in rules.deck)
        left = Counter(rules.deck) - Counter(yours)
        theirs = tuple(card for card in self.pockets[PICKPOCKET in bag :] if left[card])
        others = [Kit(0)] * len(self.others)
        return rules.with_kits(
            [Kit(tokens, yours, charms_in(bag), MIRROR in bag), Kit(self.tokens, theirs), *others]
        )


def finalist(seed: int) -> str:
    """Return the opponent in the finale of a run with this seed, who is one of the three strongest."""
    return stable_shuffle(_FINALISTS, Random(f"tour {seed} finale"))[0]


def ways(seed: int, stake: int, visited: Collection[str]) -> list[TourTable]:
    """Return the tables to choose from after beating the `visited` opponents: two, or only the finale.

    `stake` is the run's level of difficulty, from 1 to 5.
    """
    number, level = len(visited) + 1, STAKES[stake]
    rng, pockets = Random(f"tour {seed} table {number}"), level.pockets[number - 1]
    if number == TABLES:
        return [_table(rng, number, finalist(seed), (), level.finale_tokens, pockets)]
    # Later tables have stronger opponents, give or take a few places in the cast's order of strength.
    rung = (number - 1) * 1.55
    nearness = {bot: abs(at - rung) + 3 * rng.random() for at, bot in enumerate(CAST)}
    near = [bot for bot in sorted(CAST, key=nearness.__getitem__) if bot != finalist(seed)]
    first, second = stable_shuffle([bot for bot in near if bot not in visited][:2], rng)
    if number == 1:
        return [_table(rng, number, opponent, (), 0, pockets) for opponent in (first, second)]
    others = tuple(bot for bot in near if bot not in (first, second))[: 1 + (rng.random() < 0.4)]
    # The second opponent has one more pocket card, and either a longer match for a prize, or guests.
    if rng.random() < 0.45:
        other = _table(rng, number, second, (), 2, pockets + 1, prize=1)
    else:
        other = _table(rng, number, second, others, 0, pockets + 1)
    return stable_shuffle([_table(rng, number, first, (), 1, pockets), other], rng)


def _table(
    rng: Random,
    number: int,
    opponent: str,
    others: tuple[str, ...],
    tokens: int,
    pockets: int,
    prize: int = 0,
) -> TourTable:
    """Make a table with a random deal, and up to `pockets` random pocket cards that are safe at the limit."""
    rules = TWISTS[TWIST_OF[opponent]]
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
    """The bag holds too much, so the player must give one thing up."""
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
    """These charms earned a token at this table."""
    reward: str | None = None
    given_up: str | None = None
    """The player gave this thing up because the reward made the bag too full."""
    started: datetime | None = None
    """This is the `started` of the game's record.

    It is set when the table is chosen, so that no other game can count for this table.
    """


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
    id: int | None = None
    """This is the run's id in the database, or `None` until the run is stored at its first choice."""

    @classmethod
    def new(cls, person: int, stake: int, seed: int | None = None) -> "Run":
        """Return a run that has not begun. With no seed it gets a random one, and only then does it count."""
        run = cls(person, datetime.now(UTC), randrange(1, 1_000_000), stake, STAKES[stake].tokens)
        return run if seed is None else run._replace(seed=seed, seeded=True, counts=False)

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
        return Stage.FULL_BAG if len(self.bag) > BAG_SIZE else Stage.FORK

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
    def offers(self) -> list[str]:
        """Return the three rewards to choose from: a pocket card, a charm and a token.

        If the player has no room for a token, the third is another pocket card or charm.
        """
        rng = Random(f"tour {self.seed} reward {len(self.legs)}")
        things = [thing for thing in stable_shuffle((*POCKETS, *CHARMS), rng) if thing not in self.bag]
        card = next(thing for thing in things if thing in POCKETS)
        # The charms are offered in rotation, so the one that was turned down does not come straight back.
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
        """Return the run after the player chooses this table. The current time will identify its game."""
        return self._replace(legs=(*self.legs, Leg(table.opponent, started=datetime.now(UTC))))

    def after_game(self, rules: Rules, events: Sequence[Event], *, helped: bool = False) -> "Run":
        """Return the run with the result of the game at the chosen table, given all of that game's events.

        After a win, each bust costs a token. Tokens from charms and the prize are then added, up to the
        stake's maximum.
        """
        run = self._replace(counts=self.counts and not helped)
        busts = sum(isinstance(event, Busted) and event.seat == YOU for event in events)
        if any(isinstance(event, WentOut) and event.seat == YOU for event in events):
            return run._with_leg(won=False, busts=busts, helped=helped)._replace(tokens=0)
        charms = tuple(charms_that_paid(rules, events))
        tokens = min(max(0, self.tokens - busts) + len(charms) + self.table.prize, self.most_tokens)
        return run._with_leg(won=True, busts=busts, helped=helped, earned=charms)._replace(tokens=tokens)

    def take(self, reward: str) -> "Run":
        """Return the run after the player takes this reward. The bag may then be too full."""
        run = self._with_leg(reward=reward)
        return (
            run._replace(tokens=run.tokens + 1) if reward == TOKEN else run._replace(bag=(*run.bag, reward))
        )

    def discard(self, thing: str) -> "Run":
        """Return the run with this thing taken out of the bag. This does not abandon the run."""
        return self._with_leg(given_up=thing)._replace(bag=tuple(each for each in self.bag if each != thing))

    def _with_leg(self, **changes: Any) -> "Run":
        """Return the run with these fields of its last leg changed."""
        *earlier, last = self.legs
        return self._replace(legs=(*earlier, last._replace(**changes)))
