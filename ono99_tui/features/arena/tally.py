"""Who won how often, and how sure that is."""

import math
from typing import NamedTuple

from ono99_tui.engine.record import Record


class Recorded(NamedTuple):
    number: int
    """Which game of the arena it was, from 1."""
    specs: tuple[str, ...]
    """The bot in each seat, as it was given."""
    record: Record


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    """For each bot, in the order given."""
    recorded: tuple[Recorded, ...] = ()

    def plus(self, other: "Tally") -> "Tally":
        wins = tuple(map(sum, zip(self.wins, other.wins, strict=True)))
        return Tally(self.games + other.games, wins, self.recorded + other.recorded)


def interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a win rate."""
    z, rate = 1.959964, wins / games if games else 0.0
    centre = wins + z * z / 2
    spread = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low, high = (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))
