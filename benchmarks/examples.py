"""Measures the examples in ai/examples: how often each wins, and how long the searcher takes for a move.

Run it as `python benchmarks/examples.py [GAMES]`.
"""

import os
import runpy
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from ono99_tui.engine import Round
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.arena.games import Arena, interval
from ono99_tui.features.arena.jobs import wins

EXAMPLES = Path(__file__).parents[1].resolve() / "ai" / "examples"
SEED = 2026


def match(example: str, rival: str, games: int) -> None:
    won = wins(Arena([str(EXAMPLES / example), rival], STANDARD, SEED), games, os.cpu_count())[0]
    low, high = interval(won, games)
    print(f"{example} against {rival}: {won / games:.1%} ({low:.1%} to {high:.1%}) of {games:,}", flush=True)


def time_for_a_move() -> None:
    rng, times = Random(SEED), []
    searcher = runpy.run_path(str(EXAMPLES / "searcher.py"))["Searcher"](rng)
    for _round in range(30):
        round = Round.deal(rng)
        while round.loser is None:
            start = process_time()
            round.play(searcher.choose(round.view()))
            times.append(1000 * (process_time() - start))
    print(
        f"a move takes {sum(times) / len(times):.0f} ms on average, and {max(times):.0f} ms at most",
        flush=True,
    )


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    time_for_a_move()
    for rival in ("hard", "expert"):
        match("searcher.py", rival, games)
    with TemporaryDirectory() as folder, chdir(folder):
        subprocess.run([sys.executable, EXAMPLES / "learner.py"], check=True)
        for rival in ("normal", "hard"):
            match("learner.py", rival, 2 * games)
