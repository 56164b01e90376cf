"""A person's way up the ladder, read from the history."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ono99_tui.engine.record import Kind
from ono99_tui.engine.seats import LADDER
from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary


class Climb(NamedTuple):
    beaten: int
    """How many rungs lie behind them."""
    wins: Counter[str]
    losses: Counter[str]
    """Against each character, head to head."""

    @property
    def at_the_top(self) -> bool:
        return self.beaten == len(LADDER)

    @property
    def open_rungs(self) -> tuple[str, ...]:
        """Those they may play: everyone they have beaten, and the next."""
        return LADDER[: self.beaten + 1]


def climbs(game: Summary) -> bool:
    return game.kind == Kind.LADDER and game.won and not game.helped and game.bots[0] in LADDER


def climb_of(name: str, games: Iterable[Summary]) -> Climb:
    beaten, wins, losses = 0, Counter[str](), Counter[str]()
    for game in games:
        head_to_head = len(game.bots) == len(game.names) == game.players - 1 and not game.practice
        if head_to_head and game.bots[0] in LADDER and identity(game.names[0]) == identity(name):
            (wins if game.won else losses)[game.bots[0]] += 1
            if climbs(game):
                beaten = max(beaten, LADDER.index(game.bots[0]) + 1)
    return Climb(beaten, wins, losses)
