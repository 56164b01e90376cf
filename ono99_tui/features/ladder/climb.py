"""A person's way up the ladder, read from the history."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import CAST

KIND = "ladder"


class Climb(NamedTuple):
    beaten: int
    """How many rungs the person has beaten."""
    wins: Counter[str]
    losses: Counter[str]
    """Against each character, head to head."""

    @property
    def at_the_top(self) -> bool:
        return self.beaten == len(CAST)

    @property
    def open_rungs(self) -> tuple[str, ...]:
        """Those they may play: everyone they have beaten, and the next."""
        return CAST[: self.beaten + 1]


def climbs(game: Summary) -> bool:
    return game.kind == KIND and game.won and not game.helped and game.bots[0] in CAST


def climb_of(person: int, games: Iterable[Summary]) -> Climb:
    beaten, wins, losses = 0, Counter[str](), Counter[str]()
    for game in games:
        head_to_head = (
            len(game.bots) == len(game.names) == game.players - 1 and game.even and not game.practice
        )
        if head_to_head and game.bots[0] in CAST and game.people == (person,):
            (wins if game.won else losses)[game.bots[0]] += 1
            if climbs(game):
                beaten = max(beaten, CAST.index(game.bots[0]) + 1)
    return Climb(beaten, wins, losses)


def reaches_the_top(game: Summary) -> bool:
    return climbs(game) and game.bots[0] == CAST[-1]
