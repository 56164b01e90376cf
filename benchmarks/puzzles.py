"""The time to make a puzzle, and which cards answer them: `python benchmarks/puzzles.py [COUNT]`."""

import sys
from collections import Counter
from statistics import mean, median
from time import process_time

from ono99_tui.features.puzzles.maker import finish, search
from ono99_tui.features.puzzles.position import LEVELS, kind
from ono99_tui.features.puzzles.solver import best_card


def main(count: int) -> None:
    print("| plays | median ms | mean ms | slowest ms | commonest answers |\n|---|---|---|---|---|")
    for level in LEVELS:
        times, answers = [], Counter[str]()
        for number in range(count):
            start = process_time()
            puzzle = finish(search(level, 1, number))
            times.append(1000 * (process_time() - start))
            answers[kind(best_card(puzzle))] += 1
        shares = ", ".join(f"{card} {each / count:.0%}" for card, each in answers.most_common(3))
        print(
            f"| {level} | {median(times):.0f} | {mean(times):.0f} | {max(times):.0f} | {shares} |", flush=True
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
