"""Defines the cards, and what each adds to the total."""

from enum import StrEnum

HAND_SIZE = 4


class Card(StrEnum):
    """A `Card` is one kind of card. `str(card)` is its code in records and in the bot protocol."""

    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    MINUS_TEN = "-10"
    HOLD = "hold"
    REVERSE = "reverse"
    DOUBLE = "double"
    NINETY_NINE = "99"

    def __init__(self, code: str) -> None:
        self.is_number = code.isdecimal() and 1 <= int(code) <= 10
        """This is true for 1 to 10, which raise the total. All other cards are the special cards."""


Cards = tuple[Card, ...]

# These have plain names because looking a member up on its enum is slow, and every play does it.
MINUS_TEN, HOLD, REVERSE, DOUBLE, NINETY_NINE = (
    Card.MINUS_TEN,
    Card.HOLD,
    Card.REVERSE,
    Card.DOUBLE,
    Card.NINETY_NINE,
)

NUMBERS = {card: int(card) for card in Card if card.is_number}
"""This maps each number card to how much it raises the total."""

ADDS = dict.fromkeys(Card, 0) | NUMBERS | {MINUS_TEN: -10}
MOST_ADDED = max(ADDS.values())
