"""A run as a value. Each choice and each result gives the next one."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import Enum, auto
from random import Random, randrange
from typing import Any, NamedTuple

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Busted, Event, WentOut
from ono99_tui.features.tour.rewards import CHARMS, POCKETS, ROOM, TOKEN, YOU, earned
from ono99_tui.features.tour.tables import STAKES, TABLES, Table, mixed, ways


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
    def ways(self) -> list[Table]:
        """The tables that come after those that are won."""
        return ways(self.seed, self.stake, [leg.host for leg in self.legs if leg.won])

    @property
    def table(self) -> Table:
        """The one that was chosen last."""
        *earlier, last = (leg.host for leg in self.legs)
        offered = ways(self.seed, self.stake, earlier)
        # A later release may offer other tables for this seed.
        return next((each for each in offered if each.host == last), offered[0]._replace(host=last))

    @property
    def offers(self) -> list[str]:
        """A pocket card, a charm, and a token if there is room for one."""
        rng = Random(f"tour {self.seed} reward {len(self.legs)}")
        things = [thing for thing in mixed((*POCKETS, *CHARMS), rng) if thing not in self.bag]
        card = next(thing for thing in things if thing in POCKETS)
        # The charms take turns, so the one that was turned down does not come straight back.
        charms = [each for each in mixed(CHARMS, Random(f"tour {self.seed} charms")) if each not in self.bag]
        charm = charms[len(self.legs) % len(charms)]
        other = next(thing for thing in things if thing not in (card, charm))
        return [card, charm, TOKEN if self.tokens < self.most_tokens else other]

    def rules_at(self, table: Table) -> Rules:
        return table.rules(self.tokens, self.bag)

    def sit_at(self, table: Table) -> "Run":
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
