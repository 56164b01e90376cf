"""How far a person has come in the other ways to play."""

from datetime import date
from typing import NamedTuple

from ono99_tui.features.coach.practice import chapters
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.features.daily import streak
from ono99_tui.features.ladder import climb
from ono99_tui.features.puzzles.progress import progress_or_none_yet
from ono99_tui.features.statistics.results import Person
from ono99_tui.frontend.notices import Notices
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import CAST
from ono99_tui.text import _, ngettext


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
    solved = progress_or_none_yet(person.name).solved
    puzzles = Milestone(_("Puzzles"), _("{count} solved").format(count=solved), True)
    return [
        Milestone(_("Ladder"), beaten_words, rungs > 0),
        Milestone(_("Daily streak"), days_words, days > 0),
        Milestone(_("Lessons"), passed_words, passed > 0),
        *([puzzles] if solved else []),
    ]


def milestone_figures(person: Person) -> dict[str, int]:
    """For `stats --json`. This release has no tour."""
    solved = progress_or_none_yet(person.name).solved
    return {"rung": _rungs(person), "daily_streak": _days(person), "puzzles": solved, "tours": 0}


def _rungs(person: Person) -> int:
    return climb.climb_of(person.name, _games(person, climb.KIND)).beaten


def _days(person: Person) -> int:
    return streak.days_in_a_row(person.name, _games(person, streak.KIND), date.today())


def _games(person: Person, kind: str) -> list[Summary]:
    return [result.game for result in person.results if result.game.kind == kind]
