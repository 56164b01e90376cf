"""The few things that most mistakes come down to."""

from enum import StrEnum

from ono99_tui.engine import Card, View


class Lesson(StrEnum):
    """Easiest first. The values are stored with a person's progress."""

    MAKE_ROOM = "make-room"


def lesson_for(view: View, better: Card, worse: Card) -> Lesson | None:
    """Why one card beats the other, if a lesson is true here."""
    return Lesson.MAKE_ROOM if view.plays_owed == 2 and better is Card.MINUS_TEN else None
