"""Running `ono99-tui arena`. Its results are for programmers and their scripts, so they stay in English."""

import contextlib
import json
import math
import os
import random
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor

from ono99_tui.cli.options import UsageError
from ono99_tui.engine.rules import EDITIONS, RulesError
from ono99_tui.table.arena import GAMES_PER_BATCH, Arena, Foul, Tally, interval, run_games
from ono99_tui.text.names import printable


def run(args: Namespace) -> int:
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    arena = Arena(args.bots, EDITIONS[args.rules], seed, args.time_limit)
    try:
        arena.rules.check_players(len(arena.specs))
    except RulesError as error:
        raise UsageError(f"{error}: give one BOT for each seat") from None
    tally, status = Tally(0, (0,) * len(args.bots)), 0
    try:
        with (
            _progress(args.games) as show,
            contextlib.closing(run_games(arena, args.games, args.jobs or _cores())) as tallies,
        ):
            for tally in tallies:
                show(tally.games)
    except KeyboardInterrupt:
        status = 130
    except Foul as foul:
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
    print(_as_json(arena, tally) if args.json else _as_table(arena, tally))
    return status


def _verdict(arena: Arena, foul: Foul) -> str:
    if foul.game is None:
        return f"{foul.bot}: {foul.what}"
    again = f"--seed {arena.seed} --games {foul.game + 1} --rules {arena.rules.name}"
    if arena.time_limit < math.inf:
        again += f" --time-limit {arena.time_limit:g}"
    did = "held up" if foul.interrupted else "stopped"
    return f"{foul.bot} {did} game {foul.game + 1}: {foul.what}. To see it again: {again}"


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def _progress(games: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Refreshed from here rather than by a thread, which would not be safe to fork beside.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor()  # a bot may open the debugger
        task, step = bar.add_task("Playing", total=games), max(1, games // 500)
        yield lambda done: bar.update(task, completed=done, refresh=done % step < GAMES_PER_BATCH)


def _as_json(arena: Arena, tally: Tally) -> str:
    results = [
        {
            "name": spec,
            "wins": wins,
            "win_rate": wins / max(tally.games, 1),
            "interval": interval(wins, tally.games),
        }
        for spec, wins in zip(arena.specs, tally.wins, strict=True)
    ]
    return json.dumps({"games": tally.games, "rules": arena.rules.name, "seed": arena.seed, "bots": results})


def _as_table(arena: Arena, tally: Tally) -> str:
    names = [printable(spec) for spec in arena.specs]
    width = max(map(len, ["bot", *names]))
    lines = [
        f"{tally.games:,} games, {arena.rules.name} rules, seed {arena.seed}. "
        f"An even share is {1 / len(names):.1%}.",
        "",
        f"{'bot':{width}}  {'wins':>9}  {'share':>6}  95% interval",
    ]
    for name, wins in zip(names, tally.wins, strict=True):
        low, high = interval(wins, tally.games)
        lines.append(
            f"{name:{width}}  {wins:>9,}  {wins / max(tally.games, 1):>6.1%}  {low:.1%} to {high:.1%}"
        )
    return "\n".join(lines)
