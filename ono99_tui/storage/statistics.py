"""What the finished games add up to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from ono99_tui.storage.history import Result

Key = TypeVar("Key", bound=Hashable)


class Score(NamedTuple):
    games: int
    wins: int
    helped: int
    even_share: float
    """The share of these games that luck alone would win."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def against_bots(results: Iterable[Result]) -> list[Result]:
    return [result for result in results if result.against_bots]


def score(results: Sequence[Result]) -> Score:
    return Score(
        len(results),
        sum(result.won for result in results),
        sum(result.helped for result in results),
        sum(result.people / result.players for result in results) / len(results),
    )


def scores_by(key: Callable[[Result], Key], results: Iterable[Result]) -> dict[Key, Score]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return {name: score(group) for name, group in groups.items()}


def streaks(results: Iterable[Result]) -> tuple[int, int]:
    """Wins in a row: now, and at best."""
    runs = [len(list(run)) * won for won, run in groupby(result.won for result in results)] or [0]
    return runs[-1], max(runs)
