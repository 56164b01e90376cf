"""Adds up each person's results and mistakes, and puts them into sentences."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from math import hypot, sqrt
from operator import attrgetter
from statistics import fmean, pstdev
from typing import NamedTuple, Self, TypeVar

from ono99_tui.app.scores import streaks
from ono99_tui.characters.cast import LEVELS, MIXED, shared_level
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import review
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import HOSTED, Summary
from ono99_tui.text.names import bot_name, name_or_you

Key = TypeVar("Key", bound=Hashable)
_WON, _SCORED = attrgetter("won"), attrgetter("scored")


class PlayerResult(NamedTuple):
    """Holds how one game went for one person."""

    game: Summary
    own_index: int
    """This is the person's index among the people at this keyboard, as in `Summary.people`."""
    won: bool
    helped: bool
    """This is true if they used a hint or the tutor, or if the game was practice."""


class WinCount(NamedTuple):
    """Holds a number of games, and how many of them were won."""

    games: int
    wins: int


class PersonResults(NamedTuple):
    """Holds a person with their results."""

    id: int
    name: str
    results: list[PlayerResult]
    """These are the person's results, with the oldest first."""
    score: WinCount

    @property
    def wins_by_luck(self) -> float:
        """Return how many of these games the person would expect to win if every seat had the same chance."""
        return sum(1 / result.game.players for result in self.results)


def players(games: Iterable[Summary]) -> list[PersonResults]:
    """Return everyone who has finished a game that is scored, with the most wins first."""
    names: dict[int, str] = {}
    results: dict[int, list[PlayerResult]] = defaultdict(list)
    for game in filter(_SCORED, games):
        for index, id in enumerate(game.people):
            if id:
                helped = game.helped_people[index] or game.practice
                results[id].append(PlayerResult(game, index, game.winner == index, helped))
                names[id] = game.names[index]
    found = [PersonResults(id, names[id], own, score(own)) for id, own in results.items()]
    return sorted(found, key=lambda each: (-each.score.wins, len(each.results), each.name.casefold()))


def player_for(person: Person, everyone: Iterable[PersonResults]) -> PersonResults:
    """Return a person with their results. Someone who has not played yet has none."""
    newcomer = PersonResults(person.id, person.name, [], WinCount(0, 0))
    return next((each for each in everyone if each.id == person.id), newcomer)


def first_shown(person: Person, everyone: Sequence[PersonResults]) -> PersonResults:
    """Return the person's results, or those of whoever has won most if they have no name or progress."""
    player = player_for(person, everyone)
    return everyone[0] if everyone and not (person.name or player in everyone) else player


def with_opponents(games: Iterable[Summary]) -> list[Summary]:
    """Return the scored games in which the people at this keyboard had other opponents, each game once.

    Two people who played a hosted game with the same data folder have a copy each. If one of them won, theirs
    is the copy that counts.
    """
    counted: dict[object, Summary] = {}
    for game in games:
        key = (game.started, game.seed) if game.kind == HOSTED else game.identity
        if game.has_opponents and game.even and (key not in counted or game.won):
            counted[key] = game
    return list(counted.values())


def score(results: Sequence[PlayerResult | Summary]) -> WinCount:
    return WinCount(len(results), sum(map(_WON, results)))


def scores_by(key: Callable[[Summary], Key], results: Iterable[PlayerResult]) -> dict[Key, WinCount]:
    """Group the results by the `key` of their game, and return each group's count of games and wins."""
    groups = defaultdict(list)
    for result in results:
        groups[key(result.game)].append(result)
    return {name: score(group) for name, group in groups.items()}


FEWEST, MOST = 10, 20
"""These are the fewest and the most games in a `Stretch`.

Fewer say little, and more would keep the player waiting.
"""
_EDGES = (0.06, 0.031, 0.014, 0.004, 0.0)
"""These are the bounds of the bot levels' bands, in loss per choice, from the weakest level up.

The inner ones lie midway between the levels' own losses of 4.2, 2.0, 0.8 and 0 points.
"""


class Stretch(NamedTuple):
    """A `Stretch` measures how well a person chose their cards over a series of games."""

    games: int
    loss: float
    """This is the mean survival chance given up per choice."""
    error: float
    """This is the standard error of `loss`."""

    @classmethod
    def of(cls, games: Sequence[Sequence[float]]) -> Self:
        """Return the stretch for these games, each of which is given as the losses of its choices."""
        losses = [loss for game in games for loss in game]
        return cls(len(games), fmean(losses), pstdev(losses) / sqrt(len(losses)))

    @property
    def reach(self) -> float:
        """Return the position on the scale of bot levels, from 0 to 4. Each level's band is 1 wide."""
        return sum(min(1, max(0, (worst - self.loss) / (worst - best))) for worst, best in pairwise(_EDGES))

    @property
    def level(self) -> str:
        """Return the level of the bots that choose about as well."""
        return LEVELS[min(int(self.reach), len(LEVELS) - 1)]


