"""What the finished games add up to, for each person and for the keyboard as a whole."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary

Key = TypeVar("Key", bound=Hashable)


class Result(NamedTuple):
    """One person's part in a game."""

    game: Summary
    person: int
    """Which of the people at the keyboard they were."""

    @property
    def won(self) -> bool:
        return self.game.winner == self.person

    @property
    def helped(self) -> bool:
        """With a hint or the tutor, or as practice."""
        return self.game.helped_people[self.person] or self.game.practice


class Score(NamedTuple):
    games: int
    wins: int


class Person(NamedTuple):
    name: str
    """As it was last typed."""
    results: list[Result]
    """Oldest first."""

    @property
    def score(self) -> Score:
        return score(self.results)

    @property
    def wins_by_luck(self) -> float:
        return sum(1 / result.game.players for result in self.results)


def people(games: Iterable[Summary]) -> list[Person]:
    """Most wins first. A name that has two seats in a game counts for the first."""
    known_as = cache(identity)
    names: dict[str, str] = {}
    results: dict[str, list[Result]] = defaultdict(list)
    for game in games:
        for person, name in enumerate(game.names):
            own = results[known_as(name)]
            if not own or own[-1].game is not game:
                own.append(Result(game, person))
                names[known_as(name)] = name.strip()
    found = [Person(names[who], own) for who, own in results.items()]
    return sorted(found, key=lambda each: (-each.score.wins, len(each.results), identity(each.name)))


def person_named(name: str, everyone: Iterable[Person]) -> Person:
    """Someone who has not played yet has no results."""
    return next((each for each in everyone if identity(each.name) == identity(name)), Person(name, []))


def first_shown(name: str, everyone: Sequence[Person]) -> Person:
    """With no name given, and no games played without one, it is whoever has won most."""
    person = person_named(name, everyone)
    return everyone[0] if everyone and not (identity(name) or person.results) else person


def against_bots(games: Iterable[Summary]) -> list[Summary]:
    return [game for game in games if game.against_bots]


def score(results: Sequence[Result | Summary]) -> Score:
    return Score(len(results), sum(result.won for result in results))


def scores_by(key: Callable[[Summary], Key], results: Iterable[Result]) -> dict[Key, Score]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result.game)].append(result)
    return {name: score(group) for name, group in groups.items()}


def streaks(results: Iterable[Result | Summary]) -> tuple[int, int]:
    """Wins in a row: now, and at best."""
    runs = [len(list(run)) * won for won, run in groupby(result.won for result in results)] or [0]
    return runs[-1], max(runs)
