"""Defines what can happen in a game. Each event carries its result, so no reader needs to know a rule."""

from collections.abc import Collection
from typing import NamedTuple

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.charms import Charm
from ono99_tui.engine.turn import Turn


class RoundStarted(NamedTuple):
    """A new round has begun. The deal follows, and leaves `draw_count` cards in the draw pile."""

    round: int
    dealer: int | None
    """This is the dealer's seat in the first round, and `None` in later rounds.

    A later round is started by whoever busted, or by the next seat if they are out.
    """
    draw_count: int


class Dealt(NamedTuple):
    """A seat was dealt its hand."""

    seat: int
    hand: tuple[Card | None, ...]
    """These are the seat's cards by slot, with `None` for each card that the reader may not see."""


class Played(NamedTuple):
    """A seat played the card in one slot of its hand, which made this total."""

    seat: int
    slot: int
    card: Card
    total: int


class Charmed(NamedTuple):
    """A charm fired on the card that was just played. The `Played` before it has the changed total."""

    owner: int
    charm: Charm


class Swapped(NamedTuple):
    """Four 99 cards went to the discard pile. Four draws follow."""

    seat: int


class Reshuffled(NamedTuple):
    """All discards but the top one were shuffled into a new draw pile."""

    draw_count: int


class Drew(NamedTuple):
    """A seat drew a card into one slot of its hand."""

    seat: int
    slot: int
    card: Card | None
    """This is the card that was drawn, or `None` if the reader may not see it."""


class Busted(NamedTuple):
    """A seat's card took the total past the limit."""

    seat: int
    card: Card
    total: int


class Stuck(NamedTuple):
    """A player had to play and had no card that may be played."""

    seat: int


class TokenLost(NamedTuple):
    """A seat paid a token for a bust, and has this many left."""

    seat: int
    left: int


class WentOut(NamedTuple):
    """A seat is out of the game."""

    seat: int


class RoundEnded(NamedTuple):
    """The round is over, and all hands are shown."""

    hands: tuple[Cards, ...]
    """These are the hands of all seats, face up."""


class Won(NamedTuple):
    """A seat is the last one left, and has won the game."""

    seat: int


Event = (
    RoundStarted
    | Dealt
    | Turn
    | Played
    | Charmed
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
    """Return the event with the cards of all other seats hidden. For an onlooker, `seats` is empty."""
    match event:
        case Dealt(owner, hand) if owner not in seats:
            return Dealt(owner, (None,) * len(hand))
        case Drew(owner, slot) if owner not in seats:
            return Drew(owner, slot, None)
    return event
