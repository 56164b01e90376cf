"""Measures how often each level of bot wins in the arena.

Give `levels`, `expert` or `orla` to run only that part.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
import time
from random import Random

from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.features.arena import jobs as arena_jobs
from ono99_tui.features.arena.games import Arena, interval
from ono99_tui.host import bots

SEED = 2026
"""No bot was trained or tuned on this seed."""

MATCHES = {
    "levels": [
        *((bot, "greedy", 2, "standard") for bot in ("random", "easy", "normal", "hard")),
        ("normal", "easy", 2, "standard"),
        ("hard", "normal", 2, "standard"),
    ],
    "expert": [
        ("expert", "greedy", 2, "standard"),
        ("expert", "hard", 2, "standard"),
        *(("expert", "hard", players, edition) for edition in ("2022", "1980") for players in (2, 4)),
        ("expert", "greedy", 4, "standard"),
        ("expert", "greedy", 8, "standard"),
    ],
    "orla": [("cast:orla", "expert", 2, "standard"), ("cast:orla", "greedy", 4, "standard")],
}


def measure(bot, rival, players, edition, games=20_000, label=None):
    arena = Arena([bot, *[rival] * (players - 1)], EDITIONS[edition], SEED)
    wins = arena_jobs.wins(arena, games, os.cpu_count())[0]
    low, high = interval(wins, games)
    match = f"{label or bot} against {players - 1} {rival}, {edition}"
    print(f"{match:40}{wins / games:6.1%}  ({low:.1%} to {high:.1%}), {games:,} games", flush=True)


def decision_time():
    expert, times = bots.load("expert")(Random(1)), []
    for seed in range(20):
        game = Game(STANDARD, 2 + seed % 7, Shuffler(seed))
        while game.winner is None:
            view, start = game.view(game.turn.seat), time.process_time()
            card = expert.choose(view)
            times.append(1000 * (time.process_time() - start))
            game.play(view.move, card)
    times.sort()
    print(
        f"an expert decision: median {times[len(times) // 2]:.2f} ms, "
        f"slowest of {len(times):,} {times[-1]:.2f} ms"
    )


if __name__ == "__main__":
    for part in sys.argv[1:] or MATCHES:
        if part == "expert":
            decision_time()
        for match in MATCHES[part]:
            measure(*match)
