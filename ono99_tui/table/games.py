"""Starting games and looking them up. A front end does both through `Games`, and never opens a file."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple, Protocol

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.record import ORDINARY, Record, TourStop
from ono99_tui.engine.seats import Seat
from ono99_tui.storage.problems import CannotOpen
from ono99_tui.storage.summary import Summary
from ono99_tui.table.link import Link


class Setup(NamedTuple):
    """The game that is wanted, before any card is dealt."""

    rules: Rules
    seats: tuple[Seat, ...]
    kind: str = ORDINARY
    deal: int | None = None
    """With none, the deal is random."""
    day: date | None = None
    series: datetime | None = None
    tour: TourStop | None = None


class Games(Protocol):
    """Returns a game in progress only as a link. A record is available once the game is decided."""

    trusted_bots: Collection[str]
    """The bots in files that the command line named. No other file is ever loaded."""

    def start(self, setup: Setup) -> Link: ...

    def start_scripted(self, setup: Setup, cards: str, plays: Sequence[Card]) -> Link:
        """An unsaved game with these cards on top of the deck, in which the bots make these plays."""

    def retry(self, record: Record, view: View) -> Link:
        """An unsaved game that continues a record from that view. Bots play for any other people."""

    async def with_bot(self, record: Record, seat: int, bot: str) -> Record:
        """How a decided game goes from the same deal, with that bot in that seat."""

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        """Last played first."""

    def resume(self, game: Summary) -> Link | CannotOpen: ...

    def discard(self, game: Summary) -> CannotOpen | None: ...

    def finished(self) -> list[Summary | CannotOpen]:
        """Oldest first."""

    def record_of(self, game: Summary) -> Record | CannotOpen: ...

    def renamed(self, record: Record) -> Record:
        """With its people's present names. Every summary, link and record from here has those already."""
