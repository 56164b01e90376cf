"""Sharing the arena's games out among processes."""

import itertools
import math
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from threading import Thread
from typing import TYPE_CHECKING

from ono99_tui.features.arena.games import Arena, BotFailure, Entrants
from ono99_tui.features.arena.tally import Tally
from ono99_tui.table.bots import BUILT_IN, find

if TYPE_CHECKING:
    from concurrent.futures import Future
    from ctypes import c_byte

GAMES_PER_BATCH = 24
_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows allows at most 61 workers
_SECONDS_TO_REPORT = 3.0

_entrants: Entrants
"""In a worker: its bots, which stay loaded from one batch to the next."""


def run_games(arena: Arena, games: int, jobs: int) -> Generator[Tally, None, None]:
    """The tally so far, after each batch of games in order. With one job the bots may use the keyboard."""
    batches = (
        range(first, min(first + GAMES_PER_BATCH, games)) for first in range(0, games, GAMES_PER_BATCH)
    )
    workers = min(jobs, math.ceil(games / GAMES_PER_BATCH), _MOST_JOBS)
    with closing(Entrants(arena, keyboard=jobs == 1)) as entrants:
        entrants.load()  # once before any worker does, in case a bot writes a file the first time
        if workers == 1:
            yield from itertools.accumulate(map(entrants.play, batches), Tally.plus)
            return
    with closing(_in_parallel(arena, batches, workers)) as tallies:
        yield from itertools.accumulate(tallies, Tally.plus)


def _in_parallel(arena: Arena, batches: Iterator[range], jobs: int) -> Generator[Tally, None, None]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A flag, since a job reads it at each turn of an outside bot, and an `Event` takes a lock.
    stop = None if set(map(find, arena.specs)) <= set(BUILT_IN) else multiprocessing.RawValue("b", 0)
    pool = ProcessPoolExecutor(jobs, initializer=_become_worker, initargs=(arena, stop))
    waiting: deque[Future[Tally]] = deque()
    try:
        # Only a few batches wait at a time, so memory does not grow with the number of games.
        with _deaf_to_ctrl_c():
            waiting.extend(pool.submit(_play, batch) for batch in itertools.islice(batches, 4 * jobs))
        while waiting:
            yield waiting[0].result()
            waiting.popleft()
            waiting.extend(pool.submit(_play, batch) for batch in itertools.islice(batches, 1))
    except KeyboardInterrupt:
        if stop is not None:
            stop.value = True
            _name_a_stuck_bot(waiting)
        raise
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()  # its bots end with it
        pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this. Otherwise one that is still starting would print a traceback."""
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


def _name_a_stuck_bot(waiting: "deque[Future[Tally]]") -> None:
    """The workers have been told to stop. Raise the first report of a bot that kept one waiting."""
    for batch in waiting:
        try:
            error = batch.exception(_SECONDS_TO_REPORT)
        except TimeoutError:
            return
        if isinstance(error, BotFailure) and error.interrupted:
            raise error from None


def _become_worker(arena: Arena, stop: "c_byte | None") -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    global _entrants
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    Thread(target=end_with_parent, daemon=True).start()
    _entrants = Entrants(arena, interrupted=lambda: bool(stop))


def _play(batch: range) -> Tally:
    return _entrants.play(batch)
