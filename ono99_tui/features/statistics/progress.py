"""Whether someone's choices are getting better. Wins cannot tell: they are mostly luck."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import hypot, sqrt
from statistics import fmean, pstdev
from typing import NamedTuple, Self

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import review
from ono99_tui.features.statistics.results import Result
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import LEVELS

FEWEST, MOST = 10, 20
"""Games in a stretch. Fewer say little, and more would keep the player waiting."""
_EDGES = (0.06, 0.031, 0.014, 0.004, 0.0)
"""The bounds of the levels' bands, in loss per choice: midway between 4.2, 2.0, 0.8 and 0 points."""


class Stretch(NamedTuple):
    games: int
    loss: float
    """The mean survival chance given up per choice."""
    error: float
    """The standard error of that."""

    @classmethod
    def of(cls, games: Sequence[Sequence[float]]) -> Self:
        losses = [loss for game in games for loss in game]
        return cls(len(games), fmean(losses), pstdev(losses) / sqrt(len(losses)))

    @property
    def reach(self) -> float:
        """The position on the scale of levels, from 0 to 4. Each level's band is 1 wide."""
        return sum(min(1, max(0, (worst - self.loss) / (worst - best))) for worst, best in pairwise(_EDGES))

    @property
    def level(self) -> str:
        """The bots that choose about as well."""
        return LEVELS[min(int(self.reach), len(LEVELS) - 1)]


class Progress(NamedTuple):
    lately: Stretch | None
    before: Stretch | None
    games_to_go: int
    """How many more games it takes to have two stretches to compare."""
    problems: list[CannotOpen]

    @property
    def change(self) -> int:
        """1 for better and -1 for worse, but only where chance is an unlikely cause."""
        if not (self.lately and self.before):
            return 0
        gain, noise = self.before.loss - self.lately.loss, 2 * hypot(self.before.error, self.lately.error)
        return (gain > noise) - (gain < -noise)


def progress(results: Sequence[Result], record_of: Callable[[Summary], Record | CannotOpen]) -> Progress:
    """Review the latest games without help. It is too slow for the event loop, so call it in a thread."""
    games, problems = [], []
    for result in [each for each in results if not each.helped][-2 * MOST :]:
        record = record_of(result.game)
        if isinstance(record, CannotOpen):
            problems.append(record)
        else:
            games.append(_losses(record, record.own_seats[result.person]))
    length = max(FEWEST, len(games) // 2)
    lately, before = (
        Stretch.of(part) if len(part) >= FEWEST and any(part) else None
        for part in (games[-length:], games[:-length])
    )
    return Progress(lately, before, max(0, 2 * FEWEST - len(games)), problems)


def _losses(record: Record, seat: int) -> list[float]:
    """The loss of each real choice, which is a turn with at least two different safe cards."""
    return [each.loss for each in review(record, seat).decisions if len(set(each.view.safe)) > 1]
