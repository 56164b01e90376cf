"""The arena's games, as one process plays them."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.game import Game
from ono99_tui.engine.record import Play, Record
from ono99_tui.engine.shuffler import Shuffler
from ono99_tui.features.arena.tally import Recorded, Tally
from ono99_tui.table import bots
from ono99_tui.table.cast import CAST
from ono99_tui.table.line_up import take_seats

if TYPE_CHECKING:
    from ono99_tui.table.outside.bot import OutsideBot

EXTRA_SECONDS_TO_LOAD = 5.0
_WITH_NUMPY = frozenset({"expert", *CAST[CAST.index("cast:ziggy") :]})

Entrant = Callable[[str, int], Callable[[View], Card]]
"""Creates a bot for one game, from a seed and a seat, and returns its `choose` function."""


@dataclass(frozen=True)
class Arena:
    """Each deal is played once for each bot, with everyone moved on a seat, so luck evens out.

    A game depends only on the seed and its own number: not on which process plays it, or when.
    """

    specs: Sequence[str]
    rules: Rules
    seed: int
    time_limit: float = math.inf
    """The seconds that an outside bot has for each answer."""
    recorded: int = 0
    """How many of the first games come back as records."""

    def draw(self, number: int) -> tuple[list[int], str, str]:
        """For one game: the entrant in each seat, the seed of its cards, and the seed of its bots."""
        players = len(self.specs)
        deal, shift = divmod(number, players)
        # A new order for each deal, so that no bot always sits after the same neighbour.
        order = Random(f"seats {self.seed} {deal}").sample(range(players), players)
        return order[shift:] + order[:shift], f"arena {self.seed} {deal}", f"{self.seed} {number}"


class BotFailure(Exception):
    """A bot stopped the arena, or was holding it up when it was `interrupted`.

    `game` is None if the bot was still loading.
    """

    def __init__(self, bot: str, game: int | None, what: str, trace: str, interrupted: bool) -> None:
        super().__init__(bot, game, what, trace, interrupted)
        self.bot, self.game, self.what, self.trace, self.interrupted = bot, game, what, trace, interrupted


class Entrants:
    """The bots, loaded: the built-in ones here, and every other in a process of its own."""

    def __init__(
        self, arena: Arena, keyboard: bool = False, interrupted: Callable[[], bool] = lambda: False
    ) -> None:
        self._arena, self._keyboard, self._interrupted = arena, keyboard, interrupted
        self._entrants: list[Entrant] = []
        self._processes = ExitStack()
        self._names = [bots.find(spec) or spec for spec in arena.specs]
        self._host: tuple[str, OutsideBot] | None = None
        """The outside bot whose process plays whole games, as it was given, if there is one."""

    def load(self) -> None:
        for spec, name in list(zip(self._arena.specs, self._names, strict=True))[len(self._entrants) :]:
            try:
                self._entrants.append(_built_in(name) if name in bots.BUILT_IN else self._outside(name))
            except BaseException as error:
                raise _blame(spec, None, error) from None

    def play(self, numbers: range) -> Tally:
        self.load()
        wins = [0] * len(self._entrants)
        recorded: list[Recorded] = []
        for number in numbers:
            if self._host and number >= self._arena.recorded:
                winner = self._play_at(*self._host, number)
            else:
                winner = self._play_here(number, recorded if number < self._arena.recorded else None)
            wins[winner] += 1
        return Tally(len(numbers), tuple(wins), tuple(recorded))

    def close(self) -> None:
        self._processes.close()

    def _play_at(self, spec: str, host: "OutsideBot", number: int) -> int:
        """Have a game played in the outside bot's process. Returns the winning entrant."""
        seated, deal, seed = self._arena.draw(number)
        try:
            return seated[host.play(deal, seed, [self._names[entrant] for entrant in seated])]
        except BaseException as error:
            raise _blame(spec, number, error) from None

    def _play_here(self, number: int, recorded: list[Recorded] | None) -> int:
        """Play a game turn by turn, and add it to `recorded` if there is one. Returns the winning entrant."""
        seated, deal, seed = self._arena.draw(number)
        game = Game(self._arena.rules, len(seated), Shuffler(deal))
        plays: list[Play] = []
        seat = 0
        try:
            choosers = []
            for seat, entrant in enumerate(seated):
                choosers.append(self._entrants[entrant](seed, seat))
            while game.winner is None:
                seat = game.turn.seat
                view = game.view(seat)
                card = choosers[seat](view)
                game.play(view.move, card)
                if recorded is not None:
                    plays.append(Play(seat, Card(card), view.hand.index(card)))
        except BaseException as error:
            raise _blame(self._arena.specs[seated[seat]], number, error) from None
        if recorded is not None:
            specs = tuple(self._arena.specs[entrant] for entrant in seated)
            recorded.append(Recorded(number + 1, specs, self._record(game, seated, plays)))
        return seated[game.winner]

    def _record(self, game: Game, seated: list[int], plays: list[Play]) -> Record:
        # Named in the order given, so that `Bold 1` is the same bot in every game.
        seats = take_seats(self._names)
        now = datetime.now(UTC).replace(microsecond=0)
        return Record(
            game.rules,
            tuple(seats[entrant] for entrant in seated),
            self._arena.seed,
            started=now,
            ended=now,
            kind="arena",
            dealer=game.dealer,
            shuffles=tuple(game.shuffler.shuffles),
            plays=tuple(plays),
        )

    def _outside(self, spec: str) -> Entrant:
        from ono99_tui.table.outside.bot import OutsideBot
        from ono99_tui.table.outside.child import Streams

        bot = OutsideBot(Streams.STDERR_AND_KEYBOARD if self._keyboard else Streams.STDERR, self._interrupted)
        self._processes.callback(bot.leave)
        seconds = self._arena.time_limit
        rivals = [name for name in self._names if name in bots.BUILT_IN]
        alone = len(rivals) == len(self._names) - 1
        # Only this process can time each answer. And a rival must not share numpy's settings with the bot.
        if alone and seconds == math.inf and _WITH_NUMPY.isdisjoint(rivals):
            bot.invite(self._arena.rules, {name: bots.load(name) for name in rivals})
            self._host = self._arena.specs[self._names.index(spec)], bot
        bot.load(spec, seconds + EXTRA_SECONDS_TO_LOAD)

        def sit(seed: str, seat: int) -> Callable[[View], Card]:
            bot.sit(seed, seat, seconds)
            return partial(bot.choose, seconds=seconds)

        return sit


def _built_in(name: str) -> Entrant:
    bot_class = bots.load(name)
    return lambda seed, seat: bot_class(bots.rng_for(seed, seat)).choose


def _blame(spec: str, game: int | None, error: BaseException) -> BaseException:
    """What to raise for an error on a bot's turn. A plain Ctrl+C is nobody's fault."""
    from ono99_tui.table.outside.bot import Unanswered
    from ono99_tui.table.outside.faults import raised

    if isinstance(error, Unanswered):
        return BotFailure(spec, game, str(error.error), error.error.trace, interrupted=True)
    if isinstance(error, KeyboardInterrupt):
        return error
    fault = raised(error, loading=game is None)
    return BotFailure(spec, game, str(fault), fault.trace, interrupted=False)
