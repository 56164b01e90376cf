"""Measures how long it takes to make a puzzle, and how much that delays a key press.

Run it as `python benchmarks/puzzles.py [COUNT]`.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from harness import GAME, Program

from ono99_tui.features.puzzles.maker import finish, search
from ono99_tui.features.puzzles.solver import PLAY_COUNTS, best_card, kind


def making(count: int) -> None:
    print("| plays | median ms | mean ms | slowest ms | commonest answers |\n|---|---|---|---|---|")
    for level in PLAY_COUNTS:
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


def keys() -> None:
    """Print the delay of arrow keys while puzzles are being made, and afterwards.

    A first visit makes thirteen puzzles ahead and then writes their file, so that file marks the end.
    """
    delays: dict[str, list[float]] = {"during a search": [], "at rest": []}
    for _visit in range(3):
        with TemporaryDirectory() as home, Program([*GAME, "puzzles"], home) as game:
            game.seconds_until("Your turn")
            game.until_quiet(0.4)
            while not any(Path(home).rglob("puzzles-ahead.json")):
                delays["during a search"].append(arrow_ms(game))
            delays["at rest"] += [arrow_ms(game) for _press in range(20)]
    for when, each in delays.items():
        print(f"{len(each)} arrow keys {when}: median {median(each):.0f} ms, slowest {max(each):.0f} ms")


def arrow_ms(game: Program) -> float:
    game.until_quiet(0.05)
    game.press("\x1b[C")
    return 1000 * game.seconds_until_paint()


if __name__ == "__main__":
    keys()
    making(int(sys.argv[1]) if len(sys.argv) > 1 else 120)
