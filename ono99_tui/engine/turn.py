"""Says whose turn it is, and how a card moves the turn on."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HOLD, REVERSE, Card

CLOCKWISE = 1


class Turn(NamedTuple):
    """Says which seat must play, and how often. The game announces each new turn as an event."""

    seat: int
    direction: int = CLOCKWISE
    plays_owed: int = 1
    next_owes: int = 1
    """This is how many plays the next seat will owe. It is 2 if the first of two was a Double Play."""


def next_seat(seat: int, direction: int, players: int, out: Collection[int]) -> int:
    """Return the nearest seat in this direction that is not out."""
    seat = (seat + direction) % players
    while seat in out:
        seat = (seat + direction) % players
    return seat


@lru_cache(maxsize=4096)
def turn_after(
    turn: Turn, card: Card, players: int, out: frozenset[int], passes_double: frozenset[Card]
) -> Turn:
    """Return who must play, and how often, once `card` has been played safely."""
    seat, direction, plays_owed, next_owes = turn
    if card == REVERSE:
        if players - len(out) == 2:
            card = HOLD
        else:
            direction = -direction
    if plays_owed == 2 and card in passes_double:
        return Turn(next_seat(seat, direction, players, out), direction, plays_owed=2)
    if card == DOUBLE:
        next_owes = 2
    if plays_owed == 2:
        return Turn(seat, direction, 1, next_owes)
    return Turn(next_seat(seat, direction, players, out), direction, next_owes)
