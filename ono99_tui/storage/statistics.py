"""What the finished games add up to."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from ono99_tui.storage.summary import Summary

Key = TypeVar("Key", bound=Hashable)


class Score(NamedTuple):
    games: int
    wins: int
    helped: int
    """How many were played with help, or as practice."""
    even_share: float
    """The share of these games that luck alone would win."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def against_bots(games: Iterable[Summary]) -> list[Summary]:
    return [game for game in games if game.against_bots]


def score(games: Sequence[Summary]) -> Score:
    return Score(
        len(games),
        sum(game.won for game in games),
        sum(game.helped or game.practice for game in games),
        sum(game.people / game.players for game in games) / len(games),
    )


def scores_by(key: Callable[[Summary], Key], games: Iterable[Summary]) -> dict[Key, Score]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return {name: score(group) for name, group in groups.items()}


def streaks(games: Iterable[Summary]) -> tuple[int, int]:
    """Wins in a row: now, and at best."""
    runs = [len(list(run)) * won for won, run in groupby(game.won for game in games)] or [0]
    return runs[-1], max(runs)
