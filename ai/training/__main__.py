"""Trains the expert, its nets for twists or charms, Orla, or a best response to the expert."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core for each net, and the same sums on every run

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ono99_ai.cast.by_net import ORLAS_WEIGHTS
from ono99_ai.expert.net import (
    CHARMED_CROWD,
    CHARMED_DUEL,
    CHARMED_WEIGHTS,
    CROWD,
    DUEL,
    TWISTED_CROWD,
    TWISTED_DUEL,
    TWISTED_WEIGHTS,
    WEIGHTS,
    save_nets,
)
from training.train import ORLA, RESPONSE, train

POSITIONS = 12_000_000
_CROWDS_SHARE = {TWISTED_CROWD: 0.2, CHARMED_CROWD: 0.2}
"""These nets learn from only a share of the positions, as skill counts for little with many players."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--positions", type=int, default=POSITIONS, help="how many each net learns from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="where the weights go; by default, into the package")
    others = parser.add_mutually_exclusive_group()
    others.add_argument("--orla", action="store_true", help="train Orla's net, starting from the expert's")
    others.add_argument("--twists", action="store_true", help="train the nets for twists and pockets")
    others.add_argument("--charms", action="store_true", help="train the nets for charms")
    others.add_argument(
        "--best-response",
        action="store_true",
        help="train one net to beat the frozen expert at a table of two",
    )
    args = parser.parse_args()
    if args.best_response and not args.out:
        parser.error("--best-response needs --out")
    names, out = [RESPONSE] if args.best_response else [DUEL, CROWD], WEIGHTS
    if args.orla:
        names, out = [ORLA], ORLAS_WEIGHTS
    elif args.twists:
        names, out = [TWISTED_DUEL, TWISTED_CROWD], TWISTED_WEIGHTS
    elif args.charms:
        names, out = [CHARMED_DUEL, CHARMED_CROWD], CHARMED_WEIGHTS
    with ProcessPoolExecutor(len(names)) as cores:
        jobs = {
            name: cores.submit(train, name, int(args.positions * _CROWDS_SHARE.get(name, 1)), args.seed)
            for name in names
        }
        save_nets({name: job.result() for name, job in jobs.items()}, args.out or out)


if __name__ == "__main__":
    main()
