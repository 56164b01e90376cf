"""All that a front end has of a game in progress: updates come in, and commands go out."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import ORDINARY, ModeData, Record, Seat
from ono99_tui.storage.problems import CannotSave
from ono99_tui.storage.summary import HOSTED


class Welcome(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    own_seats: tuple[int, ...]
    """Empty for an onlooker, and more than one at a shared keyboard."""
    deal: int | None
    """The deal number. `None` in a hosted game, because it would give away every hand."""
    kind: str = ORDINARY
    hints: bool = True
    new: bool = False
    """Whether its cards have only now been shuffled: it is not continued, scripted or retried."""
    mode_data: ModeData = {}

    @property
    def shared(self) -> bool:
        """Whether people on other devices follow this game. If so, a dialog does not pause it."""
        return self.kind == HOSTED


class Happened(NamedTuple):
    """The events of one play, without other seats' cards. A link's first update has the game so far."""

    move: int
    """How many plays the game has now seen."""
    events: tuple[Event, ...]


class StoodIn(NamedTuple):
    """`normal` has taken a seat from a bot."""

    seat: int
    bot: str
    reason: str | None
    """What the bot did wrong, or `None` if it is not installed."""


class Introduced(NamedTuple):
    """The face of an outside bot. The same update may come more than once."""

    seat: int
    face: str


class Refused(Enum):
    """A command changed nothing. The reason names no card, which could give a hand away."""

    NOT_YOUR_SEAT = auto()
    NOT_YOUR_TURN = auto()
    NOT_THAT_CARD = auto()


class Finished(NamedTuple):
    """The last update. The record holds every card, so it comes only now."""

    record: Record


class PlayCard(NamedTuple):
    seat: int
    move: int
    """The move that it answers, so that a late play can be refused."""
    slot: int


class Shown(NamedTuple):
    """The player has seen this move. So a bot may make the next, or the clock may start on their turn."""

    move: int


class UsedHelp(NamedTuple):
    seat: int


Update = Happened | StoodIn | Introduced | CannotSave | Refused | Finished
Command = PlayCard | Shown | UsedHelp


class Link(Protocol):
    welcome: Welcome

    @property
    def latest_move(self) -> int:
        """How far the game has really got, which may be past what has been received."""

    async def receive(self) -> Update: ...

    def send(self, command: Command) -> None: ...

    def save(self) -> bool:
        """Whether the game is safely stored, so that leaving loses nothing."""

    def close(self) -> None: ...
