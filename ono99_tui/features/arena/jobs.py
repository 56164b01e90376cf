"""Shares the arena's games among processes."""

import math
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING

from ono99_tui.features.arena.games import Arena, Batch, BotFailure, Entrants, Tally

if TYPE_CHECKING:
    from concurrent.futures import Future
    from ctypes import c_byte

_MOST_GAMES, _BATCH_SECONDS = 24, 0.25
"""A batch has at most this many games, and fewer if it would take longer than this."""
_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows allows at most 61 workers.
_SECONDS_TO_REPORT = 3.0


class Schedule:
    """A `Schedule` cuts some matches into batches, and keeps a tally of each match as the results come in.

    A match is an `Arena`. `on_progress` is called after each batch.
    """

    def __init__(
        self, matches: Sequence[Arena], games: int, on_progress: Callable[[], object] = lambda: None
    ) -> None:
        self.matches, self.games, self.on_progress = matches, games, on_progress
        self.tallies = [Tally() for _match in matches]
        self.played = 0
        self.current = 0
        """This is the index of the match whose batch came in last."""
        self._batch_sizes = [1] * len(matches)

    def play(self, jobs: int) -> None:
        """Play every game in up to `jobs` processes. With one job, the bots may use the keyboard.

        Results are taken in order. So if a `BotFailure` is raised, exactly the games before it are counted.
        """
        workers = min(jobs, math.ceil(self.games * len(self.matches) / _MOST_GAMES), _MOST_JOBS)
        if workers > 1:
            self._in_parallel(workers)
            return
        # With forfeits, one bot's breakpoint or question must not hold up the others.
        keyboard = jobs == 1 and not self.matches[0].forfeits
        with closing(_Worker(self.matches, keyboard)) as worker:
            for match, numbers in self._batches():
                self._take(match, worker.play(match, numbers))

    def _batches(self) -> Iterator[tuple[int, range]]:
        for match in range(len(self.matches)):
            numbers = range(0)
            while numbers := range(numbers.stop, min(numbers.stop + self._batch_sizes[match], self.games)):
                yield match, numbers

    def _count(self, match: int, tally: Tally) -> None:
        self.tallies[match].add(tally)
        self.played += tally.games

    def _take(self, match: int, batch: Batch) -> None:
        """Count a batch, and raise whatever stopped it."""
        self.current = match
        self._count(match, batch.tally)
        if batch.stopped_by:
            raise batch.stopped_by
        fitting = _BATCH_SECONDS * batch.tally.games / max(batch.seconds, 1e-6)
        self._batch_sizes[match] = max(1, min(int(fitting), _MOST_GAMES))
        self.on_progress()

    def _in_parallel(self, jobs: int) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor, wait

        # An `Event` would take a lock, and a worker reads this flag at each turn of an outside bot.
        stop = multiprocessing.RawValue("b", 0)
        pool = ProcessPoolExecutor(jobs, initializer=_become_worker, initargs=(self.matches, stop))
        waiting: deque[tuple[int, Future[Batch]]] = deque()
        try:
            # An empty batch has one worker load the bots first, in case a bot writes a file the first time.
            for batches in ([(0, range(0))], self._batches()):
                submitted = ((match, pool.submit(_play, match, numbers)) for match, numbers in batches)
                # Only a few batches wait at a time, so memory does not grow with the number of games.
                with _deaf_to_ctrl_c():
                    waiting.extend(islice(submitted, 4 * jobs))
                while waiting:
                    batch = waiting[0][1].result()
                    self._take(waiting.popleft()[0], batch)
                    waiting.extend(islice(submitted, 1))
        except KeyboardInterrupt:
            stop.value = True
            self._wind_up(waiting)
            raise
        except BotFailure:
            # On Windows, killing a worker while it starts a bot's process leaves that one suspended for good.
            stop.value = True
            wait([future for _match, future in waiting], _SECONDS_TO_REPORT)
            raise
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()  # The processes of its bots end with it.
            pool.shutdown(cancel_futures=True)

    def _wind_up(self, waiting: "deque[tuple[int, Future[Batch]]]") -> None:
        """Count what the workers had finished when they were told to stop, and blame a stuck bot."""
        stuck, deadline = None, monotonic() + _SECONDS_TO_REPORT
        for match, future in waiting:
            with suppress(TimeoutError):
                batch = future.result(max(0, deadline - monotonic()))
                self._count(match, batch.tally)
                if not stuck and isinstance(batch.stopped_by, BotFailure) and batch.stopped_by.interrupted:
                    stuck, self.current = batch.stopped_by, match
        if stuck:
            raise stuck from None


def wins(arena: Arena, games: int, jobs: int) -> tuple[int, ...]:
    """Play one match, and return the wins of each bot. The benchmarks use this."""
    schedule = Schedule([arena], games)
    schedule.play(jobs)
    return tuple(schedule.tallies[0].wins[index] for index in range(len(arena.specs)))


class _Worker:
    """Plays batches in one process. The bots of a match stay loaded until a batch of another one comes."""

    def __init__(
        self,
        matches: Sequence[Arena],
        keyboard: bool = False,
        interrupted: Callable[[], bool] = lambda: False,
    ) -> None:
        self._matches, self._keyboard, self._interrupted = matches, keyboard, interrupted
        self._entrants = Entrants(matches[0], keyboard, interrupted)

    def play(self, match: int, numbers: range) -> Batch:
        if self._entrants.arena is not self._matches[match]:
            self.close()
            self._entrants = Entrants(self._matches[match], self._keyboard, self._interrupted)
        return self._entrants.play(numbers)

    def close(self) -> None:
        self._entrants.close()


_worker: _Worker
"""Each worker process has one."""


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Block Ctrl+C inside the `with` block, so that workers which start there inherit that.

    Otherwise a worker that is still starting would print a traceback.
    """
    if sys.platform == "win32":
        import ctypes

        def ignore(on: bool) -> None:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, on)
    else:

        def ignore(on: bool) -> None:
            signal.pthread_sigmask(signal.SIG_BLOCK if on else signal.SIG_UNBLOCK, [signal.SIGINT])

    ignore(True)
    try:
        yield
    finally:
        ignore(False)


def _become_worker(matches: Sequence[Arena], stop: "c_byte") -> None:
    """Set up a new worker process, which ignores Ctrl+C and exits when its parent does."""
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    Thread(target=end_with_parent, daemon=True).start()
    _worker = _Worker(matches, interrupted=lambda: bool(stop))


def _play(match: int, numbers: range) -> Batch:
    return _worker.play(match, numbers)
