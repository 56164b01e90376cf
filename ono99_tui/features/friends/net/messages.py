"""What a terminal and a host say to each other. docs/protocol.md describes it."""

from typing import NamedTuple

from ono99_tui.engine import Rules, events
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends import lobby
from ono99_tui.features.friends.lobby import Reason
from ono99_tui.table import link

VERSION = 1


class Hello(NamedTuple):
    version: int
    code: str
    name: str
    watch: bool
    secret: str | None
    insist: bool
    """Whether this guest has been admitted with that secret before, and is only connecting again."""
    page: str | None
    """A browser's languages, with commas between them. A terminal has none."""
    face: str = ""


class Leave(NamedTuple):
    """Sent on purpose, unlike a dropped connection."""


class Waiting(NamedTuple):
    """The host has been asked. It comes again every few seconds, until `Admitted` or `Farewell`."""


class Admitted(NamedTuple):
    secret: str


class Farewell(NamedTuple):
    why: Reason
    detail: str = ""


class Player(NamedTuple):
    """Who has a seat. Unlike a `Seat`, it has no id from anyone's database."""

    name: str
    bot: str | None = None


class Start(NamedTuple):
    """All of the game so far follows it, also after a rejoin."""

    game: str
    rules: Rules
    seats: tuple[Player, ...]
    own_seats: tuple[int, ...]
    hints: bool


class End(NamedTuple):
    """The latest also comes after each `Admitted`, for a guest who missed it."""

    game: str
    record: str
    """As it is stored."""
    series: tuple[int, ...] = ()
    """Each seat's wins in the series, this game included. After a first game they are all 0."""


class Command(NamedTuple):
    game: str
    """So that a late command cannot land in the rematch."""
    command: link.Command


class AskHint(NamedTuple):
    """From the page, which has no coach of its own."""

    game: str
    move: int


FromGuest = Hello | Command | Leave | lobby.Wish
FromPage = Command | AskHint | Leave | lobby.Wish
FromHost = (
    Waiting | Admitted | Farewell | lobby.Lobby | Start | link.Happened | link.StoodIn | link.Introduced | End
)

TAGS: dict[type, str] = {
    Hello: "hello",
    Command: "command",
    Leave: "leave",
    AskHint: "hint",
    lobby.React: "react",
    lobby.Rename: "rename",
    lobby.Sit: "sit",
    lobby.WantAgain: "want-again",
    lobby.TakeOver: "take-over",
    link.PlayCard: "play",
    link.Shown: "shown",
    link.UsedHelp: "used-help",
    Waiting: "waiting",
    Admitted: "admitted",
    Farewell: "farewell",
    lobby.Lobby: "lobby",
    Start: "start",
    link.Happened: "happened",
    link.StoodIn: "stood-in",
    link.Introduced: "introduced",
    End: "end",
    events.RoundStarted: "round-started",
    events.Dealt: "dealt",
    Turn: "turn",
    events.Played: "played",
    events.Swapped: "swapped",
    events.Reshuffled: "reshuffled",
    events.Drew: "drew",
    events.Busted: "busted",
    events.Stuck: "stuck",
    events.TokenLost: "token-lost",
    events.WentOut: "went-out",
    events.RoundEnded: "round-ended",
    events.Won: "won",
}
"""Messages are bare tuples, and `Won(1) == WentOut(1)`, so each travels with its tag."""
