"""What the finished games add up to, for each person and for the keyboard as a whole."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ono99_tui.engine.record import HOSTED
from ono99_tui.storage.people import Person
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


class Player(NamedTuple):
    """A person with their results."""

    id: int
    name: str
    results: list[Result]
    """Oldest first."""
    score: Score

    @property
    def wins_by_luck(self) -> float:
        return sum(1 / result.game.players for result in self.results)


def players(games: Iterable[Summary]) -> list[Player]:
    """Return everyone who has finished a game that is scored, with the most wins first."""
    names: dict[int, str] = {}
    results: dict[int, list[Result]] = defaultdict(list)
    for game in filter(_EVEN, games):
        for index, id in enumerate(game.people):
            if id:
                helped = game.helped_people[index] or game.practice
                results[id].append(Result(game, index, game.winner == index, helped))
                names[id] = game.names[index]
    found = [Player(id, names[id], own, score(own)) for id, own in results.items()]
    return sorted(found, key=lambda each: (-each.score.wins, len(each.results), each.name.casefold()))


def player_for(person: Person, everyone: Iterable[Player]) -> Player:
    """Return a person with their results. Someone who has not played yet has none."""
    newcomer = Player(person.id, person.name, [], Score(0, 0))
    return next((each for each in everyone if each.id == person.id), newcomer)


def first_shown(person: Person, everyone: Sequence[Player]) -> Player:
    """Return whom to show first: the person, or whoever has won most if they have no name or progress."""
    player = player_for(person, everyone)
    return everyone[0] if everyone and not (person.name or player in everyone) else player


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
