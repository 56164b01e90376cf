"""Plays many rounds side by side so that a net can judge their positions in batches."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, Protocol

from ono99_ai.expert.features import as_inputs, encode
from ono99_ai.expert.net import Net
from ono99_tui.engine import Card, Round, Rules, View

SIDE_BY_SIDE = 256
LAMBDA = 0.6
"""This is the λ of TD(λ): how much a target relies on the real outcome, not the net's next estimate."""
EXPLORATION = 0.04
"""This is how often the net in training plays a random safe card instead of its best one."""


class Bot(Protocol):
    """A `Bot` is a rival that chooses its own cards, so it needs no batching."""

    def choose(self, view: View) -> Card: ...


Player = Net | Bot
SetTable = Callable[[Random], tuple[Rules, list[Player]]]
"""A function of this type chooses the rules and the players for one round."""
Example = tuple[bytes, float]
"""An example is an encoded position, and the chance of surviving that the net should give it."""


class _Decision(NamedTuple):
    """Holds the position that the pupil chose, its best card's chance, and whether it played another card."""

    row: bytes
    best_chance: float
    explored: bool


class _Table:
    """Holds one round in progress, its players, and the pupil's decisions in it by seat."""

    def __init__(self, rules: Rules, players: list[Player], rng: Random) -> None:
        # With no tokens, losing the round is going out, in every edition.
        self.round = Round.deal(rng, players=len(players), rules=rules.with_house_rules(tokens=0))
        self.players = players
        self.decisions: list[list[_Decision]] = [[] for _ in players]

    def next_question(self) -> tuple[Net, View] | None:
        """Play on until a net must choose, and return it with its view. Return `None` if the round ends."""
        while (view := self.round.view()).legal:
            player = self.players[view.seat]
            if not isinstance(player, Net):
                self.round.play(player.choose(view))
            elif view.safe:
                return player, view
            else:
                self.round.play(view.legal[0])
        return None

    def examples(self) -> Iterator[Example]:
        """Yield each decision's position with its TD(λ) target, working backwards from the outcome.

        An outcome does not propagate past an exploratory play.
        """
        out = self.round.view().out
        for seat, decisions in enumerate(self.decisions):
            target = float(seat not in out)
            for row, best_chance, explored in reversed(decisions):
                yield row, target
                target = best_chance if explored else (1 - LAMBDA) * best_chance + LAMBDA * target


def play_for_ever(pupil: Net, set_table: SetTable, seed: str) -> Iterator[Example]:
    """Play rounds without end, and yield each position of `pupil` with the chance that it should learn.

    The caller may train the pupil between two examples.
    """
    rng = Random(seed)
    rounds: list[_Table] = []
    while True:
        while len(rounds) < SIDE_BY_SIDE:
            rounds.append(_Table(*set_table(rng), rng))
        questions: dict[Net, list[tuple[_Table, View]]] = {}
        for each in rounds:
            if question := each.next_question():
                questions.setdefault(question[0], []).append((each, question[1]))
            else:
                yield from each.examples()
        rounds = [each for asked in questions.values() for each, _ in asked]
        for net, asked in questions.items():
            _answer(net, asked, rng if net is pupil else None)


def _answer(net: Net, asked: list[tuple[_Table, View]], learning: Random | None) -> None:
    """Evaluate all the views in one batch, and play the net's card in each round.

    `learning` is given only for the pupil. It makes the net explore, and records its decisions.
    """
    options = [list(dict.fromkeys(view.safe)) for _, view in asked]
    rows = [row for (_, view), cards in zip(asked, options, strict=True) for row in encode(view, cards)]
    all_chances, first = net.chances(as_inputs(rows)).tolist(), 0
    for (each, view), cards in zip(asked, options, strict=True):
        chances = all_chances[first : first + len(cards)]
        pick = best = chances.index(max(chances))
        if learning:
            if learning.random() < EXPLORATION:
                pick = learning.randrange(len(cards))
            each.decisions[view.seat].append(_Decision(rows[first + pick], chances[best], pick != best))
        each.round.play(cards[pick])
        first += len(cards)
