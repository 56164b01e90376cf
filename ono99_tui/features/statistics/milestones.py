"""How far a person has come in the other ways to play."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ono99_tui.features.coach.practice import chapters
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.features.daily import streak
from ono99_tui.features.ladder import climb
from ono99_tui.features.puzzles.progress import Progress, solved_counts
from ono99_tui.features.statistics.results import Player, player_for
from ono99_tui.features.tour.stored_runs import cleared_counts
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import CAST
from ono99_tui.text import _, ngettext


class Milestone(NamedTuple):
    title: str
    words: str
    begun: bool


def milestones(person: Player, database: Database) -> list[Milestone]:
    scores = scores_of(database, person.id)
    lessons, rungs, days = chapters(scores), _rungs(person), _days(person)
    passed = sum(lesson.passed for lesson in lessons)
    beaten_words = _("{count} of {total} beaten").format(count=rungs, total=len(CAST))
    days_words = ngettext("{count} day", "{count} days", days).format(count=days)
    passed_words = _("{count} of {total} passed").format(count=passed, total=len(lessons))
    solved = Progress(database, person.id).solved
    puzzles = Milestone(_("Puzzles"), _("{count} solved").format(count=solved), True)
    cleared = cleared_counts(database)[person.id]
    tours = Milestone(_("Tour"), _("{count} cleared").format(count=cleared), True)
    return [
        Milestone(_("Ladder"), beaten_words, rungs > 0),
        Milestone(_("Daily streak"), days_words, days > 0),
        Milestone(_("Lessons"), passed_words, passed > 0),
        *([puzzles] if solved else []),
        *([tours] if cleared else []),
    ]


def with_other_progress(players: Sequence[Player], database: Database) -> list[Player]:
    """Return those who have finished a game, and then those who have only tried a puzzle or the tour."""
    everyone, people = {each.id: each for each in players}, People(database)
    for person in map(people.get, [*solved_counts(database), *cleared_counts(database)]):
        if not person.forgotten:
            everyone.setdefault(person.id, player_for(person, ()))
    return list(everyone.values())


def milestone_figures(everyone: Sequence[Player], database: Database) -> Iterator[dict[str, int]]:
    """Yield each person's figures for `stats --json`."""
    solved, cleared = solved_counts(database), cleared_counts(database)
    for person in everyone:
        yield {
            "rung": _rungs(person),
            "daily_streak": _days(person),
            "puzzles": solved.get(person.id, 0),
            "tours": cleared[person.id],
        }


def _rungs(person: Player) -> int:
    return climb.climb_of(person.id, _games(person, climb.KIND)).beaten


def _days(person: Player) -> int:
    return streak.days_in_a_row(person.id, _games(person, streak.KIND), date.today())


def _games(person: Player, kind: str) -> list[Summary]:
    return [result.game for result in person.results if result.game.kind == kind]
