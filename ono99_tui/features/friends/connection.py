"""Defines what a front end uses in a room with friends: a guest's connection, and the host's."""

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
"""The lobby offers these turn clocks, in seconds."""
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 3600


class RoomConnection(Protocol):
    """A `RoomConnection` gives one person a room's lobbies and games, and takes their actions."""

    def lobbies(self) -> AsyncIterator[Lobby]:
        """Yield the lobby now and after each change, until the connection has ended."""

    async def next_game(self) -> Link:
        """Return a link to the game in progress, or else wait for the next game to start.

        Each call returns a new link. Once the connection has ended this raises `RoomError`. So does the
        link, but only after it has given all earlier updates, so that nobody misses a result. The link can
        also raise `Interrupted`.
        """

    def series_wins(self, record: Record) -> Counter[int]:
        """Return each seat's wins in the series, by the host's count, for a game that has just finished."""

    def act(self, action: GuestAction) -> None: ...

    def close(self) -> None: ...

    async def left(self) -> None:
        """Wait a moment after `close`, so that the other side can be told."""


class HostOptions(NamedTuple):
    """Holds the options of the `host` command that are not settings."""

    watch: bool = False
    people: int | None = None
    """The first game starts by itself once this many people sit."""
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None
    clock: int = 0


class HostConnection(RoomConnection, Protocol):
    """A `HostConnection` is a `RoomConnection` with the methods that only the host has.

    If it closes during a game, the game is saved, and the guests wait for it.
    """

    @property
    def link(self) -> str:
        """Return the link that guests open to join."""

    @property
    def table(self) -> Settings:
        """Return the settings for the next game."""

    @property
    def addresses(self) -> Sequence[str]:
        """Return the addresses of this machine that the link could have, the likeliest first."""

    @property
    def address(self) -> str:
        """Return the one of `addresses` that the link has now."""

    @property
    def inside_wsl(self) -> bool:
        """Return whether only this computer can reach the link's address, because the game runs in WSL2."""

    async def use_address(self, address: str) -> None:
        """Listen at this address too and put it in the link, or raise `RoomError`."""

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        """Set the next game's settings, whether it allows hints, and whether the host only watches.

        The table grows if more people have come than it has seats.
        """

    def set_clock(self, seconds: int) -> None:
        """Set the seconds for each turn, or 0 for no limit. It takes effect at once, also during a game."""

    def start(self) -> None:
        """Start the first game or a rematch. During a game this does nothing."""

    def remove(self, attendee: int) -> None:
        """Remove a guest from the room. During a game, a bot takes their seat."""

    def cover(self, attendee: int) -> None:
        """Let a bot play for someone, until they act or come back."""

    def let_in(self, request: int) -> None:
        """Answer a request by letting the guest in as someone new."""

    def refuse(self, request: int) -> None: ...

    def give_seat(self, owner: int, guest: int) -> None:
        """Give the owner's seat and name to a request, or to an attendee who is not in this game."""


def series_at(connection: RoomConnection, record: Record) -> str:
    """Return the score of the series in words, or an empty string after a first game."""
    return series_words(connection.series_wins(record), Narrator(record.seats, record.own_seats))
