"""A table with friends, as a front end has it. A guest's side of it and the host's look the same."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, Protocol

from ono99_tui.features.friends.lobby import Lobby
from ono99_tui.settings.declarations import Settings
from ono99_tui.table.link import Link


class TableConnection(Protocol):
    def lobbies(self) -> AsyncIterator[Lobby]:
        """The lobby now, and after each change. It raises `TableError` when the gathering is over."""

    async def next_game(self) -> Link:
        """The game in progress, or else the next one to start. Each comes once."""

    def close(self) -> None: ...

    async def left(self) -> None:
        """After `close`, and before the program ends: a moment for the farewells to get out."""


class HostOptions(NamedTuple):
    """What the host asked for."""

    watch: bool = False
    people: int | None = None
    """Start by itself once this many sit."""
    listen: str | None = None
    port: int | None = None
    public_url: str | None = None


class HostConnection(TableConnection, Protocol):
    """The host's. When it closes, an unfinished game waits in its file, and the guests with it."""

    @property
    def link(self) -> str: ...

    @property
    def table(self) -> Settings:
        """The choices for the next game."""

    @property
    def addresses(self) -> Sequence[str]:
        """Those of this machine that the link could have, the likeliest first."""

    async def use_address(self, address: str) -> None: ...

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        """For the next game. The table grows if more people have come than it has seats."""

    def start(self) -> None:
        """The first game, or a rematch. During a game it does nothing."""

    def remove(self, attendee: int) -> None:
        """During a game, a bot takes their seat."""

    def cover(self, attendee: int) -> None:
        """Let a bot play for someone who is away, until they return."""
