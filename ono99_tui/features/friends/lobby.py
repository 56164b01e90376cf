"""Defines the lobby, a guest's actions and the errors of a room.

The lobby and the actions are sent over the network as they are, so docs/protocol.md describes their fields.
"""

from enum import StrEnum
from typing import Literal, NamedTuple

from ono99_tui.characters.portraits import FACES
from ono99_tui.engine import Card, Rules


class Presence(StrEnum):
    """Says whether a person is connected, is away, or has a bot playing for them."""

    HERE = "here"
    AWAY = "away"
    COVERED = "covered"
    """A bot plays for them, whether they are connected or not."""


class Reacted(NamedTuple):
    """Holds the reaction that a person is showing."""

    kind: str
    """This is a key of `words.REACTIONS`. Any other is from a later release, and is not shown."""
    number: int
    """This counts the person's reactions, so that the same one twice is seen twice."""


class Attendee(NamedTuple):
    """Describes one person in the room, as everyone there sees them."""

    id: int
    name: str
    presence: Presence
    watches: bool
    """This is true if they will have no seat in the next game."""
    seat: int | None
    """This is their seat in the latest game, or `None` if they had none."""
    waits_for_seat: bool = False
    """This is true if they watch only because the table is full."""
    wants_again: bool = False
    reaction: Reacted | None = None
    face: str = ""
    """This is a key of `FACES`, or empty for the usual face."""
    out: bool = False
    """This is true if they are out of the game that is being played."""


class Doubt(StrEnum):
    """Says why the host is asked before a guest comes in."""

    REMOVAL = "removal"
    """Someone has been removed from this room, and this may be them."""
    NAME = "name"
    """The guest has the name of someone who has a seat."""
    ADDRESS = "address"
    """The guest has a seat's secret, which anyone could have read, but comes from another address."""


class JoinRequest(NamedTuple):
    """Describes, for the host, a guest who waits to be let in."""

    id: int
    """This identifies the request. No attendee has the same id."""
    name: str
    doubt: Doubt
    owner: int | None
    """This is the id of the one attendee whose secret or whole name they have, if there is one."""


class ForHost(NamedTuple):
    """Holds the part of the lobby that only the host gets. It is never sent over the network."""

    requests: tuple[JoinRequest, ...] = ()
    seats: tuple[Attendee, ...] = ()
    """These guests' seats can be given to someone else. They include those removed from this game."""
    last_removed: int | None = None
    """This is the id of the guest whom the host removed last. The others hear only that they have left."""

    def owner_of(self, request: JoinRequest) -> Attendee | None:
        """Return the guest whose seat this request may be for."""
        return next((each for each in self.seats if each.id == request.owner), None)

    def requests_since(self, before: "ForHost") -> list[JoinRequest]:
        asked = {each.id for each in before.requests}
        return [each for each in self.requests if each.id not in asked]


class Countdown(NamedTuple):
    """Says how many seconds a seat has left on the turn clock."""

    seat: int
    seconds: int


class PlayedFor(NamedTuple):
    """Sums up what a bot has done in a person's seat since they last played a card themselves."""

    cards: int
    last: Card
    rounds_lost: int


