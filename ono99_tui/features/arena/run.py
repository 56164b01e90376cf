"""Runs `ono99-tui arena`, and shares its games among processes. Its output is never translated."""

import itertools
import math
import os
import random
import signal
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from ono99_tui.cli.options import UsageError, check_tokens, check_twist
from ono99_tui.engine.rules import EDITIONS, Rules, RulesError, rules_named
from ono99_tui.features.arena.games import (
    GAMES_TO_SAVE,
    Arena,
    BadFolder,
    BotFailure,
    Entrants,
    Tally,
    prepare,
    sample,
    write,
)
from ono99_tui.features.arena.report import GAMES_TO_EXPLAIN, Report, cited, explain
from ono99_tui.host.bots import BUILT_IN, find
from ono99_tui.i18n import use_language
from ono99_tui.text.names import printable

if TYPE_CHECKING:
    from concurrent.futures import Future
    from ctypes import c_byte

GAMES_PER_BATCH = 24
_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows allows at most 61 workers.
_SECONDS_TO_REPORT = 3.0

_entrants: Entrants
"""This holds a worker process's bots, which stay loaded from one batch to the next."""


def run_games(arena: Arena, games: int, jobs: int) -> Generator[Tally, None, None]:
    """Play the games in up to `jobs` processes, and yield the tally so far after each batch, in order.

    With one job, the bots may read from the keyboard.
    """
    batches = (
        range(first, min(first + GAMES_PER_BATCH, games)) for first in range(0, games, GAMES_PER_BATCH)
    )
    workers = min(jobs, math.ceil(games / GAMES_PER_BATCH), _MOST_JOBS)
    with closing(Entrants(arena, keyboard=jobs == 1)) as entrants:
        # Load the bots once before any worker does, in case a bot writes a file the first time.
        entrants.load()
        if workers == 1:
            yield from itertools.accumulate(map(entrants.play, batches), Tally.plus)
            return
    with closing(_in_parallel(arena, batches, workers)) as tallies:
        yield from itertools.accumulate(tallies, Tally.plus)


def _in_parallel(arena: Arena, batches: Iterator[range], jobs: int) -> Generator[Tally, None, None]:
    """Play the batches in `jobs` worker processes, and yield each batch's own tally, in order."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # An `Event` would take a lock, and a worker reads this flag at each turn of an outside bot.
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
            worker.kill()  # The processes of its bots end with it.
        pool.shutdown(cancel_futures=True)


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


def _name_a_stuck_bot(waiting: "deque[Future[Tally]]") -> None:
    """Raise the first `BotFailure` of a bot that was keeping a worker waiting, if there is one.

    The workers must already have been told to stop.
    """
    for batch in waiting:
        try:
            error = batch.exception(_SECONDS_TO_REPORT)
        except TimeoutError:
            return
        if isinstance(error, BotFailure) and error.interrupted:
            raise error from None


def _become_worker(arena: Arena, stop: "c_byte | None") -> None:
    """Set up a new worker process, which ignores Ctrl+C and exits when its parent does."""
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    global _entrants
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    Thread(target=end_with_parent, daemon=True).start()
    _entrants = Entrants(arena, interrupted=lambda: bool(stop))


def _play(batch: range) -> Tally:
    return _entrants.play(batch)


def run(args: Namespace) -> int:
    """Run the `arena` command, print its report, and return the exit status."""
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    recorded = GAMES_TO_EXPLAIN if args.explain else GAMES_TO_SAVE if args.save else 0
    arena = Arena(args.bots, _rules(args), seed, args.time_limit, recorded)
    if args.save:
        prepare(args.save)
    tally, status = Tally(0, (0,) * len(args.bots)), 0
    try:
        with (
            _progress("Playing", args.games) as show,
            closing(run_games(arena, args.games, args.jobs or _cores())) as tallies,
        ):
            for tally in tallies:
                show(tally.games)
    except KeyboardInterrupt:
        status = 130
    except BotFailure as foul:
        if foul.game is None and not foul.interrupted:
            raise UsageError(f"{foul.bot}: {foul.what}") from None
        print(foul.trace + printable(f"ono99-tui: {_verdict(arena, foul)}"), file=sys.stderr)
        if not foul.interrupted:
            return 1
        status = 130
    except BrokenExecutor:
        print("ono99-tui: one of the arena's processes was killed. Try fewer --jobs", file=sys.stderr)
        return 1
    if status:
        print(f"Stopped after {tally.games:,} of {args.games:,} games.", file=sys.stderr)
    return _report(args, arena, tally) or status


def _rules(args: Namespace) -> Rules:
    """Return the rules that the options ask for, or raise `UsageError` if they do not go together."""
    if args.twist:
        check_twist(args.rules)
    edition = rules_named(args.rules, args.twist)
    try:
        edition.check_players(len(args.bots))
    except RulesError as error:
        raise UsageError(f"{error}: give one BOT for each seat") from None
    check_tokens(edition, args.tokens)
    return edition.with_house_rules(args.tokens)


def _report(args: Namespace, arena: Arena, tally: Tally) -> int:
    """Judge and save games as the options ask, print the report, and return an exit status.

    The wins are printed even if judging is interrupted or the disk is full.
    """
    status, explanations = 0, None
    saved: dict[int, Path] = {}
    try:
        if args.explain and tally.recorded:
            with _progress("Judging", len(tally.recorded)) as show:
                explanations = explain(arena.specs, tally.recorded, show)
        if args.save:
            examples = cited(explanations or {})
            for game in sample(tally.recorded, examples):
                saved[game.number] = write(args.save, game)
    except KeyboardInterrupt:
        status = 130
    except BadFolder as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        status = 1
    use_language("en")  # The lessons would otherwise be translated.
    report = Report(arena, tally, explanations, saved if args.save else None)
    print(report.as_json() if args.json else report.as_text())
    return status


def _verdict(arena: Arena, foul: BotFailure) -> str:
    """Return the message for a bot's failure, with the options that repeat it if it happened in a game."""
    if foul.game is None:
        return f"{foul.bot}: {foul.what}"
    again = f"--seed {arena.seed} --games {foul.game + 1} --rules {arena.rules.name}"
    if arena.rules.twist:
        again += f" --twist {arena.rules.twist}"
    if arena.rules.tokens != EDITIONS[arena.rules.name].tokens:
        again += f" --tokens {arena.rules.tokens}"
    if arena.time_limit < math.inf:
        again += f" --time-limit {arena.time_limit:g}"
    did = "held up" if foul.interrupted else "stopped"
    return f"{foul.bot} {did} game {foul.game + 1}: {foul.what}. To see it again: {again}"


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _progress(doing: str, games: int) -> Iterator[Callable[[int], object]]:
    """Show a progress bar if stderr is a terminal, and yield a function that takes the games done so far."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # The bar has no refresh thread, because it is unsafe to fork while a thread is running.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor()  # A bot may open the debugger.
        task, step = bar.add_task(doing, total=games), max(1, games // 500)
        yield lambda done: bar.update(task, completed=done, refresh=done % step < GAMES_PER_BATCH)
