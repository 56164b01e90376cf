"""`ono99-tui arena`. Its results are for programmers and their scripts, so they stay in English."""

import contextlib
import json
import os
import random
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ono99_tui.cli.options import UsageError, add_seed, add_word, whole_number
from ono99_tui.engine.rules import EDITIONS, STANDARD, RulesError
from ono99_tui.table import bots
from ono99_tui.table.arena import GAMES_PER_BATCH, Arena, Foul, Tally, interval, prints_to_stderr
from ono99_tui.text import _
from ono99_tui.text.names import printable

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands


def add_to(commands: "Commands") -> None:
    summary = _("let bots play each other")
    parser = commands.add_parser("arena", help=summary, description=summary)
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help=_("an installed bot or file.py:Class; repeat for each seat")
    )
    parser.add_argument(
        "--games", type=whole_number(1, 10**9), default=1000, metavar="N", help=_("how many games (1000)")
    )
    add_seed(parser, _("the same seed gives the same result"))
    add_word(parser, "--rules", list(EDITIONS), _("the edition"), STANDARD.name)
    parser.add_argument(
        "--jobs", type=whole_number(1, 1024), metavar="N", help=_("how many processes (one for each core)")
    )
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    from concurrent.futures import BrokenExecutor

    arena = Arena(
        args.bots, EDITIONS[args.rules], random.randrange(1_000_000) if args.seed is None else args.seed
    )
    _check(arena)
    tally, status = Tally(0, (0,) * len(args.bots)), 0
    try:
        with (
            _progress(args.games) as show,
            contextlib.closing(arena.run(args.games, args.jobs or _cores())) as tallies,
        ):
            for tally in tallies:
                show(tally.games)
    except KeyboardInterrupt:
        print(f"Stopped after {tally.games:,} of {args.games:,} games.", file=sys.stderr)
        status = 130
    except Foul as foul:
        again = f"--seed {arena.seed} --games {foul.game + 1} --rules {arena.rules.name}"
        verdict = f"ono99-tui: {foul.bot} stopped game {foul.game + 1}: {foul.what}. To see it again: {again}"
        print(foul.trace + printable(verdict), file=sys.stderr)
        return 1
    except BrokenExecutor:
        print(
            f"ono99-tui: a bot ended its process. To see it again: --seed {arena.seed} --jobs 1",
            file=sys.stderr,
        )
        return 1
    print(_as_json(arena, tally) if args.json else _as_table(arena, tally))
    return status


def _check(arena: Arena) -> None:
    try:
        arena.rules.check_players(len(arena.specs))
    except RulesError as error:
        raise UsageError(f"{error}: give one BOT for each seat") from None
    for spec in arena.specs:
        try:
            with prints_to_stderr():
                bots.load(spec)
        except bots.BotError as error:
            raise UsageError(f"{spec}: {error}") from None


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