class Lobby(NamedTuple):
    """A `Lobby` describes the room to one person: who is there, the rules, and whether a game is on."""

    attendees: tuple[Attendee, ...]
    """These are all the people in the room. The host comes first."""
    you: int
    """This is the id of the attendee who gets this lobby."""
    rules: Rules
    bots: tuple[str, ...]
    """These bots would fill the empty seats of the next game."""
    hints: bool
    playing: bool
    connected: bool = True
    """This is false while a guest is trying to reach the host again."""
    clock: int = 0
    """A person has this many seconds for each turn. With 0 there is no limit."""
    countdown: Countdown | None = None
    played_for_you: PlayedFor | None = None
    paused: bool = False
    """This is true if the host has left during a game, which is then saved."""
    for_host: ForHost = ForHost()

    @property
    def me(self) -> Attendee:
        return next(each for each in self.attendees if each.id == self.you)

    @property
    def host(self) -> Attendee:
        return self.attendees[0]

    @property
    def you_are_host(self) -> bool:
        return self.you == self.host.id

    def is_in_the_game(self, attendee: Attendee) -> bool:
        """Return whether a game is being played and this attendee has a seat in it, even if they are out."""
        return self.playing and attendee.seat is not None

    def is_still_in(self, attendee: Attendee) -> bool:
        return self.is_in_the_game(attendee) and not attendee.out

    @property
    def may_sit(self) -> bool:
        """Return whether this guest came only to watch, and the next game has space for another person."""
        only_watches = self.me.watches and not self.me.waits_for_seat and not self.you_are_host
        return only_watches and len(self.players) < self.rules.max_players

    @property
    def bot_plays_for_you(self) -> bool:
        return self.playing and self.connected and self.me.presence is Presence.COVERED

    def presence_at(self, seat: int) -> Presence:
        """Return the presence of the person in a seat, or `HERE` if no game is running.

        A seat whose owner has been removed is `COVERED` for the rest of the game.
        """
        if not self.playing or self.paused:
            return Presence.HERE
        return next((each.presence for each in self.attendees if each.seat == seat), Presence.COVERED)

    @property
    def faces(self) -> dict[int, str]:
        """Return the people's faces by their seat in the latest game, leaving out any unknown face.

        An unknown face may come from a later release.
        """
        return {
            each.seat: each.face for each in self.attendees if each.seat is not None and each.face in FACES
        }

    @property
    def players(self) -> list[Attendee]:
        """Return the attendees who will have a seat in the next game."""
        return [each for each in self.attendees if not each.watches]

    @property
    def table_size(self) -> int:
        """Return the number of seats in the next game."""
        return len(self.players) + len(self.bots)

    def seat_of(self, attendee: Attendee) -> int | None:
        """Return an attendee's seat in the current game, or else in the next, or `None` if they watch."""
        if self.playing:
            return attendee.seat
        return None if attendee.watches else self.players.index(attendee)


class React(NamedTuple):
    """Shows a reaction to everyone in the room."""

    kind: str


class Rename(NamedTuple):
    """Changes the sender's name, face or both."""

    name: str
    face: str = ""
    """If this or the name is empty, it stays as it is."""


class Sit(NamedTuple):
    """Asks for a seat for an onlooker, from the next game on."""


class WantAgain(NamedTuple):
    """Says that the sender would like another game."""


class TakeOver(NamedTuple):
    """Stops the bot that plays for the sender, so that they play for themselves again."""


GuestAction = React | Rename | Sit | WantAgain | TakeOver


class Interrupted(Exception):
    """A link raises this if it stops before its game ends. `next_game` returns the link to follow next."""

    def __init__(self, why: Literal["seated", "rewound", "missed"]) -> None:
        super().__init__(why)
        self.why = why


class Reason(StrEnum):
    """Says why a room could not be opened or joined, or why the connection to it has ended."""

    NO_LINK = "no-link"
    UNREACHABLE = "unreachable"
    NOT_A_ROOM = "not-a-table"
    """Something answers there, but not in the protocol."""
    PROXY = "proxy"
    """The room answers, but something on the way does not pass WebSockets on."""
    VERSION = "version"
    WRONG_CODE = "wrong-code"
    FULL = "full"
    LIMIT = "limit"
    REMOVED = "removed"
    REPLACED = "replaced"
    """The seat is now used by another window or device, or the host has given it to someone else."""
    CLOSED = "closed"
    PORT_IN_USE = "port-in-use"
    CANNOT_LISTEN = "cannot-listen"


NO_SPACE = "no-room"
"""This is the detail of `Reason.FULL` when there is no space even to watch."""
PAUSED = "paused"
"""This detail of `Reason.CLOSED` tells a waiting guest that the game is saved, and will continue."""
REFUSED = "refused"
"""This is the detail of `Reason.REMOVED` when the host has refused a request."""


class RoomError(Exception):
    """A room cannot be opened or joined, or the connection to it has ended for good."""

    def __init__(self, why: Reason, detail: object = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, str(detail)
