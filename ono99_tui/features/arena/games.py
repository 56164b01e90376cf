"""Plays the arena's games in one process, and counts who wins and who fails."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ono99_tui.characters.cast import CAST
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.record import Play, Record
from ono99_tui.host import bots
from ono99_tui.host.seating import take_seats

if TYPE_CHECKING:
    from ono99_tui.host.outside.process import OutsideBot


class Recorded(NamedTuple):
    """Holds the record of one arena game, with its number and the bots that played it."""

    number: int
    """This is the game's number in the arena, counted from 1."""
    specs: tuple[str, ...]
    """These name the bot in each seat, as it was given on the command line."""
    record: Record


class BotFailure(Exception):
    """Reports a bot's fault, or that it was holding the arena up when that was `interrupted`.

    `game` counts from 0, and is `None` if the bot was still loading.
    """

    def __init__(
        self,
        bot: str,
        game: int | None,
        what: str,
        trace: str,
        interrupted: bool,
        recorded: Recorded | None = None,
    ) -> None:
        super().__init__(bot, game, what, trace, interrupted, recorded)
        self.bot, self.game, self.what, self.trace, self.interrupted = bot, game, what, trace, interrupted
        self.recorded = recorded
        """This is the game up to the fault, if games are being saved."""


@dataclass
class Tally:
    """A `Tally` counts the wins and the faults of each bot, in the order in which the bots were given."""

    wins: Counter[int] = field(default_factory=Counter)
    faults: Counter[int] = field(default_factory=Counter)
    recorded: list[Recorded] = field(default_factory=list)
    first_faults: dict[str, BotFailure] = field(default_factory=dict)
    """This maps each bot that has forfeited a game to the first such fault."""

    @property
    def games(self) -> int:
        return self.wins.total()

    def add(self, later: "Tally") -> None:
        self.wins += later.wins
        self.faults += later.faults
        self.recorded += later.recorded
        self.first_faults = later.first_faults | self.first_faults


class Batch(NamedTuple):
    """Holds the result of a few games, and whatever stopped them early: a `BotFailure` or Ctrl+C."""

    tally: Tally
    seconds: float
    stopped_by: BaseException | None = None


def interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for a win rate."""
    z, rate = 1.959964, wins / games if games else 0.0
    centre = wins + z * z / 2
    spread = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low, high = (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


EXTRA_SECONDS_TO_LOAD = 5.0
_WITH_NUMPY = frozenset({"expert", *CAST[CAST.index("cast:ziggy") :]})
"""These built-in bots use numpy, so they never share a process with an outside bot."""

Entrant = Callable[[str, int], Callable[[View], Card]]
"""An entrant creates a bot for one game, from a seed and a seat, and returns its `choose` function."""


@dataclass(frozen=True)
class Arena:
    """An `Arena` describes a series of games between bots: who plays, by which rules, and from which seed.

    Each deal is played once for each bot, with everyone moved on a seat, so luck evens out. A game depends
    only on the seed and its own number, and not on which process plays it or when.
    """

    specs: Sequence[str]
    rules: Rules
    seed: int
    time_limit: float = math.inf
    """An outside bot has this many seconds for each answer."""
    recorded: int = 0
    """This many of the first games are returned as records."""
    forfeits: bool = False
    """If this is true, a bot's fault loses that game only. Otherwise it stops the arena."""
    records_faults: bool = False
    """If this is true, a `BotFailure` carries the game up to the fault."""
    muted: bool = False
    """If this is true, what a bot prints goes nowhere, unless the bot may use the keyboard."""

    def draw(self, number: int) -> tuple[list[int], str, str]:
        """Return a game's seating, the seed of its cards, and the seed of its bots.

        `number` counts from 0. The seating gives each seat's bot as an index into `specs`.
        """
        players = len(self.specs)
        deal, shift = divmod(number, players)
        # Each deal has a new order, so that no bot always sits after the same neighbour.
        order = Random(f"seats {self.seed} {deal}").sample(range(players), players)
        return order[shift:] + order[:shift], f"arena {self.seed} {deal}", f"{self.seed} {number}"


