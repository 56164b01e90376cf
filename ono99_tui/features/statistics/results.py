"""What the finished games add up to, for each person and for the keyboard as a whole."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ono99_tui.engine.record import HOSTED
from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary

Key = TypeVar("Key", bound=Hashable)
_WON, _EVEN = attrgetter("won"), attrgetter("even")


class Result(NamedTuple):
    """One person's part in a game."""

    game: Summary
    person: int
    """Which of the people at the keyboard they were."""
    won: bool
    helped: bool
    """With a hint or the tutor, or as practice."""


class Score(NamedTuple):
    games: int
    wins: int


class Person(NamedTuple):
    name: str
    """As it was last typed."""
    results: list[Result]
    """Oldest first."""
    score: Score

    @property
    def wins_by_luck(self) -> float:
        return sum(1 / result.game.players for result in self.results)


def people(games: Iterable[Summary]) -> list[Person]:
    """Most wins first. A name that has two seats in a game counts for the first."""
    known_as = cache(identity)
    names: dict[str, str] = {}
    results: dict[str, list[Result]] = defaultdict(list)
    for game in filter(_EVEN, games):
        for person, name in enumerate(game.names):
            own = results[who := known_as(name)]
            if not own or own[-1].game is not game:
                helped = game.helped_people[person] or game.practice
                own.append(Result(game, person, game.winner == person, helped))
                names[who] = name
    found = [Person(names[who].strip(), own, score(own)) for who, own in results.items()]
    return sorted(found, key=lambda each: (-each.score.wins, len(each.results), identity(each.name)))


def person_named(name: str, everyone: Iterable[Person]) -> Person:
    """Someone who has not played yet has no results."""
    newcomer = Person(name, [], Score(0, 0))
    return next((each for each in everyone if identity(each.name) == identity(name)), newcomer)


def first_shown(name: str, everyone: Sequence[Person]) -> Person:
    """The person to show first. With no name and nothing done unnamed, it is whoever has won most."""
    person = person_named(name, everyone)
    return everyone[0] if everyone and not (identity(name) or person in everyone) else person


def with_opponents(games: Iterable[Summary]) -> list[Summary]:
    """Each once, though two people who played a hosted game from one home have a copy each."""
    counted: dict[object, Summary] = {}
    for game in games:
        key = (game.started, game.seed) if game.kind == HOSTED else game.identity
        if game.has_opponents and game.even and (key not in counted or game.won):
            counted[key] = game
    return list(counted.values())


def score(results: Sequence[Result | Summary]) -> Score:
    return Score(len(results), sum(map(_WON, results)))


def scores_by(key: Callable[[Summary], Key], results: Iterable[Result]) -> dict[Key, Score]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result.game)].append(result)
    return {name: score(group) for name, group in groups.items()}


def streaks(results: Iterable[Result | Summary]) -> tuple[int, int]:
    """Wins in a row: now, and at best."""
    runs = [len(list(run)) * won for won, run in groupby(map(_WON, results))] or [0]
    return runs[-1], max(runs)
