"""Describes a hosted table as one person is told it, and reads the link that leads to it.

These travel as they are, so docs/protocol.md describes their fields.
"""

import re
import unicodedata
from contextlib import suppress
from enum import StrEnum
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from ono99_tui.characters.portraits import FACES
from ono99_tui.engine import Card, Rules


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
    out: bool = False
    """Whether they are out of the game that is being played."""


class Doubt(StrEnum):
    """Why the host is asked before a guest comes in."""

    REMOVAL = "removal"
    """Someone has been removed from this table, and this may be them."""
    NAME = "name"
    """They have the name of someone who has a seat."""
    ADDRESS = "address"
    """They have a seat's secret, which anyone could have read, but not its address."""


class JoinRequest(NamedTuple):
    id: int
    """No attendee has the same id."""
    name: str
    doubt: Doubt
    owner: int | None
    """The id of the one attendee whose secret or whole name they have, if there is one."""


class ForHost(NamedTuple):
    """The part of the lobby that only the host gets. It is never sent."""

    requests: tuple[JoinRequest, ...] = ()
    seats: tuple[Attendee, ...] = ()
    """The guests whose seat can be given to someone else, with those who were removed from this game."""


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
    clock: int = 0
    """Seconds for each turn of a person, or 0 for no limit."""
    countdown: Countdown | None = None
    played_for_you: PlayedFor | None = None
    paused: bool = False
    """Whether the host has left during a game, which is saved."""
    for_host: ForHost = ForHost()

    @property
    def me(self) -> Attendee:
        return next(each for each in self.attendees if each.id == self.you)

    @property
    def may_sit(self) -> bool:
        """Whether this person came only to watch, and the next game has a seat that no person has."""
        only_watches = self.me.watches and not self.me.waits_for_seat and self.me != self.attendees[0]
        return only_watches and len(self.players) < self.rules.max_players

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
    face: str = ""
    """If this or the name is empty, it stays as it is."""


class Sit(NamedTuple):
    """An onlooker would like a seat from the next game on."""


class WantAgain(NamedTuple):
    """They would like another game."""


class TakeOver(NamedTuple):
    """They play for themselves again."""


GuestAction = React | Rename | Sit | WantAgain | TakeOver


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
PAUSED = "paused"
"""This detail of `Reason.CLOSED` tells a waiting guest that the game is saved, and will continue."""
REFUSED = "refused"
"""The detail of `Reason.REMOVED` when the host has said no to a request."""


class TableError(Exception):
    """There is no table to be at, or no longer."""

    def __init__(self, why: Reason, detail: object = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, str(detail)


_LINK = (
    r"(?P<place>(?:[a-z0-9.-]+|\[[0-9a-f:.]+\])(?::\d+)?)(?P<folder>(?:/[\w.~%-]+)*)/#?(?P<code>[a-z0-9]+)"
)
_IN_A_MESSAGE = re.compile(rf"(?P<scheme>https?)://{_LINK}", re.IGNORECASE | re.ASCII)
_ALONE = re.compile(rf"[\W_]*?(?P<scheme>){_LINK}(?:%20)?[\W_]*?(?:\?\S*)?", re.IGNORECASE | re.ASCII)
"""Without its `http://` it must be all that was typed, or any words with a slash would pass."""


class TableLink(NamedTuple):
    base: str
    """As in `http://192.168.1.20:9999`, with any folder of a proxy."""
    code: str

    def __str__(self) -> str:
        return f"{self.base}/{self.code}"

    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}/socket"

    @property
    def place(self) -> str:
        """The host and port, for error messages."""
        return urlsplit(self.base).netloc


def read_link(typed: str) -> TableLink:
    text = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", " ".join(typed.split()))))[:1000]
    if found := _IN_A_MESSAGE.search(text) or _ALONE.fullmatch(text):
        link = TableLink(
            f"{found['scheme'].lower() or 'http'}://{found['place']}{found['folder']}", found["code"].lower()
        )
        with suppress(ValueError):  # a port or an address that cannot be
            if urlsplit(link.base).port != 0:
                return link
    raise TableError(Reason.NO_LINK, typed)
