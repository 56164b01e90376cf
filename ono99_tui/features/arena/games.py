"""Plays the arena's games in one process, counts who wins, and saves a few as records."""

import itertools
import math
import tempfile
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ono99_tui.characters.cast import CAST
from ono99_tui.cli.options import UsageError
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.record import Play, Record
from ono99_tui.host import bots
from ono99_tui.host.games import take_seats
from ono99_tui.storage.record_file import to_json

if TYPE_CHECKING:
    from ono99_tui.host.outside.process import OutsideBot


class Recorded(NamedTuple):
    """Holds the record of one arena game, with its number and the bots that played it."""

    number: int
    """This is the game's number in the arena, counted from 1."""
    specs: tuple[str, ...]
    """These name the bot in each seat, as it was given on the command line."""
    record: Record


class Tally(NamedTuple):
    """A `Tally` counts the wins in a number of games, and holds those games that were recorded."""

    games: int
    wins: tuple[int, ...]
    """These are the wins of each bot, in the order that the bots were given."""
    recorded: tuple[Recorded, ...] = ()

    def plus(self, other: "Tally") -> "Tally":
        wins = tuple(map(sum, zip(self.wins, other.wins, strict=True)))
        return Tally(self.games + other.games, wins, self.recorded + other.recorded)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for a win rate."""
    z, rate = 1.959964, wins / games if games else 0.0
    centre = wins + z * z / 2
    spread = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low, high = (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


EXTRA_SECONDS_TO_LOAD = 5.0
_WITH_NUMPY = frozenset({"expert", *CAST[CAST.index("cast:ziggy") :]})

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

    def draw(self, number: int) -> tuple[list[int], str, str]:
        """Return a game's seating, the seed of its cards, and the seed of its bots.

        `number` counts from 0. The seating gives each seat's bot as an index into `specs`.
        """
        players = len(self.specs)
        deal, shift = divmod(number, players)
        # Each deal has a new order, so that no bot always sits after the same neighbour.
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
    """Loads an arena's bots, and plays games between them.

    The built-in bots run in this process, and every other bot runs in a process of its own.
    """

    def __init__(
        self, arena: Arena, keyboard: bool = False, interrupted: Callable[[], bool] = lambda: False
    ) -> None:
        self._arena, self._keyboard, self._interrupted = arena, keyboard, interrupted
        self._entrants: list[Entrant] = []
        self._processes = ExitStack()
        self._names = [bots.find(spec) or spec for spec in arena.specs]
        self._host: tuple[str, OutsideBot] | None = None
        """If an outside bot's process plays whole games, this is that bot's spec and its `OutsideBot`."""

    def load(self) -> None:
        """Load the bots that are not loaded yet. Raise `BotFailure` if one of them fails."""
        for spec, name in list(zip(self._arena.specs, self._names, strict=True))[len(self._entrants) :]:
            try:
                self._entrants.append(_built_in(name) if name in bots.BUILT_IN else self._outside(name))
            except BaseException as error:
                raise _blame(spec, None, error) from None

    def play(self, numbers: range) -> Tally:
        """Play the games with these numbers, counted from 0, and return their tally."""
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
        """Have a whole game played in the outside bot's process, and return the winning entrant's index."""
        seated, deal, seed = self._arena.draw(number)
        try:
            return seated[host.play(deal, seed, [self._names[entrant] for entrant in seated])]
        except BaseException as error:
            raise _blame(spec, number, error) from None

    def _play_here(self, number: int, recorded: list[Recorded] | None) -> int:
        """Play a game turn by turn in this process, and return the winning entrant's index.

        The game is added to `recorded`, unless that is `None`.
        """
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
        # The seats are named in the order given, so that `Bold 1` is the same bot in every game.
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
        """Load a bot in a process of its own, and return its entrant.

        If it is the only outside bot, its process may also be set up to play whole games, which is faster.
        """
        from ono99_tui.host.outside.process import OutsideBot, Streams

        bot = OutsideBot(Streams.STDERR_AND_KEYBOARD if self._keyboard else Streams.STDERR, self._interrupted)
        self._processes.callback(bot.leave)
        seconds = self._arena.time_limit
        rivals = [name for name in self._names if name in bots.BUILT_IN]
        alone = len(rivals) == len(self._names) - 1
        # Games stay in this process if there is a time limit, since only it can time each answer. They also
        # stay if a rival uses numpy, since that rival must not share numpy's settings with the bot.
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
    return BotFailure(spec, game, str(fault), fault.trace, interrupted=False)


GAMES_TO_SAVE = 10


class BadFolder(UsageError):
    """A `BadFolder` is raised when games cannot be saved in the folder given with `--save`."""

    def __init__(self, folder: Path, error: OSError) -> None:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror or str(error)
        super().__init__(
            f"cannot save in {folder}: {reason.lower()}; give --save a folder that you can write in"
        )


def prepare(folder: Path) -> None:
    """Create the folder, and raise `BadFolder` if it cannot be written in.

    Call this before the games, so that the user does not find out only after them.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadFolder(folder, error) from None


def sample(games: Sequence[Recorded], cited: Collection[int]) -> list[Recorded]:
    """Return the games to save: all the `cited` ones, and then the earliest, up to `GAMES_TO_SAVE`."""
    return sorted(games, key=lambda game: game.number not in cited)[: max(GAMES_TO_SAVE, len(cited))]


def write(folder: Path, game: Recorded) -> Path:
    """Write the game under an unused name, and return its path."""
    stem = f"seed-{game.record.seed}-game-{game.number}"
    for copy in itertools.count(1):
        path = folder / (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json")
        try:
            with path.open("xb") as file:
                file.write(to_json(game.record).encode())
            break
        except FileExistsError:
            continue
        except OSError as error:
            with suppress(OSError):
                path.unlink()  # Half a record is of no use.
            raise BadFolder(folder, error) from None
    return path
