"""`python -m training`: train the expert, Orla, or a best response to the expert."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core for each net, and the same sums on every run

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ono99_ai.cast.by_net import ORLAS_WEIGHTS
from ono99_ai.expert.net import CROWD, DUEL, WEIGHTS, save_nets
from training.train import ORLA, RESPONSE, train

POSITIONS = 12_000_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--positions", type=int, default=POSITIONS, help="how many each net learns from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="where the weights go; by default, into the package")
    others = parser.add_mutually_exclusive_group()
    others.add_argument("--orla", action="store_true", help="train Orla's net, starting from the expert's")
    others.add_argument(
        "--best-response",
        action="store_true",
        help="train one net to beat the frozen expert at a table of two",
    )
    args = parser.parse_args()
    if args.best_response and not args.out:
        parser.error("--best-response needs --out")
    names = [ORLA] if args.orla else [RESPONSE] if args.best_response else [DUEL, CROWD]
    out = args.out or (ORLAS_WEIGHTS if args.orla else WEIGHTS)
    with ProcessPoolExecutor(len(names)) as cores:
        jobs = {name: cores.submit(train, name, args.positions, args.seed) for name in names}
        save_nets({name: job.result() for name, job in jobs.items()}, out)


if __name__ == "__main__":
    main()
