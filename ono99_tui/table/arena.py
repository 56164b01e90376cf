"""Bots against bots, many games at a time."""

import contextlib
import itertools
import math
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from threading import Thread
from typing import NamedTuple

from ono99_tui.engine import Rules
from ono99_tui.engine.game import Game
from ono99_tui.engine.shuffler import Shuffler
from ono99_tui.table import bots
from ono99_tui.table.bots import BotClass, BotError

GAMES_PER_BATCH = 24
_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows can wait for no more


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    """For each bot, in the order given."""

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, tuple(map(sum, zip(self.wins, other.wins, strict=True))))


class Foul(Exception):
    """A bot raised, or answered with an illegal card."""

    def __init__(self, bot: str, game: int, what: str, trace: str = "") -> None:
        super().__init__(bot, game, what, trace)
        self.bot, self.game, self.what, self.trace = bot, game, what, trace


@dataclass(frozen=True)
class Arena:
    """Each deal is played once for each bot, with everyone moved on a seat, so luck evens out.

    A game depends only on the seed and its own number: not on which process plays it, or when.
    """

    specs: Sequence[str]
    rules: Rules
    seed: int

    def run(self, games: int, jobs: int) -> Generator[Tally, None, None]:
        """The tally so far, after each batch of games in order."""
        batches = (
            range(first, min(first + GAMES_PER_BATCH, games)) for first in range(0, games, GAMES_PER_BATCH)
        )
        jobs = min(jobs, math.ceil(games / GAMES_PER_BATCH), _MOST_JOBS)
        tallies = (self.play(batch) for batch in batches) if jobs == 1 else self._in_parallel(batches, jobs)
        with contextlib.closing(tallies):
            yield from itertools.accumulate(tallies, Tally.plus)

    def play(self, numbers: range) -> Tally:
        wins = [0] * len(self.specs)
        with prints_to_stderr():
            classes = [bots.load(spec) for spec in self.specs]
            for number in numbers:
                wins[self._winner(number, classes)] += 1
        return Tally(len(numbers), tuple(wins))

    def _winner(self, number: int, classes: Sequence[BotClass]) -> int:
        players = len(classes)
        deal, shift = divmod(number, players)
        # A new order for each deal, so that no bot always sits after the same neighbour.
        order = Random(f"seats {self.seed} {deal}").sample(range(players), players)
        seated = order[shift:] + order[:shift]
        game = Game(self.rules, players, Shuffler(f"arena {self.seed} {deal}"))
        seat = 0
        try:
            playing = []
            for seat, entrant in enumerate(seated):
                playing.append(classes[entrant](bots.rng_for(f"{self.seed} {number}", seat)))
            while game.winner is None:
                seat = game.turn.seat
                view = game.view(seat)
                game.play(view.move, bots.check_answer(view, playing[seat].choose(view)))
        except BotError as error:
            raise Foul(self.specs[seated[seat]], number, str(error)) from None
        except (Exception, SystemExit) as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, own_frames))
            raise Foul(self.specs[seated[seat]], number, f"it raised {bots.describe(error)}", trace) from None
        return seated[game.winner]

    def _in_parallel(self, batches: Generator[range, None, None], jobs: int) -> Generator[Tally, None, None]:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_become_worker)
        try:
            # Only a few batches wait at a time, so memory does not grow with the number of games.
            waiting = deque(pool.submit(self.play, batch) for batch in itertools.islice(batches, 4 * jobs))
            while waiting:
                yield waiting.popleft().result()
                waiting.extend(pool.submit(self.play, batch) for batch in itertools.islice(batches, 1))
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()  # one may be stuck in a bot
            pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def prints_to_stderr() -> Iterator[None]:
    """A bot's output must not spoil the results, even if it comes from C or from a child process."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def _become_worker() -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's business
    Thread(target=end_with_parent, daemon=True).start()


def interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a win rate."""
    z, rate = 1.959964, wins / games if games else 0.0
    centre = wins + z * z / 2
    spread = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low, high = (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))
