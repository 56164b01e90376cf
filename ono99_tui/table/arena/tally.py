"""Who won how often, and how sure that is."""

import math
from typing import NamedTuple


class Tally(NamedTuple):
    games: int
    wins: tuple[int, ...]
    """For each bot, in the order given."""

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, tuple(map(sum, zip(self.wins, other.wins, strict=True))))


def interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a win rate."""
    z, rate = 1.959964, wins / games if games else 0.0
    centre = wins + z * z / 2
    spread = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low, high = (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))
