"""What a front end uses at a table with friends. The host's connection is a guest's with more methods."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, Protocol

from ono99_tui.app.scores import series_words
from ono99_tui.engine.record import Record
from ono99_tui.features.friends.lobby import GuestAction, Lobby
from ono99_tui.host.link import Link
from ono99_tui.settings.declarations import Settings
from ono99_tui.text.narrator import Narrator

CLOCKS = (0, 15, 30, 60)
"""The turn clocks that the lobby offers, in seconds."""
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 3600


class TableConnection(Protocol):
    def lobbies(self) -> AsyncIterator[Lobby]:
        """The lobby now, and after each change, until the connection has ended."""

    async def next_game(self) -> Link:
        """The game in progress, or else the next one to start.

        Once the connection has ended this raises `TableError`. So does the link, but only after it has given
        all that came before, so that nobody misses a result. The link can also raise `Interrupted`.
        """

    def series_wins(self, record: Record) -> Counter[int]:
        """Return each seat's wins in the series, by the host's count, for a game that has just finished."""

    def act(self, action: GuestAction) -> None: ...

    def close(self) -> None: ...

    async def left(self) -> None:
        """After `close`, it waits a moment so that the other side can be told."""


class HostOptions(NamedTuple):
    watch: bool = False
    people: int | None = None
    """Start by itself once this many sit."""
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None
    clock: int = 0


class HostConnection(TableConnection, Protocol):
    """The host's connection. If it closes during a game, the game is saved, and the guests wait for it."""

    @property
    def link(self) -> str: ...

    @property
    def table(self) -> Settings:
        """The choices for the next game."""

    @property
    def addresses(self) -> Sequence[str]:
        """Those of this machine that the link could have, the likeliest first."""

    @property
    def inside_wsl(self) -> bool:
        """Whether the link has an address that only this computer can reach, because it runs in WSL2."""

    async def use_address(self, address: str) -> None: ...

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        """For the next game. The table grows if more people have come than it has seats."""

    def set_clock(self, seconds: int) -> None:
        """It takes effect at once, also during a game."""

    def start(self) -> None:
        """The first game, or a rematch. During a game it does nothing."""

    def remove(self, attendee: int) -> None:
        """During a game, a bot takes their seat."""

    def cover(self, attendee: int) -> None:
        """Let a bot play for someone, until they act or come back."""

    def let_in(self, request: int) -> None:
        """Answer a request by letting the guest in as someone new."""

    def refuse(self, request: int) -> None: ...

    def give_seat(self, owner: int, guest: int) -> None:
        """Give the owner's seat and name to a request, or to an attendee who is not in this game."""


def series_at(connection: TableConnection, record: Record) -> str:
    """Return the score of the series in words, or an empty string after a first game."""
    return series_words(connection.series_wins(record), Narrator(record.seats, record.own_seats))
