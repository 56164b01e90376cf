"""Defines a front end's connection to a host: the updates that come in, and the commands that go out."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import ORDINARY, ModeData, Record, Seat
from ono99_tui.storage.problems import CannotSave
from ono99_tui.storage.summary import HOSTED


class Welcome(NamedTuple):
    """Holds the facts about a game that a link knows from the start."""

    rules: Rules
    seats: tuple[Seat, ...]
    own_seats: tuple[int, ...]
    """The link plays these seats. An onlooker has none, and a shared keyboard has several."""
    deal: int | None
    """This is the deal number. It is `None` in a hosted game, because it would give away every hand."""
    kind: str = ORDINARY
    hints: bool = True
    new: bool = False
    """This says whether the cards were only just shuffled: the game is not continued, scripted or retried."""
    mode_data: ModeData = {}

    @property
    def face_up(self) -> Sequence[int]:
        """Return the seats whose cards the link gets: its own, or all if it watches bots on this device."""
        only_bots = not self.hosted and all(seat.bot for seat in self.seats)
        return range(len(self.seats)) if only_bots else self.own_seats

    @property
    def hosted(self) -> bool:
        """Return whether people on other devices follow this game. If so, a dialog does not pause it."""
        return self.kind == HOSTED


class Happened(NamedTuple):
    """Carries the events of one play, without other seats' cards. A link's first one has the game so far."""

    move: int
    """This is how many plays have now been made in the game."""
    events: tuple[Event, ...]


class StoodIn(NamedTuple):
    """Reports that the `normal` bot has taken over a seat whose bot failed or is missing."""

    seat: int
    bot: str
    reason: str | None
    """This says what the bot did wrong. It is `None` if the bot is not installed."""


class Introduced(NamedTuple):
    """Gives the face of an outside bot. The same update may come more than once."""

    seat: int
    face: str


class Refused(Enum):
    """Says why a command changed nothing. It names no card, because that could give a hand away."""

    NOT_YOUR_SEAT = auto()
    NOT_YOUR_TURN = auto()
    NOT_THAT_CARD = auto()


class Finished(NamedTuple):
    """Gives the record, as the game's last update. It comes only then because it holds every card."""

    record: Record


class PlayCard(NamedTuple):
    """Asks the host to play the card in one slot of a seat's hand."""

    seat: int
    move: int
    """This is the move that the play answers, so that a late play can be refused."""
    slot: int


class Shown(NamedTuple):
    """Says that the player has seen this move, so that a bot may play or the player's clock may start."""

    move: int


class UsedHelp(NamedTuple):
    """Tells the host to note in the record that this seat had a hint or the tutor."""

    seat: int


Update = Happened | StoodIn | Introduced | CannotSave | Refused | Finished
Command = PlayCard | Shown | UsedHelp


class Link(Protocol):
    """A `Link` is a front end's connection to a host, on this computer or another."""

    welcome: Welcome

    @property
    def latest_move(self) -> int:
        """Return how many plays the game has really had, which may be more than have been received."""

    async def receive(self) -> Update: ...

    def send(self, command: Command) -> None: ...

    def save(self) -> bool:
        """Make sure that the game is stored, and return whether it is, so that leaving loses nothing."""

    def close(self) -> None: ...
