"""Measures how much of weak players' losses each lesson accounts for, and how varied the hints are."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
from collections import Counter
from random import Random

from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.coach.hints import MISTAKE, Lesson, hint_for, rank
from ono99_tui.features.coach.review import Decision
from ono99_tui.host import bots

ROUNDS = 800


def decisions(name, players):
    """Yield a `Decision` for every turn with a safe card, in first rounds with this bot in every seat."""
    bot = bots.load(name)(Random(0))
    for number in range(ROUNDS):
        game = Game(STANDARD, players, Shuffler(f"lessons {number}"))
        while (view := game.view(game.turn.seat)).safe:
            card = bot.choose(view)
            yield Decision(view, card, rank(view))
            game.play(view.move, card)


def kind_of(hint):
    """Return a hint with its cards and figures replaced by underscores."""
    return re.sub(r"-?\d+|Hold|Reverse|Double Play", "_", hint)


if __name__ == "__main__":
    hints = Counter()
    print(f"{'% of points lost':16}", *(f"{lesson:>14}" for lesson in Lesson), "  named  mistakes")
    for name in ("greedy", "normal"):
        for players in (2, 4):
            lost, mistakes = Counter(), 0
            for each in decisions(name, players):
                hints[kind_of(hint_for(each.view, each.ranking))] += 1
                if each.loss >= MISTAKE:
                    lost[each.lesson] += each.loss
                    mistakes += 1
            shares = [100 * lost[lesson] / lost.total() for lesson in Lesson]
            columns = " ".join(f"{share:14.1f}" for share in shares)
            print(f"{f'{name}, {players}':16} {columns} {sum(shares):7.1f} {mistakes:9,}")
    print(f"\n{hints.total():,} hints")
    for kind, count in hints.most_common():
        print(f"{count / hints.total():6.1%}  {kind}")
