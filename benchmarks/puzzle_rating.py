"""Checks that solvers of different strength each settle at solving 60 to 80% of their puzzles.

A simulated solver looks a few cards ahead, and now and then overlooks one. It knows nothing of how difficulty
is worked out. Its puzzles come from the game's own stock. Run it as `python benchmarks/puzzle_rating.py
[COUNT]`.
"""

import asyncio
import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.rating import difficulty, difficulty_for, rating_after
from ono99_tui.features.puzzles.solver import ORLA, YOU, Position, best_card, is_over, wins
from ono99_tui.features.puzzles.stock import Stock

SETTLING = 100
"""This many puzzles are played before the counting starts."""


class Solver(NamedTuple):
    """A `Solver` looks `depth` cards past its own, and overlooks each card there with the chance `slip`."""

    depth: int
    slip: float

    def solves(self, position: Position) -> bool:
        while not is_over(position):
            if position.turn.seat == ORLA:
                position = position.after(best_card(position))
                continue
            options = [position.after(card) for card in position.choices]
            position = max(options, key=lambda each: (self._value(each, self.depth), random.random()))
            if not wins(position):
                return False
        return True

    def _value(self, position: Position, depth: int) -> float:
        """Return 1 for a win, 0 for a loss, and in between a guess from who holds more special cards."""
        if is_over(position) or not position.safe:
            return float(position.turn.seat == ORLA)
        if not depth:
            yours, hers = (len(STANDARD.safe(hand, STANDARD.limit)) for hand in position.hands)
            return 0.5 + 0.1 * (yours - hers)
        seen = [card for card in position.choices if random.random() > self.slip] or position.choices[:1]
        values = [self._value(position.after(card), depth - 1) for card in seen]
        return max(values) if position.turn.seat == YOU else min(values)


SOLVERS = {
    "guessing": Solver(0, 0),
    "weak": Solver(3, 0.1),
    "middling": Solver(5, 0.05),
    "strong": Solver(7, 0.02),
}


async def climb(solver: Solver, count: int) -> str:
    """Give a solver one puzzle after another, and return the cells of its row in the table."""
    stock, results, ratings = Stock(), list[tuple[int, bool]](), []
    for _puzzle in range(SETTLING + count):
        ratings.append(rating_after(results))
        puzzle = await stock.near(difficulty_for(ratings[-1]))
        results.append((difficulty(puzzle), solver.solves(puzzle)))
    hardness, solved = map(mean, zip(*results[SETTLING:], strict=True))
    return f"{mean(ratings[SETTLING:]):.0f} | {hardness:.0f} | {solved:.0%}"


def measure(name: str, count: int) -> str:
    random.seed(name)
    with TemporaryDirectory() as home:
        os.environ["ONO99_HOME"] = home
        return f"| {name} | {asyncio.run(climb(SOLVERS[name], count))} |"


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print("| solver | mean rating | mean difficulty | solved |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        print(*pool.map(measure, SOLVERS, [count] * len(SOLVERS)), sep="\n")
