"""Learns O'NO 99 by playing itself in the PettingZoo environment, and plays what it learnt in the arena.

Run `python learner.py` to write `learnt.json` in the working folder. The bot reads it from there.
"""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random

import numpy as np
from environment import CARDS, Observation, Ono99Env, observe
from numpy.typing import NDArray

from ono99_tui.engine import Card, View

WEIGHTS = Path("learnt.json")
SITUATIONS = 10
RATE = 0.02


def situation(seen: Observation) -> int:
    """Return which row of the weights applies: one for each band of room, owing one play or two."""
    room, owed = seen["observation"][:2].tolist()
    return int(2 * min(room // 5, 4) + owed - 1)


def policy(weights: NDArray[np.float64], seen: Observation) -> NDArray[np.float64]:
    """Return the chance of playing each card, which grows with its weight and is 0 if it is not allowed."""
    appeal: NDArray[np.float64] = np.exp(weights[situation(seen)]) * seen["action_mask"]
    return appeal / float(appeal.sum())


def train(rounds: int, seed: int = 1) -> NDArray[np.float64]:
    """Return weights that are learnt by REINFORCE: the winner's cards gain, and the loser's lose."""
    env, rng, weights = Ono99Env(), Random(seed), np.zeros((SITUATIONS, len(CARDS)))
    for _round in range(rounds):
        env.reset(seed=rng.getrandbits(32))
        nudges = {agent: np.zeros_like(weights) for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, over, _truncated, _info = env.last()
            assert seen
            if over:
                weights += RATE * reward * nudges[agent]
                env.step(None)
                continue
            chances = policy(weights, seen)
            [action] = rng.choices(range(len(CARDS)), chances.tolist())
            nudges[agent][situation(seen)] += (np.arange(len(CARDS)) == action) - chances
            env.step(action)
    return weights


class Learner:
    """Plays the card that the learnt weights like most."""

    def __init__(self, rng: Random) -> None:
        self.weights = np.array(json.loads(WEIGHTS.read_text()))

    def choose(self, view: View) -> Card:
        return CARDS[int(policy(self.weights, observe(view)).argmax())]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000, help="how many rounds to practise (20000)")
    WEIGHTS.write_text(json.dumps(train(parser.parse_args().rounds).tolist()))
    print(f"Wrote {WEIGHTS}.", file=sys.stderr)
