"""How far a person has come in the other ways to play."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ono99_tui.features.coach.practice import chapters
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.features.daily import streak
from ono99_tui.features.ladder import climb
from ono99_tui.features.puzzles.progress import solved_by_name
from ono99_tui.features.statistics.results import Person, person_named
from ono99_tui.features.tour.run_file import cleared_by_name
from ono99_tui.frontend.notices import Notices
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import CAST
from ono99_tui.text import _, ngettext

TALLIES: dict[str, Callable[[], Mapping[str, int]]] = {"puzzles": solved_by_name, "tours": cleared_by_name}
"""For each of these keys of `stats --json`, everyone's count by their present name."""


class Milestone(NamedTuple):
    title: str
    words: str
    begun: bool


def milestones(person: Person, notices: Notices) -> list[Milestone]:
    scores = scores_of(person.name)
    if isinstance(scores, CannotOpen):
        notices.report(scores)
        scores = {}
    lessons, rungs, days = chapters(scores), _rungs(person), _days(person)
    passed = sum(lesson.passed for lesson in lessons)
    beaten_words = _("{count} of {total} beaten").format(count=rungs, total=len(CAST))
    days_words = ngettext("{count} day", "{count} days", days).format(count=days)
    passed_words = _("{count} of {total} passed").format(count=passed, total=len(lessons))
    solved = _count_of(person, solved_by_name())
    puzzles = Milestone(_("Puzzles"), _("{count} solved").format(count=solved), True)
    cleared = _count_of(person, cleared_by_name())
    tours = Milestone(_("Tour"), _("{count} cleared").format(count=cleared), True)
    return [
        Milestone(_("Ladder"), beaten_words, rungs > 0),
        Milestone(_("Daily streak"), days_words, days > 0),
        Milestone(_("Lessons"), passed_words, passed > 0),
        *([puzzles] if solved else []),
        *([tours] if cleared else []),
    ]


def with_tallied(players: Sequence[Person]) -> list[Person]:
    """Those who have finished a game, and after them those who have only a tally."""
    everyone = {identity(each.name): each for each in players}
    for tally in TALLIES.values():
        for name in tally():
            everyone.setdefault(identity(name), person_named(name, ()))
    return list(everyone.values())


def milestone_figures(everyone: Sequence[Person]) -> Iterator[dict[str, int]]:
    """Each person's, for `stats --json`."""
    tallies = {key: tally() for key, tally in TALLIES.items()}
    for person in everyone:
        counts = {key: _count_of(person, tally) for key, tally in tallies.items()}
        yield {"rung": _rungs(person), "daily_streak": _days(person)} | counts


def _count_of(person: Person, tally: Mapping[str, int]) -> int:
    return sum(count for name, count in tally.items() if identity(name) == identity(person.name))


def _rungs(person: Person) -> int:
    return climb.climb_of(person.name, _games(person, climb.KIND)).beaten


def _days(person: Person) -> int:
    return streak.days_in_a_row(person.name, _games(person, streak.KIND), date.today())


def _games(person: Person, kind: str) -> list[Summary]:
    return [result.game for result in person.results if result.game.kind == kind]
