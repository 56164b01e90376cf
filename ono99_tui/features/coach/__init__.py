"""Hints, reviews and lessons. They rest on one seat's `View`, so the coach never knows a hidden card."""

from ono99_tui.frontend.coaching import Coach
from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

COACH = Coach(
    hint=Lazy(__name__, "hints.hint"),
    is_big_mistake=Lazy(__name__, "judge.is_big_mistake"),
    review=Place(
        "review", Lazy(__name__, "screens.review.open_review"), Lazy(__name__, "lines.review.go_through")
    ),
)
LESSONS = Place(
    "lessons",
    Lazy(__name__, "screens.practice.list_lessons"),
    Lazy(__name__, "lines.practice.study"),
    menu=(MenuRow("learn", N_("Lessons"), N_("The coach's tricks, to practise."), key="l"),),
    typed=LineCommand(N_("lessons")),
    command=Subcommand(N_("practise the coach's lessons")),
    schema=Lazy(__name__, "scores.SCHEMA"),
)
