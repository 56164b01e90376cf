"""Who has come to a hosted table, and the reasons why someone cannot."""

from enum import StrEnum
from typing import NamedTuple

from ono99_tui.engine import Rules


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    COVERED = "covered"
    """Away, with a bot playing for them."""


class Attendee(NamedTuple):
    id: int
    name: str
    presence: Presence
    watches: bool
    """Whether they came only to watch."""
    seat: int | None
    """In the latest game."""


class Lobby(NamedTuple):
    attendees: tuple[Attendee, ...]
    """The host first."""
    you: int
    rules: Rules
    bots: tuple[str, ...]
    """Those that would fill the empty seats of the next game."""
    hints: bool
    playing: bool
    connected: bool = True
    """False while a guest is trying to reach the host again."""

    @property
    def players(self) -> list[Attendee]:
        return [each for each in self.attendees if not each.watches]

    @property
    def table_size(self) -> int:
        """Of the next game."""
        return len(self.players) + len(self.bots)

    def seat_of(self, attendee: Attendee) -> int | None:
        """In the game that is being played, or else in the next."""
        if self.playing:
            return attendee.seat
        return None if attendee.watches else self.players.index(attendee)


class Reason(StrEnum):
    NO_LINK = "no-link"
    UNREACHABLE = "unreachable"
    NOT_A_TABLE = "not-a-table"
    """Something answers there, but not in the protocol."""
    VERSION = "version"
    WRONG_CODE = "wrong-code"
    FULL = "full"
    LIMIT = "limit"
    REMOVED = "removed"
    REPLACED = "replaced"
    """The same seat has been taken up from another window."""
    CLOSED = "closed"
    PORT_IN_USE = "port-in-use"
    CANNOT_LISTEN = "cannot-listen"


class TableError(Exception):
    """There is no table to be at, or no longer."""

    def __init__(self, why: Reason, detail: object = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, str(detail)
