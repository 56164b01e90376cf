"""What has happened at a table, to be told again."""

from collections.abc import Collection
from typing import NamedTuple

from ono99_tui.engine.events import Event, Played, RoundStarted, Swapped
from ono99_tui.table.scene import Scene

_MOST_PLAYS = 10
"""The most plays that `last` tells, for a player who is out and last played long ago."""


class Entry(NamedTuple):
    event: Event
    before: Scene


class Log:
    """It keeps events and not sentences, so that it follows a change of wording or language."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def add(self, event: Event, before: Scene) -> None:
        if isinstance(event, RoundStarted):
            self._entries = self.this_round()  # keep the previous round, which the `last` command may need
        self._entries.append(Entry(event, before))

    def this_round(self) -> list[Entry]:
        starts = [at for at, (event, _before) in enumerate(self._entries) if isinstance(event, RoundStarted)]
        return self._entries[max(starts, default=0) :]

    def since_card_of(self, seats: Collection[int]) -> list[Entry]:
        plays = [
            (at, event.seat)
            for at, (event, _before) in enumerate(self._entries)
            if isinstance(event, Played | Swapped)
        ]
        starts = [
            at for count, (at, seat) in enumerate(plays[::-1], 1) if seat in seats or count == _MOST_PLAYS
        ]
        return self._entries[max(starts, default=0) :]
