"""Declares the coach, which gives hints, reviews and lessons.

The coach works from one seat's `View`, so it never knows a hidden card.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ono99_tui.app.album import AlbumPart, Goal
from ono99_tui.app.features import REVIEW_KEY, Coach, EntryPoint, LineCommand, MenuRow, Ranking, Subcommand
from ono99_tui.engine import Card, View
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.scores import SCHEMA, scores_of
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import N_, _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def _hint(view: View) -> tuple[Ranking, str]:
    from ono99_tui.features.coach.hints import hint

    return hint(view)


def _is_big_mistake(view: View, card: Card) -> bool:
    from ono99_tui.features.coach.hints import is_big_mistake

    return is_big_mistake(view, card)


async def _open_review(app: "Navigator", record: Record) -> None:
    from ono99_tui.features.coach.screens import open_review

    await open_review(app, record)


async def _go_through(lines: "LineMode", record: Record) -> None:
    from ono99_tui.features.coach.lines import tell_review

    await tell_review(lines, record)


async def _list_lessons(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.coach.screens import list_lessons

    await list_lessons(app, player)


async def _study(lines: "LineMode", player: Person) -> None:
    from ono99_tui.features.coach.lines import teach_lessons

    await teach_lessons(lines, player)


def _menu_progress(database: Database, _history: FinishedGames, person: Person) -> str:
    from ono99_tui.features.coach.practice import chapters

    lessons = chapters(scores_of(database, person.id))
    passed = sum(lesson.passed for lesson in lessons)
    return _("{count} of {total} lessons").format(count=passed, total=len(lessons)) if passed else ""


def _album_part(database: Database, _games: Sequence[Summary], person: Person) -> AlbumPart:
    from ono99_tui.features.coach.practice import chapters, next_chapter

    lessons = chapters(scores_of(database, person.id))
    passed = sum(lesson.passed for lesson in lessons)
    words = _("Pass the lesson {title}.").format(title=next_chapter(lessons).title)
    return AlbumPart(
        _("Lessons"),
        _("{count} of {total} passed").format(count=passed, total=len(lessons)),
        begun=passed > 0,
        goal=Goal(words, _("Lessons"), passed / len(lessons)) if passed < len(lessons) else None,
    )


COACH = Coach(
    hint=_hint,
    is_big_mistake=_is_big_mistake,
    review=EntryPoint("review", _open_review, _go_through),
)
LESSONS = EntryPoint(
    "lessons",
    _list_lessons,
    _study,
    menu=(
        MenuRow(
            "practice",
            N_("Lessons"),
            N_("The coach's tricks, to practise."),
            key="b",
            progress=_menu_progress,
        ),
    ),
    typed=LineCommand(N_("lessons")),
    command=Subcommand(N_("practise the coach's lessons")),
    schema=SCHEMA,
    keys=(REVIEW_KEY,),
    album=_album_part,
)
