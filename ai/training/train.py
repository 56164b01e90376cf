"""Trains one value net, and chooses whom it practises against and under which rules."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from ono99_ai.expert.features import CHARMED_WIDTH, TWISTED_WIDTH, as_inputs
from ono99_ai.expert.net import (
    CHARMED_CROWD,
    CHARMED_DUEL,
    CROWD,
    DUEL,
    TWISTED_CROWD,
    TWISTED_DUEL,
    Net,
    load_net,
    net_for,
)
from ono99_ai.hard import Hard
from ono99_ai.simple import Greedy, Normal
from ono99_tui.engine import Rules
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.rules import EDITIONS, STANDARD, TWISTS, Kit
from training.learner import Learner, copy_of, new_net, widened
from training.rounds import Player, play_for_ever
from training.wiser import Wiser

_SPECIALS = (MINUS_TEN, HOLD, REVERSE, DOUBLE, NINETY_NINE)
_CHARMS = [charm for charm in CHARMS.values() if charm.cards]
_EDITION_WEIGHTS = (5, 3, 2)
_SIZES = (2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8)

Mix = tuple[int, int, int, int, int]
"""A mix says how often, in per cent, the rival is the pupil, an earlier copy, greedy, hard and normal."""
ALL_ROUND: Mix = (44, 6, 36, 9, 5)
MOSTLY_GREEDY: Mix = (15, 0, 75, 10, 0)


class Practice:
    """Sets up rounds of self-play, mixed with earlier copies and other bots to avoid blind spots."""

    def __init__(self, name: str, pupil: Net, mix: Mix) -> None:
        self._name, self._pupil, self._mix = name, pupil, mix
        self._past = [copy_of(pupil)]

    def remember_pupil(self) -> None:
        """Add a copy of the pupil to the earlier copies that it meets. The last three are kept."""
        self._past = [*self._past[-2:], copy_of(self._pupil)]

    def __call__(self, rng: Random) -> tuple[Rules, list[Player]]:
        rules, players = self._rules(rng)
        rivals: list[Player] = [self._pupil, rng.choice(self._past), Greedy(rng), Hard(rng), Normal(rng)]
        [rival] = rng.choices(rivals, self._mix)
        return rules, [self._pupil, *[rival] * (players - 1)]

    def _rules(self, rng: Random) -> tuple[Rules, int]:
        """Return random rules and a number of players for which the expert would use this net."""
        while True:
            [edition] = rng.choices(list(EDITIONS.values()), _EDITION_WEIGHTS)
            players = rng.choice(_SIZES)
            if players <= edition.max_players and net_for(edition, players) == self._name:
                return edition.with_house_rules(None, rng.random() < 0.1, rng.random() < 0.1), players


class TwistedPractice:
    """Sets up rounds under every twist, often with pocket cards.

    Most rivals are about as strong as `hard`, so that the net's chances are accurate against that bot.
    """

    def __init__(self, name: str, pupil: Net) -> None:
        self._pupil = pupil
        self._sizes = (2,) if name in (TWISTED_DUEL, CHARMED_DUEL) else (3, 3, 3, 4, 4, 4, 5, 6, 8)

    def remember_pupil(self) -> None:
        """Do nothing, because this pupil meets no earlier copy of itself."""

    def __call__(self, rng: Random) -> tuple[Rules, list[Player]]:
        rules = rng.choice(list(TWISTS.values())).with_house_rules(
            None, rng.random() < 0.03, rng.random() < 0.03
        )
        if rng.random() < 0.1:  # so that it learns to read the deck, and not to recognise twelve of them
            extra = rng.choices(_SPECIALS, k=rng.randrange(1, 5))
            rules = replace(rules, deck=(*rules.deck, *extra))
        players = min(rng.choice(self._sizes), rules.max_players)
        if rng.random() < 0.4:
            rules = rules.with_kits(_random_kits(rules, players, rng))
        rivals: list[Player] = [self._pupil, Greedy(rng), Hard(rng), Wiser(rng)]
        [rival] = rng.choices(rivals, (12, 8, 50, 30))
        return rules, [self._pupil, *[rival] * (players - 1)]


def _random_kits(rules: Rules, players: int, rng: Random) -> list[Kit]:
    left, kits = Counter(card for card in rules.deck if card not in NUMBERS), []
    for _seat in range(players):
        pockets = rng.sample(sorted(left), min(len(left), rng.choice((0, 1, 1, 2, 2, 3))))
        left -= Counter(pockets)
        kits.append(Kit(None, tuple(pockets), (CHARMS["mirror"],) * (rng.random() < 0.15)))
    return kits


_POCKET_COUNTS = dict.fromkeys((0, 1), (0, 0, 1, 1, 1, 2))
_CHARM_COUNTS = {0: (0, 1, 1, 2, 3, 3, 3), 1: (1, 1, 1, 2, 3)}
"""Each of the first two seats gets one of these numbers of pocket cards, and of charms."""


class CharmedPractice(TwistedPractice):
    """Sets up rounds like the tour's: under every twist, with up to three charms and two pockets a seat."""

    def __call__(self, rng: Random) -> tuple[Rules, list[Player]]:
        rules, players = rng.choice([STANDARD, *TWISTS.values()]), rng.choice(self._sizes)
        left, kits = Counter(card for card in rules.deck if card not in NUMBERS), list[Kit]()
        alike = rng.random() < 0.15
        for seat in range(min(players, rules.max_players)):
            pockets = rng.sample(sorted(left), min(len(left), rng.choice(_POCKET_COUNTS.get(seat, (0,)))))
            left -= Counter(pockets)
            charms = tuple(rng.sample(_CHARMS, rng.choice(_CHARM_COUNTS.get(seat, (0,)))))
            if alike and seat:
                charms = kits[0].charms or charms
            kits.append(Kit(None, tuple(pockets), charms))
        rivals: list[Player] = [self._pupil, Hard(rng), Wiser(rng)]
        [rival] = rng.choices(rivals, (15, 60, 25))
        return rules.with_kits(kits), [self._pupil, *[rival] * (len(kits) - 1)]


