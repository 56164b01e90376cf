"""Describes how a front end starts games and looks them up, without ever opening a file."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.record import ORDINARY, ModeData, Record, Seat
from ono99_tui.host.link import Link
from ono99_tui.storage.problems import CannotOpen, CannotSave
from ono99_tui.storage.summary import Summary


class Setup(NamedTuple):
    """Describes the game that is wanted, before any card is dealt."""

    rules: Rules
    seats: tuple[Seat, ...]
    kind: str = ORDINARY
    deal: int | None = None
    """This is the deal number. With `None`, the deal is random."""
    series: datetime | None = None
    mode_data: ModeData = {}
    started: datetime | None = None
    """This is the game's start time, or `None` for now. A mode that sets it can find its game by it later."""


class FinishedGames(Protocol):
    """Offers queries that stay quick however long the history is.

    `storage.history.History` describes each of them.
    """

    def started_at(self, time: float) -> list[Summary]: ...

    def has_played_alone(self, person: int) -> bool: ...

    def each_outcome(self, person: int, kind: str) -> list[Summary]: ...

    def highest_mode_data(self, person: int, kind: str, count: int) -> list[Summary]: ...


class Games(Protocol):
    """Starts, continues and looks up games for a front end.

    It returns a game in progress only as a link. A record is available once the game is decided.
    """

    trusted_bots: Collection[str]
    """These are the bots in files that the command line named. No other file is ever loaded."""

    def start(self, setup: Setup) -> Link:
        """Start a new game, and return a link to its people's seats. It is saved unless only bots play."""

    def start_once(self, setup: Setup, is_it: Callable[[Summary], bool]) -> Link | CannotOpen:
        """Continue the earliest unfinished game that `is_it` accepts, and start one only if there is none.

        This is for a game that allows one try. Of two windows that ask at once, only one gets it.
        """

    def keep(self, record: Record) -> CannotSave | None:
        """Add a game that was played on someone else's device to the history."""

    def register_people(self, record: Record) -> Record:
        """Return a record, as it is stored, with the ids of its people. They are remembered from then on."""

    def start_scripted(self, setup: Setup, cards: str, plays: Sequence[Card]) -> Link:
        """Start an unsaved game with these cards on top of the deck, in which the bots follow `plays`.

        `plays` is indexed by move, so it has entries for the people's moves too.
        """

    def retry(self, record: Record, view: View) -> Link:
        """Start an unsaved game that continues a record from this view. Bots play for any other people."""

    async def replay_with_bot(self, record: Record, seat: int, bot: str) -> Record:
        """Play a decided game again from the same deal with this bot in this seat, and return the record."""

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        """Yield the unfinished games, last played first. Those that a window has open are `in_use`."""

    def resume(self, game: Summary) -> Link | CannotOpen: ...

    def discard(self, game: Summary) -> CannotOpen | None:
        """Delete an unfinished game. Return the problem if that fails."""

    def finished(self) -> list[Summary | CannotOpen]:
        """Return the finished games, oldest first, and then the files that cannot be used."""

    def look_up(self) -> FinishedGames:
        """Bring the history up to date, and return the quick queries on it."""

    def record_of(self, game: Summary) -> Record | CannotOpen:
        """Return the record of a finished game, with its people's current names."""