class Improvement(NamedTuple):
    """An `Improvement` compares a person's latest games with those before them.

    A stretch is `None` if it has too few games, or no real choice in any of them.
    """

    lately: Stretch | None
    before: Stretch | None
    games_to_go: int
    """This is how many more games it takes to have two stretches to compare."""
    problems: list[CannotOpen]
    """These say which records could not be opened."""

    @property
    def change(self) -> int:
        """Return 1 if the person got better, -1 if worse, and 0 if there is no change beyond chance."""
        if not (self.lately and self.before):
            return 0
        gain, noise = self.before.loss - self.lately.loss, 2 * hypot(self.before.error, self.lately.error)
        return (gain > noise) - (gain < -noise)


def improvement(
    results: Sequence[PlayerResult], record_of: Callable[[Summary], Record | CannotOpen]
) -> Improvement:
    """Review the latest games that were played without help, and compare the newer ones with the older.

    This is too slow for the event loop, so call it in a thread.
    """
    games, problems = [], []
    for result in [each for each in results if not each.helped][-2 * MOST :]:
        record = record_of(result.game)
        if isinstance(record, CannotOpen):
            problems.append(record)
        else:
            games.append(_losses(record, record.own_seats[result.own_index]))
    length = max(FEWEST, len(games) // 2)
    lately, before = (
        Stretch.of(part) if len(part) >= FEWEST and any(part) else None
        for part in (games[-length:], games[:-length])
    )
    return Improvement(lately, before, max(0, 2 * FEWEST - len(games)), problems)


def _losses(record: Record, seat: int) -> list[float]:
    """Return the loss of each real choice, which is a turn with at least two different safe cards."""
    return [each.loss for each in review(record, seat).decisions if len(set(each.view.safe)) > 1]


Scores = list[tuple[str, WinCount]]
"""These are the rows of a chart or a list, each with a label and its count of wins."""


def headline(person: PersonResults) -> str:
    """Return a sentence that says how many of their games the person has won."""
    games, wins = person.score
    if person.name:
        message = ngettext(
            "{name} has won {wins} of {games} game.", "{name} has won {wins} of {games} games.", games
        )
    else:
        message = ngettext(
            "You have won {wins} of {games} game.", "You have won {wins} of {games} games.", games
        )
    return message.format(name=name_or_you(person.name), wins=wins, games=games)


def nothing_yet(person: PersonResults) -> tuple[str, str]:
    """Return the two sentences to show for a person who has not finished a game."""
    first = _("{name} has no games to count yet.") if person.name else _("No games to count yet.")
    second = _("Finish a game, and it shows up here. The tour is counted apart, in runs.")
    return first.format(name=name_or_you(person.name)), second


def in_perspective(person: PersonResults) -> str:
    """Return sentences on how many wins luck alone would give, and how many games had help.

    A sentence is left out if its number is 0.
    """
    luck, helped = round(person.wins_by_luck), sum(result.helped for result in person.results)
    sentences = [_("Luck alone would win about {count}.").format(count=luck)] if luck else []
    if helped:
        message = ngettext(
            "{count} game was practice or had help.", "{count} games were practice or had help.", helped
        )
        sentences.append(message.format(count=helped))
    return " ".join(sentences)


def wins_in_a_row(person: PersonResults) -> tuple[str, str]:
    """Return a heading, and the words for the person's current and best streak."""
    now, best = streaks(map(_WON, person.results))
    return _("Wins in a row"), _("{now} now, {best} at best").format(now=now, best=best)


def out_of(score: WinCount) -> str:
    """Return the score in words, such as "3 of 10"."""
    return _("{wins} of {games}").format(wins=score.wins, games=score.games)


def by_opponents(person: PersonResults) -> tuple[str, Scores]:
    """Return a heading, and the person's scores against each level of bots, mixed levels and people."""
    labels = {level: bot_name(level) for level in LEVELS} | {MIXED: _("mixed"), "": _("people")}
    scores = scores_by(
        lambda game: level if (level := shared_level(game.bots)) in labels else MIXED, person.results
    )
    return _("Who do you beat?"), [(labels[level], scores[level]) for level in labels if level in scores]


def by_table_size(person: PersonResults) -> tuple[str, Scores]:
    """Return a heading, and the person's scores for each number of players."""
    scores = sorted(scores_by(attrgetter("players"), person.results).items())
    return _("With how many?"), [(_("{count} players").format(count=size), each) for size, each in scores]


def scoreboard(everyone: Sequence[PersonResults]) -> tuple[str, Scores]:
    """Return a heading, and each person's score."""
    return _("Family scoreboard"), [(name_or_you(each.name), each.score) for each in everyone]


def verdict(found: Improvement) -> str:
    """Return the answer to "Are you getting better?", with the matching level of bots once it is known."""
    level = found.lately and found.lately.level
    change, games_to_go = found.change, found.games_to_go
    if games_to_go:
        answer = ngettext(
            "Too soon to tell: play {count} more game without help.",
            "Too soon to tell: play {count} more games without help.",
            games_to_go,
        ).format(count=games_to_go)
    else:
        answer = {1: _("Yes, you are!"), 0: _("No clear change yet."), -1: _("A few more slips lately.")}[
            change
        ]
    if not level:
        return answer
    return answer + " " + _("You choose as well as a bot on {level}.").format(level=bot_name(level))
