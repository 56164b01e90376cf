"""Runs `ono99-tui arena`. Its output is never translated."""

import itertools
import math
import os
import random
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from glob import glob
from pathlib import Path
from time import monotonic

from ono99_tui.cli.options import UsageError, check_tokens, check_twist
from ono99_tui.engine.rules import EDITIONS, Rules, RulesError, rules_named
from ono99_tui.features.arena.games import Arena, BotFailure, Entrants
from ono99_tui.features.arena.jobs import Schedule
from ono99_tui.features.arena.report import GAMES_TO_EXPLAIN, Contest, Report, cited, explain
from ono99_tui.features.arena.saving import GAMES_TO_SAVE, BadFolder, prepare, sample, write
from ono99_tui.host import bots
from ono99_tui.i18n import use_language
from ono99_tui.i18n.typed import printable

_SECONDS_BETWEEN_FRAMES = 0.1


def run(args: Namespace) -> int:
    """Run the `arena` command, print its report, and return the exit status."""
    # A Windows shell leaves `class/*.py` to the program.
    specs = [each for spec in args.bots for each in sorted(glob(spec) if "*" in spec else ()) or [spec]]  # noqa: PTH207
    if folder := next((spec for spec in specs if Path(spec).is_dir() and not bots.find(spec)), None):
        raise UsageError(f"{folder} is a folder: for all the bots in it, give {Path(folder, '*.py')}")
    if args.pairs and args.explain:
        raise UsageError("--explain judges one match: leave out --pairs, and give it two bots")
    recorded = GAMES_TO_EXPLAIN if args.explain else GAMES_TO_SAVE if args.save and not args.pairs else 0
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    rules = _rules(args, players=min(2, len(specs)) if args.pairs else len(specs))
    arena = Arena(
        specs,
        rules,
        seed,
        args.time_limit,
        recorded,
        forfeits=args.on_fault == "forfeit",
        records_faults=bool(args.save),
        muted=args.pairs,  # One forgotten `print` would bury the other bots' faults.
    )
    if args.save:
        prepare(args.save)
    if args.pairs or arena.forfeits:
        arena = _without_unloadable(arena)
    pairs = list(itertools.combinations(range(len(arena.specs)), 2)) if args.pairs else []
    matches = [replace(arena, specs=[arena.specs[index] for index in pair]) for pair in pairs] or [arena]
    schedule = Schedule(matches, args.games)
    status, faults = _play(schedule, args.jobs or _cores())
    unloaded = [spec for spec in specs if spec not in arena.specs]
    return _report(args, Contest(arena, pairs, schedule.tallies, unloaded), faults) or status


def _without_unloadable(arena: Arena) -> Arena:
    """Try to load each bot. With forfeits, name those that fail and leave them out. Otherwise refuse them."""
    failed = set()
    specs = list(dict.fromkeys(arena.specs))
    with _progress("Loading", len(specs)) as show:
        for done, spec in enumerate(specs):
            show(done, "")
            try:
                with closing(Entrants(replace(arena, specs=[spec]))) as entrants:
                    entrants.load()
            except BotFailure as fault:
                if fault.interrupted:
                    show(done, _fault_report(arena, fault))
                    raise KeyboardInterrupt from None
                if not arena.forfeits:
                    raise UsageError(f"{spec}: {fault.what}") from None
                show(done, printable(f"ono99-tui: {spec} does not play: {fault.what}"))
                failed.add(spec)
    if len(left := [spec for spec in arena.specs if spec not in failed]) < 2:
        raise UsageError("fewer than two bots could be loaded")
    return replace(arena, specs=left)


def _play(schedule: Schedule, jobs: int) -> tuple[int, list[BotFailure]]:
    """Play the games and tell what went wrong. Return the exit status, and the faults that were told."""
    status, stopped_by, games = 0, None, schedule.games * len(schedule.matches)
    told: dict[str, BotFailure] = {}
    several = len(schedule.matches) > 1

    def new_faults() -> str:
        """Return the explanation of each bot's first forfeit, once. A slow contest shows its cause early."""
        news = []
        for match, tally in zip(schedule.matches, schedule.tallies, strict=True):
            for bot, fault in tally.first_faults.items():
                if bot not in told:
                    told[bot] = fault
                    news.append(_fault_report(match, fault, name_the_bots=several))
        return "\n".join(news)

    try:
        with _progress("Playing", games) as show:
            schedule.on_progress = lambda: show(schedule.played, new_faults())
            schedule.play(jobs)
    except KeyboardInterrupt:
        status = 130
    except BotFailure as fault:
        if fault.game is None and not fault.interrupted:
            raise UsageError(f"{fault.bot}: {fault.what}") from None
        status, stopped_by = 130 if fault.interrupted else 1, fault
    except BrokenExecutor:
        print("ono99-tui: one of the arena's processes was killed. Try fewer --jobs", file=sys.stderr)
        status = 1
    _tell(new_faults())
    if status:
        print(f"Stopped after {schedule.played:,} of {games:,} games.", file=sys.stderr)
    if not stopped_by:
        return status, list(told.values())
    print(
        _fault_report(schedule.matches[schedule.current], stopped_by, name_the_bots=several), file=sys.stderr
    )
    if status == 1 and several:
        print("To let the others play on, add --on-fault forfeit.", file=sys.stderr)
    return status, [*told.values(), stopped_by]


