"""The state of a hosted table as one person is told it, and what they can ask for there.

These travel as they are, so a new field needs a default: an older host does not send it.
"""

from enum import StrEnum
from typing import Literal, NamedTuple

from ono99_tui.engine import Card, Rules
from ono99_tui.storage.names import name_key
from ono99_tui.table.faces import FACES


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    COVERED = "covered"
    """A bot plays for them, whether they are connected or not."""


class Reacted(NamedTuple):
    kind: str
    """A key of `words.REACTIONS`. Any other is from a later release, and is not shown."""
    number: int
    """It counts this person's reactions, so that the same one twice is seen twice."""


class Attendee(NamedTuple):
    id: int
    name: str
    presence: Presence
    watches: bool
    """Whether they will have no seat in the next game."""
    seat: int | None
    """In the latest game."""
    waits_for_seat: bool = False
    """Whether they watch only because the table is full."""
    wants_again: bool = False
    reaction: Reacted | None = None
    face: str = ""
    """A key of `FACES`, or empty for the usual one."""


class Countdown(NamedTuple):
    seat: int
    seconds: int


class PlayedFor(NamedTuple):
    """What a bot has done in a person's seat since they last played a card themselves."""

    cards: int
    last: Card
    rounds_lost: int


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
    understands: tuple[str, ...] = ()
    """The tags of the wishes that the host takes. An older host drops a guest who sends any other."""
    clock: int = 0
    """Seconds for each turn of a person, or 0 for no limit."""
    countdown: Countdown | None = None
    played_for_you: PlayedFor | None = None
    paused: bool = False
    """Whether the host has left during a game, which is saved."""

    @property
    def me(self) -> Attendee:
        return next(each for each in self.attendees if each.id == self.you)

    @property
    def is_sociable(self) -> bool:
        """Whether reactions and the other wishes can be sent."""
        return self.connected and "react" in self.understands

    @property
    def bot_plays_for_you(self) -> bool:
        return self.playing and self.connected and self.me.presence is Presence.COVERED

    def presence_at(self, seat: int) -> Presence:
        """For a person's seat. One whose owner has been removed is a bot's for good."""
        if not self.playing or self.paused:
            return Presence.HERE
        return next((each.presence for each in self.attendees if each.seat == seat), Presence.COVERED)

    @property
    def faces(self) -> dict[int, str]:
        """By their seat in the latest game. A face from a later release is left out."""
        return {
            each.seat: each.face for each in self.attendees if each.seat is not None and each.face in FACES
        }

    def seats_to_give(self, newcomer: Attendee) -> list[Attendee]:
        """Whose seat the host could give to this person, if they are the same one on another device."""
        if not self.playing or newcomer.seat is not None or newcomer not in self.attendees[1:]:
            return []
        absent = [
            each
            for each in self.attendees[1:]
            if each.seat is not None and each.presence is not Presence.HERE
        ]
        return sorted(absent, key=lambda each: not name_key(newcomer.name).startswith(name_key(each.name)))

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


class React(NamedTuple):
    kind: str


class Rename(NamedTuple):
    name: str


class WantAgain(NamedTuple):
    """They would like another game."""


class TakeOver(NamedTuple):
    """They play for themselves again."""


Wish = React | Rename | WantAgain | TakeOver


class Interrupted(Exception):
    """A link stops before the end of its game, and `next_game` brings the one to follow instead."""

    def __init__(self, why: Literal["seated", "rewound", "missed"]) -> None:
        super().__init__(why)
        self.why = why


class Reason(StrEnum):
    NO_LINK = "no-link"
    UNREACHABLE = "unreachable"
    NOT_A_TABLE = "not-a-table"
    """Something answers there, but not in the protocol."""
    PROXY = "proxy"
    """The table answers, but something on the way does not pass WebSockets on."""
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


NO_ROOM = "no-room"
"""The detail of `Reason.FULL` when there is no room even to watch."""


class TableError(Exception):
    """There is no table to be at, or no longer."""

    def __init__(self, why: Reason, detail: object = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, str(detail)
