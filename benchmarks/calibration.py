"""Measures whether the coach's chances of surviving a round come true.

At a random turn of a fresh round, the player notes the coach's chance for a random safe card, plays that
card, and then follows the coach. Using one position a round keeps the outcomes independent. The chances are
grouped in bands of ten points. A band with too few positions is then topped up from extra rounds, in which
the player waits for a card in that band.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from random import Random

from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.coach.hints import rank
from ono99_tui.host import bots

POSITIONS, THIN, MOST_EXTRA_ROUNDS = 20_000, 400, 60_000
ONE_BUST = STANDARD.with_house_rules(tokens=0)


def band_of(chance):
    return min(int(chance * 10), 9)


def trial(players, rival, seed, wanted_bands=None):
    """Play one round, and return the chance that the coach gave and whether the player survived.

    Return `None` if the round offered no suitable position.
    """
    rng, game = Random(seed), Game(ONE_BUST, players, Shuffler(f"calibration {seed}"))
    rivals = [bots.load(rival)(rng) for _ in range(players - 1)]
    turns_to_go, promised = rng.randrange(28 // players), None
    while not game.out:
        view = game.view(game.turn.seat)
        if view.seat:
            game.play(view.move, rivals[view.seat - 1].choose(view))
            continue
        ranking = rank(view)
        if wanted_bands:
            candidates = [card for card in view.safe if band_of(ranking.chances[card]) in wanted_bands]
        else:
            candidates = view.safe if (turns_to_go := turns_to_go - 1) < 0 else ()
        card = ranking.best
        if candidates and promised is None:
            card = rng.choice(candidates)
            promised = ranking.chances[card]
        game.play(view.move, card)
    return None if promised is None else (promised, 0 not in game.out)


def table(players, rival):
    bands, seeds = [[] for _ in range(10)], count()
    for result in islice(filter(None, (trial(players, rival, seed) for seed in seeds)), POSITIONS):
        bands[band_of(result[0])].append(result)
    for seed in islice(seeds, MOST_EXTRA_ROUNDS):
        thin = {band for band, results in enumerate(bands) if len(results) < THIN}
        if thin and (result := trial(players, rival, seed, thin)):
            bands[band_of(result[0])].append(result)

    lines = [f"{players} players, against {rival}", "   band  positions  promised  came true    off"]
    for band, results in enumerate(bands):
        if results:
            promised, survived = (100 * sum(column) / len(results) for column in zip(*results, strict=True))
            lines.append(
                f"{10 * band:3}-{10 * band + 10:<3}{len(results):11,}"
                f"{promised:9.1f}%{survived:10.1f}%{survived - promised:+7.1f}"
            )
    return "\n".join(lines)


if __name__ == "__main__":
    tables = [
        (players, rival) for rival in sys.argv[1:] or ("expert", "hard", "normal") for players in (2, 4)
    ]
    with ProcessPoolExecutor() as cores:
        print(*cores.map(table, *zip(*tables, strict=True)), sep="\n\n")