def _rules(args: Namespace, players: int) -> Rules:
    """Return the rules that the options ask for, or raise `UsageError` if they do not go together."""
    if args.twist:
        check_twist(args.rules)
    edition = rules_named(args.rules, args.twist)
    try:
        edition.check_players(players)
    except RulesError as error:
        advice = "give at least two bots" if players < 2 else "give one BOT for each seat, or add --pairs"
        raise UsageError(f"{error}: {advice}") from None
    check_tokens(edition, args.tokens)
    return edition.with_house_rules(args.tokens)


def _report(args: Namespace, contest: Contest, faults: Sequence[BotFailure]) -> int:
    """Judge and save games as the options ask, print the report, and return an exit status.

    The wins are printed even if judging is interrupted or the disk is full.
    """
    status, explanations, arena, tally = 0, None, contest.arena, contest.tallies[0]
    saved: list[tuple[int, Path]] = []
    try:
        if args.explain and tally.recorded:
            with _progress("Judging", len(tally.recorded)) as show:
                explanations = explain(arena.specs, tally.recorded, lambda done: show(done, ""))
        if args.save:
            crashed = [(fault.bot, fault.recorded) for fault in faults if fault.recorded]
            for bot, game in crashed:
                saved.append((game.number, path := write(args.save, game)))
                print(printable(f"ono99-tui: {path} ends where {bot} failed."), file=sys.stderr)
            numbers = {game.number for _bot, game in crashed}
            for game in sample(tally.recorded, cited(explanations or {})):
                if game.number not in numbers:
                    saved.append((game.number, write(args.save, game)))
    except KeyboardInterrupt:
        status = 130
    except BadFolder as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        status = 1
    use_language("en")  # The lessons would otherwise be translated.
    report = Report(contest, explanations, saved if args.save else None)
    print(report.as_json() if args.json else report.as_text())
    return status


def _tell(news: str) -> None:
    if news:
        print(news, file=sys.stderr)


def _fault_report(arena: Arena, fault: BotFailure, *, name_the_bots: bool = False) -> str:
    """Return a bot's traceback, and the line that says what it did."""
    return fault.trace + printable(f"ono99-tui: {_verdict(arena, fault, name_the_bots=name_the_bots)}")


def _verdict(arena: Arena, fault: BotFailure, *, name_the_bots: bool) -> str:
    """Return the message for a bot's failure, with the options that repeat it if it happened in a game."""
    if fault.game is None:
        return f"{fault.bot}: {fault.what}"
    again = (
        f"{shlex.join(arena.specs)} " * name_the_bots
        + f"--seed {arena.seed} --games {fault.game + 1} --rules {arena.rules.name}"
    )
    if arena.rules.twist:
        again += f" --twist {arena.rules.twist}"
    if arena.rules.tokens != EDITIONS[arena.rules.name].tokens:
        again += f" --tokens {arena.rules.tokens}"
    if arena.time_limit < math.inf:
        again += f" --time-limit {arena.time_limit:g}"
    did = "held up" if fault.interrupted else "forfeited" if arena.forfeits else "stopped"
    return f"{fault.bot} {did} game {fault.game + 1}: {fault.what}. To see it again: {again}"


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _progress(doing: str, total: int) -> Iterator[Callable[[int, str], object]]:
    """Show a progress bar if stderr is a terminal.

    Yield a function that takes how much is done, and any news to print above the bar.
    """
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda _done, news: _tell(news)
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
        task, drawn_at = bar.add_task(doing, total=total), 0.0

        def show(done: int, news: str) -> None:
            nonlocal drawn_at
            if news:
                bar.console.out(news, highlight=False)
            if monotonic() > drawn_at + _SECONDS_BETWEEN_FRAMES:
                drawn_at = monotonic()
                bar.update(task, completed=done, refresh=True)

        yield show
