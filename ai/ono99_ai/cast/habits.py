"""Defines the characters' habits. A habit is a function that says whether playing a safe card follows it."""

from collections.abc import Callable

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS

Habit = Callable[[View, Card], bool]


def plays(favourite: Card) -> Habit:
    """Return the habit of playing this card whenever possible."""
    return lambda view, card: card is favourite


def special_card(view: View, card: Card) -> bool:
    return card not in NUMBERS


def smallest_number(view: View, card: Card) -> bool:
    return card is min(_choice_of_numbers(view), key=NUMBERS.__getitem__, default=None)


def biggest_number(view: View, card: Card) -> bool:
    return card is max(_choice_of_numbers(view), key=NUMBERS.__getitem__, default=None)


def early_99(view: View, card: Card) -> bool:
    return card is Card.NINETY_NINE and view.total < 90


def late_double(view: View, card: Card) -> bool:
    return card is Card.DOUBLE and view.total >= 80


def round_ten(view: View, card: Card) -> bool:
    """Return whether the card is a number that makes the total a multiple of ten."""
    return card in NUMBERS and view.total_after(card) % 10 == 0


def echo(view: View, card: Card) -> bool:
    """Return whether the card is the number that another seat has just played."""
    return card in NUMBERS and any(seat != view.seat and last is card for seat, last in view.plays[-1:])


def _choice_of_numbers(view: View) -> set[Card]:
    """Return the safe number cards, or none if there is only one kind and so no choice between them."""
    numbers = NUMBERS.keys() & view.safe
    return numbers if len(numbers) > 1 else set()