class Challenge:
    """Sets up two-player standard rounds against one frozen rival, to train a best response to it."""

    def __init__(self, pupil: Net, rival: Net) -> None:
        self._players: list[Player] = [pupil, rival]

    def remember_pupil(self) -> None:
        """Do nothing, because the rival never changes."""

    def __call__(self, rng: Random) -> tuple[Rules, list[Player]]:
        return STANDARD, self._players


LESSON = 16_384
"""This many positions are played, and then learnt from in random order."""
BATCH = 512
TOP_RATE = 1e-3
TWISTED_LEAN = 0.06
"""These log-odds are added to the twisted duel net's output after training, which changes no choice.

In training the net makes random plays and meets itself, so it learns lower chances than it really has against
`hard`.
"""
ORLA, RESPONSE = "orla", "response"
_STARTS_FROM = {
    ORLA: DUEL,
    RESPONSE: DUEL,
    TWISTED_DUEL: DUEL,
    TWISTED_CROWD: CROWD,
    CHARMED_DUEL: TWISTED_DUEL,
    CHARMED_CROWD: TWISTED_CROWD,
}
"""Each of these nets starts as a copy of the expert's net that it maps to."""


def train(name: str, positions: int, seed: int) -> Net:
    """Train the net called `name` on about this many positions, and return it."""
    rng = np.random.default_rng([seed, *name.encode()])
    expert = load_net(_STARTS_FROM[name]) if name in _STARTS_FROM else None
    tables: Practice | TwistedPractice | Challenge
    if not expert:
        pupil, top_rate = new_net(rng), TOP_RATE
        tables = Practice(name, pupil, ALL_ROUND)
    elif name in (TWISTED_DUEL, TWISTED_CROWD):
        pupil, top_rate = widened(expert, TWISTED_WIDTH), 0.7 * TOP_RATE
        tables = TwistedPractice(name, pupil)
    elif name in (CHARMED_DUEL, CHARMED_CROWD):
        pupil, top_rate = widened(expert, CHARMED_WIDTH), TOP_RATE
        tables = CharmedPractice(name, pupil)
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
