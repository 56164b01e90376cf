"""The training loop for one net."""

from itertools import islice

import numpy as np

from ono99_ai.expert.features import as_inputs
from ono99_ai.expert.net import DUEL, Net, load_nets
from training.learner import Learner, copy_of, new_net
from training.rounds import play_for_ever
from training.tables import ALL_ROUND, MOSTLY_GREEDY, Challenge, Practice

LESSON = 16_384
"""Positions played before learning from them, in random order."""
BATCH = 512
TOP_RATE = 1e-3
ORLA, RESPONSE = "orla", "response"
"""These two start as copies of the expert's net for two players, and learn at a lower rate."""


def train(name: str, positions: int, seed: int) -> Net:
    rng = np.random.default_rng([seed, *name.encode()])
    expert = load_nets()[DUEL] if name in (ORLA, RESPONSE) else None
    pupil = copy_of(expert) if expert else new_net(rng)
    tables: Practice | Challenge
    if not expert:
        tables = Practice(name, pupil, ALL_ROUND)
    elif name == ORLA:
        tables = Practice(DUEL, pupil, MOSTLY_GREEDY)
    else:
        tables = Challenge(pupil, expert)
    # Seeds that start with "training" are used nowhere else, so no benchmark deal is ever seen here.
    examples = play_for_ever(pupil, tables, f"training {name} {seed}")
    learner, lessons = Learner(pupil), max(1, positions // LESSON)
    for lesson in range(lessons):
        rows, targets = zip(*islice(examples, LESSON), strict=True)
        wanted = np.array(targets, np.float32)
        rate = TOP_RATE * (1 - lesson / lessons) * (0.3 if expert else 1)
        for batch in rng.permutation(LESSON).reshape(-1, BATCH):
            learner.step(as_inputs([rows[index] for index in batch.tolist()]), wanted[batch], rate)
        if (lesson + 1) * 20 // lessons > lesson * 20 // lessons:
            tables.remember_pupil()
            print(f"{name:>10}: {(lesson + 1) / lessons:4.0%} of {positions:,} positions", flush=True)
    return pupil
