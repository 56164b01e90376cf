"""What can happen in a game. Each event carries its result, so that no reader needs a rule."""

from collections.abc import Collection
from typing import NamedTuple

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.turn import Turn


class RoundStarted(NamedTuple):
    round: int
    dealer: int | None
    """Only the first round has a dealer. After that, whoever busted starts."""
    draw_count: int


class Dealt(NamedTuple):
    seat: int
    hand: tuple[Card | None, ...]
    """`None` for each card that the reader may not see."""


class Played(NamedTuple):
    seat: int
    slot: int
    card: Card
    total: int


class Swapped(NamedTuple):
    """Four 99 cards went to the discard pile. Four draws follow."""

    seat: int


class Reshuffled(NamedTuple):
    draw_count: int


class Drew(NamedTuple):
    seat: int
    slot: int
    card: Card | None
    """`None` if the reader may not see it."""


class Busted(NamedTuple):
    seat: int
    card: Card
    total: int


class Stuck(NamedTuple):
    """A player had to play and had no card that may be played."""

    seat: int


class TokenLost(NamedTuple):
    seat: int
    left: int


class WentOut(NamedTuple):
    seat: int


class RoundEnded(NamedTuple):
    hands: tuple[Cards, ...]
    """Every hand, turned face up."""


class Won(NamedTuple):
    seat: int


Event = (
    RoundStarted
    | Dealt
    | Turn
    | Played
    | Swapped
    | Reshuffled
    | Drew
    | Busted
    | Stuck
    | TokenLost
    | WentOut
    | RoundEnded
    | Won
)


def seen_by(event: Event, seats: Collection[int]) -> Event:
    """The event with the cards of all other seats hidden. An onlooker passes no seats."""
    match event:
        case Dealt(owner, hand) if owner not in seats:
            return Dealt(owner, (None,) * len(hand))
        case Drew(owner, slot) if owner not in seats:
            return Drew(owner, slot, None)
    return event
