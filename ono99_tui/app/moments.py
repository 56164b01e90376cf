"""Cuts each event into the moments that show it, and says how long each takes at normal speed.

Play is quick while the total is low, and slows down near the limit.
"""

from enum import Enum, auto

from ono99_tui.engine import Card, events
from ono99_tui.engine.events import Event
from ono99_tui.engine.turn import Turn
from ono99_tui.host.scene import Scene


class Moment(Enum):
    """A `Moment` is one step in the animation of an event."""

    DEAL = auto()
    FLIGHT = auto()
    SLAM = auto()
    """The 99 hits the pile."""
    COUNT = auto()
    CHARM = auto()
    """A charm fires, and its name lights up."""
    DRAW = auto()
    REVERSAL = auto()
    DOUBLING = auto()
    """A Double Play travels to its victim."""
    SWAP = auto()
    SHUFFLE = auto()
    FLASH = auto()
    BUST = auto()
    TOKEN = auto()
    EXIT = auto()
    REVEAL = auto()
    FINALE = auto()


SUSPENSE = (Moment.FLIGHT, Moment.SLAM, Moment.COUNT)
"""No text may reveal the new total until these moments are over."""

CHARM_SECONDS = 0.8
SHOWDOWN_SECONDS = 1.4
"""The hands stay face up for this long when nobody at this keyboard lost the round."""


def moments(event: Event, before: Scene) -> list[tuple[Moment, float]]:
    """Return the moments that show an event, in order, each with its seconds at normal speed."""
    after = before.after(event)
    match event:
        case events.Dealt() if sum(map(bool, after.hands)) + len(after.out) == after.players:
            return [(Moment.DEAL, 0.3)]
        case events.Played(card=Card.NINETY_NINE) if after.total != before.total:
            return [(Moment.FLIGHT, 0.3), (Moment.SLAM, 0.25), (Moment.COUNT, 0.3)]
        case events.Played(total=total):
            count = 0.3 if total < before.total else _by_tension(after, 0.05, 0.2)
            flight = (Moment.FLIGHT, _by_tension(before, 0.13, 0.18))
            return [flight] if total == before.total else [flight, (Moment.COUNT, count)]
        case events.Charmed():
            return [(Moment.CHARM, CHARM_SECONDS)]
        case events.Drew():
            return [(Moment.DRAW, _by_tension(after, 0.09, 0.12))]
        case Turn() if before.in_play:
            turned = [(Moment.REVERSAL, 0.32)] if event.direction != before.turn.direction else []
            return [*turned, (Moment.DOUBLING, 0.35)] if event.plays_owed == 2 else turned
        case events.Swapped():
            return [(Moment.SWAP, 0.4)]
        case events.Reshuffled():
            return [(Moment.SHUFFLE, 0.4)]
        case events.Busted() | events.Stuck():
            return [(Moment.FLASH, 0.25), (Moment.BUST, 0.45)]
        case events.TokenLost():
            return [(Moment.TOKEN, 0.5)]
        case events.WentOut():
            return [(Moment.EXIT, 0.9)]
        case events.RoundEnded():
            return [(Moment.REVEAL, 0.2)]
        case events.Won():
            return [(Moment.FINALE, 2.6)]
    return []


def thinking_seconds(scene: Scene) -> float:
    """Return how long a bot pauses before it plays.

    The pause depends only on the total, so it reveals nothing of the hand.
    """
    return _by_tension(scene, 0.0, 0.13)


def _by_tension(scene: Scene, calm: float, tense: float) -> float:
    """Return `calm` while the total is 30 or more below the limit, rising to `tense` at the limit."""
    tension = max(0.0, min(1.0, 1 - (scene.rules.limit - scene.total) / 30))
    return calm + (tense - calm) * tension**2
