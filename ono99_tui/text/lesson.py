"""The tutorial: one short round with set cards, and what to say at each of the player's turns."""

from typing import NamedTuple

from ono99_tui.engine.cards import Card
from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.table.seating import PERSON, new_game, take_seats, with_set_cards
from ono99_tui.text import _

_HANDS = "7 reverse 10 hold   10 double hold 5   9 10 99 10"
_DRAWS = "8 6 2 -10 3 8 9 6 4 9 4 5"


class Step(NamedTuple):
    card: Card
    lesson: str = ""
    """What to notice. Only the player's own steps have words."""
    task: str = ""


def lesson_game(name: str) -> Record:
    record = new_game(STANDARD, take_seats([PERSON, "easy", "easy"], [name]), seed=0)
    return with_set_cards(record, f"{_HANDS} {_DRAWS}")


def steps() -> list[Step]:
    """One for each move of the round, whoever makes it."""
    return [
        Step(Card.SEVEN, _("The big number is the total. Your card adds to it."), _("Play the 7")),
        Step(Card.TEN),
        Step(Card.NINE),
        Step(
            Card.REVERSE, _("Special cards add nothing. A Reverse turns play around."), _("Play the Reverse")
        ),
        Step(Card.TEN),
        Step(Card.DOUBLE),
        Step(Card.TEN, _("A Double Play! Now you must play two cards."), _("First play the 10")),
        Step(Card.HOLD, _("A Hold leaves the total as it is."), _("Now play the Hold")),
        Step(Card.NINETY_NINE),
        Step(Card.HOLD),
        Step(
            Card.MINUS_TEN,
            _("O'NO! The 99 card made it 99. Any number would bust you."),
            _("Save yourself with the -10"),
        ),
        Step(Card.TEN),
        Step(Card.FIVE),
    ]
