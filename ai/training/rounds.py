"""Many rounds played side by side on the real engine, so that the net can judge them in batches."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple, Protocol

from ono99_ai.expert.features import as_inputs, encode
from ono99_ai.expert.net import Net
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.game import Game, Shuffler

SIDE_BY_SIDE = 256
LAMBDA = 0.6
"""How far a position's target looks past the net's own next estimate, towards the real outcome."""
EXPLORATION = 0.04


class Bot(Protocol):
    def choose(self, view: View) -> Card: ...


Player = Net | Bot
SetTable = Callable[[Random], tuple[Rules, list[Player]]]
Example = tuple[bytes, float]


class _Decision(NamedTuple):
    row: bytes
    best_chance: float
    explored: bool


class _Round:
    def __init__(self, rules: Rules, players: list[Player], seed: str) -> None:
        # With no tokens, losing the round is going out, in every edition.
        self.game = Game(rules.with_house_rules(tokens=0), len(players), Shuffler(seed))
        self.players = players
        self.decisions: list[list[_Decision]] = [[] for _ in players]

    @property
    def over(self) -> bool:
        return self.game.round > 1 or self.game.winner is not None

    def next_question(self) -> tuple[Net, View] | None:
        """Play on until a net has a card to weigh, or the round is over."""
        game = self.game
        while not self.over:
            view = game.view(game.turn.seat)
            player = self.players[view.seat]
            if not isinstance(player, Net):
                game.play(view.move, player.choose(view))
            elif view.safe:
                return player, view
            else:
                game.play(view.move, view.legal[0])
        return None

    def examples(self) -> Iterator[Example]:
        """TD(λ) targets, from the outcome backwards. Outcomes do not propagate past an exploratory play."""
        for seat, decisions in enumerate(self.decisions):
            target = float(seat not in self.game.out)
            for row, best_chance, explored in reversed(decisions):
                yield row, target
                target = best_chance if explored else (1 - LAMBDA) * best_chance + LAMBDA * target


def play_for_ever(pupil: Net, set_table: SetTable, seed: str) -> Iterator[Example]:
    """Yield the pupil's positions with their targets. The caller may train the pupil in between."""
    rng, numbers = Random(seed), count()
    rounds: list[_Round] = []
    while True:
        while len(rounds) < SIDE_BY_SIDE:
            rounds.append(_Round(*set_table(rng), seed=f"{seed} {next(numbers)}"))
        questions: dict[Net, list[tuple[_Round, View]]] = {}
        for each in rounds:
            if question := each.next_question():
                questions.setdefault(question[0], []).append((each, question[1]))
            else:
                yield from each.examples()
        rounds = [each for asked in questions.values() for each, _ in asked]
        for net, asked in questions.items():
            _answer(net, asked, rng if net is pupil else None)


def _answer(net: Net, asked: list[tuple[_Round, View]], learning: Random | None) -> None:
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
        each.game.play(view.move, cards[pick])
        first += len(cards)
