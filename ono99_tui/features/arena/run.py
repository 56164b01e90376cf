"""Running `ono99-tui arena`. Its results are for programmers and their scripts, so they stay in English."""

import contextlib
import math
import os
import random
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from pathlib import Path

from ono99_tui.engine.rules import EDITIONS, Rules, RulesError
from ono99_tui.engine.twists import rules_named
from ono99_tui.features.arena import explain, save
from ono99_tui.features.arena.games import Arena, BotFailure
from ono99_tui.features.arena.jobs import GAMES_PER_BATCH, run_games
from ono99_tui.features.arena.report import Report
from ono99_tui.features.arena.tally import Tally
from ono99_tui.launch.options import UsageError, check_tokens, check_twist
from ono99_tui.text.language import use_language
from ono99_tui.text.names import printable


def run(args: Namespace) -> int:
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    recorded = explain.GAMES if args.explain else save.GAMES if args.save else 0
    arena = Arena(args.bots, _rules(args), seed, args.time_limit, recorded)
    if args.save:
        save.prepare(args.save)
    tally, status = Tally(0, (0,) * len(args.bots)), 0
    try:
        with (
            _progress("Playing", args.games) as show,
            contextlib.closing(run_games(arena, args.games, args.jobs or _cores())) as tallies,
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
    """The wins are printed even if judging is interrupted or the disk is full."""
    status, explanations = 0, None
    saved: dict[int, Path] = {}
    try:
        if args.explain and tally.recorded:
            with _progress("Judging", len(tally.recorded)) as show:
                explanations = explain.explain(arena.specs, tally.recorded, show)
        if args.save:
            cited = explain.cited(explanations or {})
            for game in save.sample(tally.recorded, cited):
                saved[game.number] = save.write(args.save, game)
    except KeyboardInterrupt:
        status = 130
    except save.BadFolder as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        status = 1
    use_language("en")  # for the lessons, which the game translates
    report = Report(arena, tally, explanations, saved if args.save else None)
    print(report.as_json() if args.json else report.as_text())
    return status


def _verdict(arena: Arena, foul: BotFailure) -> str:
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


@contextlib.contextmanager
def _progress(doing: str, games: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread, because it is unsafe to fork while a thread is running.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor()  # a bot may open the debugger
        task, step = bar.add_task(doing, total=games), max(1, games // 500)
        yield lambda done: bar.update(task, completed=done, refresh=done % step < GAMES_PER_BATCH)
