"""Do the coach's chances come true?

At a random turn of a fresh round, the player takes the coach's figure for a random safe card, plays
that card, and then follows the coach. One position a round keeps the outcomes independent.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from random import Random

from ono99_tui.coach.judge import rank
from ono99_tui.engine.game import Game
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.shuffler import Shuffler
from ono99_tui.table import bots

POSITIONS = 20_000
ONE_BUST = STANDARD.with_house_rules(tokens=0)


def trial(players, rival, seed):
    """The promised chance and what came of it, or None if the round ended before the chosen turn."""
    rng, game = Random(seed), Game(ONE_BUST, players, Shuffler(f"calibration {seed}"))
    seated = [bots.load(name)(rng) for name in ("expert", *[rival] * (players - 1))]
    turns_to_go, promised = rng.randrange(28 // players), None
    while not game.out:
        view = game.view(game.turn.seat)
        if view.seat == 0 and view.safe and promised is None and (turns_to_go := turns_to_go - 1) < 0:
            card = rng.choice(view.safe)
            promised = rank(view).chances[card]
        else:
            card = seated[view.seat].choose(view)
        game.play(view.move, card)
    return None if promised is None else (promised, 0 not in game.out)


def table(players, rival):
    bands, trials = defaultdict(list), filter(None, (trial(players, rival, seed) for seed in count()))
    for _ in range(POSITIONS):
        promised, survived = next(trials)
        bands[min(int(promised * 10), 9)].append((promised, survived))
    lines = [f"{players} players, against {rival}", "   band  positions  promised  came true    off"]
    for band, results in sorted(bands.items()):
        promised, survived = (100 * sum(column) / len(results) for column in zip(*results, strict=True))
        lines.append(
            f"{10 * band:3}-{10 * band + 10:<3}{len(results):11,}"
            f"{promised:9.1f}%{survived:10.1f}%{survived - promised:+7.1f}"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    with ProcessPoolExecutor() as cores:
        for rival in sys.argv[1:] or ("expert", "hard", "normal"):
            print(*cores.map(table, (2, 4), (rival, rival)), "", sep="\n", flush=True)
