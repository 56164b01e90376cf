"""The training loop for one net."""

from itertools import islice

import numpy as np

from ono99_ai.expert.features import as_inputs
from ono99_ai.expert.net import CROWD, DUEL, TWISTED_CROWD, TWISTED_DUEL, Net, load_nets
from training.learner import Learner, copy_of, new_net, widened
from training.rounds import play_for_ever
from training.tables import ALL_ROUND, MOSTLY_GREEDY, Challenge, Practice, TwistedPractice

LESSON = 16_384
"""Positions played before learning from them, in random order."""
BATCH = 512
TOP_RATE = 1e-3
TWISTED_LEAN = 0.06
"""Log-odds added at the end, which changes no choice. In practice the net makes random plays and meets
itself, so it learns lower chances than come true against `hard`."""
ORLA, RESPONSE = "orla", "response"
_STARTS_FROM = {ORLA: DUEL, RESPONSE: DUEL, TWISTED_DUEL: DUEL, TWISTED_CROWD: CROWD}
"""These start as copies of one of the expert's nets."""


def train(name: str, positions: int, seed: int) -> Net:
    rng = np.random.default_rng([seed, *name.encode()])
    expert = load_nets()[_STARTS_FROM[name]] if name in _STARTS_FROM else None
    tables: Practice | TwistedPractice | Challenge
    if not expert:
        pupil, top_rate = new_net(rng), TOP_RATE
        tables = Practice(name, pupil, ALL_ROUND)
    elif name in (TWISTED_DUEL, TWISTED_CROWD):
        pupil, top_rate = widened(expert), 0.7 * TOP_RATE
        tables = TwistedPractice(name, pupil)
    else:
        pupil, top_rate = copy_of(expert), 0.3 * TOP_RATE
        tables = Practice(DUEL, pupil, MOSTLY_GREEDY) if name == ORLA else Challenge(pupil, expert)
    # Seeds that start with "training" are used nowhere else, so no benchmark deal is ever seen here.
    examples = play_for_ever(pupil, tables, f"training {name} {seed}")
    learner, lessons = Learner(pupil), max(1, positions // LESSON)
    for lesson in range(lessons):
        rows, targets = zip(*islice(examples, LESSON), strict=True)
        wanted = np.array(targets, np.float32)
        rate = top_rate * (1 - lesson / lessons)
        for batch in rng.permutation(LESSON).reshape(-1, BATCH):
            learner.step(as_inputs([rows[index] for index in batch.tolist()]), wanted[batch], rate)
        if (lesson + 1) * 20 // lessons > lesson * 20 // lessons:
            tables.remember_pupil()
            print(f"{name:>10}: {(lesson + 1) / lessons:4.0%} of {positions:,} positions", flush=True)
    if name == TWISTED_DUEL:
        pupil.parameters[-1] += TWISTED_LEAN
    return pupil
