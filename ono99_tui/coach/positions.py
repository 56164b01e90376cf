"""Positions to practise a lesson on."""

from typing import NamedTuple

from ono99_tui.coach.lessons import Lesson
from ono99_tui.engine import Card
from ono99_tui.engine.record import Record


class Position(NamedTuple):
    record: Record
    """It stops where its one person is to play."""
    answers: frozenset[Card]
    """The best card, and any other in the hand that does exactly the same."""
    lookalike: bool
    """It looks like the lesson, but here the lesson's card is wrong."""


def positions(lesson: Lesson) -> list[Position]:
    return []
