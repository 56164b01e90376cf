"""Where games are started and looked up. A front end is handed one, and so never touches a game's file."""

from collections.abc import Iterator
from datetime import date
from typing import Protocol

from ono99_tui.engine import View
from ono99_tui.engine.record import Record
from ono99_tui.front.gathering import Gathering, Hosting, OwnGathering
from ono99_tui.storage.problems import CannotOpen, Problem
from ono99_tui.storage.settings import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.table.link import Link


class Club(Protocol):
    """A game in progress comes out as a link. Only one that has been decided comes out as a record."""

    def new_game(self, table: Settings, deal: int | None = None) -> Link: ...

    def rematch(self, last: Record) -> Link: ...

    def same_deal(self, record: Record) -> Link: ...

    def at_level(self, last: Record, level: str) -> Link:
        """The same people and rules, against the bots of another level."""

    def ladder_match(self, name: str, opponent: str) -> Link: ...

    def daily_deal(self, name: str, day: date) -> Link: ...

    async def with_the_expert(self, record: Record, seat: int) -> Record:
        """How a decided game goes from the same deal, with the expert in that seat."""

    async def host(self, table: Settings, asked: Hosting) -> OwnGathering:
        """This and the next two raise `ShutOut`."""

    async def host_again(self, game: Summary, settings: Settings) -> OwnGathering | CannotOpen:
        """Continue a hosted game, at the same link."""

    async def join(self, link: str, name: str, *, watch: bool) -> Gathering: ...

    def tutorial(self, name: str) -> Link: ...

    def retry(self, record: Record, view: View) -> Link: ...

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        """Last played first."""

    def resume(self, game: Summary) -> Link | CannotOpen: ...

    def discard(self, game: Summary) -> CannotOpen | None: ...

    def finished(self) -> list[Summary | CannotOpen]:
        """Oldest first."""

    def record_of(self, game: Summary) -> Record | CannotOpen: ...

    def claim(self, name: str) -> tuple[int, list[Problem]]:
        """Give this name all that was played without one. How many games that is, and what failed."""