class Entrants:
    """Loads an arena's bots, and plays games between them.

    The built-in bots run in this process, and every other bot runs in a process of its own.
    """

    def __init__(
        self, arena: Arena, keyboard: bool = False, interrupted: Callable[[], bool] = lambda: False
    ) -> None:
        self.arena, self._keyboard, self._interrupted = arena, keyboard, interrupted
        self._entrants: dict[int, Entrant] = {}
        self._processes: dict[int, OutsideBot] = {}
        self._names = [bots.find(spec) or spec for spec in arena.specs]
        self._referee: tuple[str, OutsideBot] | None = None
        """If an outside bot's process plays whole games, this is that bot's spec and its `OutsideBot`."""

    def load(self) -> None:
        """Load all the bots. Raise `BotFailure` if one of them fails."""
        for index, spec in enumerate(self.arena.specs):
            try:
                self._entrant(index)
            except BaseException as error:
                raise _blame(spec, None, error) from None

    def play(self, numbers: range) -> Batch:
        """Play the games with these numbers, counted from 0, until something stops them."""
        tally, start = Tally(), monotonic()
        try:
            # With forfeits, each game loads its own bots, so that a failure to load loses only that game.
            if not (self.arena.forfeits or self._interrupted()):
                self.load()
            for number in takewhile(lambda _number: not self._interrupted(), numbers):
                if self._referee and number >= self.arena.recorded:
                    tally.wins[self._play_at(*self._referee, number)] += 1
                else:
                    tally.wins[self._play_here(number, tally)] += 1
        except (BotFailure, KeyboardInterrupt) as error:
            return Batch(tally, monotonic() - start, error)
        return Batch(tally, monotonic() - start)

    def close(self) -> None:
        with ExitStack() as processes:
            while self._processes:
                processes.callback(self._processes.popitem()[1].leave)

    def _entrant(self, index: int) -> Entrant:
        """Return a bot's entrant. Load the bot first if it is new, or if a fault has ended its process."""
        if index not in self._entrants or (index in self._processes and self._processes[index].ended):
            name = self._names[index]
            self._entrants.pop(index, None)
            self._entrants[index] = _built_in(name) if name in bots.BUILT_IN else self._outside(index)
        return self._entrants[index]

    def _play_at(self, spec: str, referee: "OutsideBot", number: int) -> int:
        """Have a whole game played in the outside bot's process, and return the winning entrant's index."""
        seated, deal, seed = self.arena.draw(number)
        try:
            return seated[referee.play(deal, seed, [self._names[entrant] for entrant in seated])]
        except BaseException as error:
            raise _blame(spec, number, error) from None

    def _play_here(self, number: int, tally: Tally) -> int:
        """Play a game turn by turn in this process, and return the winning entrant's index.

        Its record and any forfeits go in the tally.
        A seat that forfeits busts as soon as it can, and never wins.
        """
        arena, (seated, deal, seed) = self.arena, self.arena.draw(number)
        game, plays = Game(arena.rules, len(seated), Shuffler(deal)), list[Play]()
        keeps_plays = number < arena.recorded or arena.records_faults
        choosers: dict[int, Callable[[View], Card]] = {}
        contenders = list(range(len(seated)))
        while len(contenders) > 1:
            try:  # In both loops, `seat` says whose fault any exception is.
                for seat in range(len(choosers), len(seated)):
                    choosers[seat] = self._entrant(seated[seat])(seed, seat)
                out = game.out
                while game.out is out:
                    view = game.view(seat := game.turn.seat)
                    game.play(view.move, card := choosers[seat](view))
                    if keeps_plays:
                        plays.append(Play(seat, Card(card), view.hand.index(card)))
                contenders = [each for each in contenders if each not in game.out] or contenders[-1:]
            except BaseException as error:
                so_far = self._recorded(number, game, seated, plays) if arena.records_faults else None
                fault = _blame(arena.specs[seated[seat]], number, error, so_far)
                if not (arena.forfeits and isinstance(fault, BotFailure)) or fault.interrupted:
                    raise fault from None
                tally.faults[seated[seat]] += 1
                tally.first_faults.setdefault(fault.bot, fault)
                choosers[seat] = _give_up
                contenders.remove(seat)
        if number < arena.recorded:
            tally.recorded.append(self._recorded(number, game, seated, plays))
        return seated[contenders[0]]

    def _recorded(self, number: int, game: Game, seated: list[int], plays: list[Play]) -> Recorded:
        # The seats are named in the order given, so that `Bold 1` is the same bot in every game.
        seats = take_seats(self._names)
        now = datetime.now(UTC).replace(microsecond=0)
        record = Record(
            game.rules,
            tuple(seats[entrant] for entrant in seated),
            self.arena.seed,
            started=now,
            ended=None if game.winner is None else now,
            kind="arena",
            dealer=game.dealer,
            shuffles=tuple(game.shuffler.shuffles),
            plays=tuple(plays),
        )
        return Recorded(number + 1, tuple(self.arena.specs[entrant] for entrant in seated), record)

    def _outside(self, index: int) -> Entrant:
        """Load a bot in a process of its own, and return its entrant.

        If it is the only outside bot, its process may also be set up to play whole games, which is faster.
        """
        from ono99_tui.host.outside.process import OutsideBot, Streams

        output = Streams.NONE if self.arena.muted else Streams.STDERR
        bot = OutsideBot(Streams.STDERR_AND_KEYBOARD if self._keyboard else output, self._interrupted)
        if earlier := self._processes.get(index):
            earlier.kill()
        self._processes[index], spec = bot, self._names[index]
        seconds = self.arena.time_limit
        rivals = [name for name in self._names if name in bots.BUILT_IN]
        alone = len(rivals) == len(self._names) - 1
        # Only this process can time each answer, or keep a game whose bot fails. And a rival that uses numpy
        # must not share numpy's settings with the bot.
        watched = seconds < math.inf or self.arena.forfeits or self.arena.records_faults
        if alone and not watched and _WITH_NUMPY.isdisjoint(rivals):
            bot.invite(self.arena.rules, {name: bots.load(name) for name in rivals})
            self._referee = self.arena.specs[index], bot
        bot.load(spec, seconds + EXTRA_SECONDS_TO_LOAD)

        def sit(seed: str, seat: int) -> Callable[[View], Card]:
            bot.sit(seed, seat, seconds)
            return partial(bot.choose, seconds=seconds)

        return sit


def _built_in(name: str) -> Entrant:
    bot_class = bots.load(name)
    return lambda seed, seat: bot_class(bots.rng_for(seed, seat)).choose


def _give_up(view: View) -> Card:
    return max(view.legal, key=view.total_after)


def _blame(
    spec: str, game: int | None, error: BaseException, so_far: Recorded | None = None
) -> BaseException:
    """Return the exception to raise for an error while a bot was loading or playing.

    That is a `BotFailure`, except for a plain Ctrl+C, which is no bot's fault.
    """
    from ono99_tui.host.outside.pipes import raised
    from ono99_tui.host.outside.process import Unanswered

    if isinstance(error, Unanswered):
        return BotFailure(spec, game, str(error.error), error.error.trace, interrupted=True)
    if isinstance(error, KeyboardInterrupt):
        return error
    fault = raised(error, loading=game is None)
    return BotFailure(spec, game, str(fault), fault.trace, interrupted=False, recorded=so_far)
