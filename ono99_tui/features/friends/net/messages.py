"""What a terminal and a host say to each other. docs/protocol.md describes it."""

from typing import NamedTuple, get_args

from ono99_tui.engine import Rules, events
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends import lobby
from ono99_tui.features.friends.lobby import Reason
from ono99_tui.table import link

VERSION = 1
RESTART = "restart"
"""In `Hello.understands`: a second `Start` of the same game, with another seat."""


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
    understands: tuple[str, ...] = ()
    """What this guest can take, beyond the first release of the protocol."""
    face: str = ""


class Leave(NamedTuple):
    """Sent on purpose, unlike a dropped connection."""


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
    series: tuple[int, ...] | None = None
    """Each seat's wins in the series, this game included."""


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
FromHost = Admitted | Farewell | lobby.Lobby | Start | link.Happened | link.StoodIn | link.Introduced | End

TAGS: dict[type, str] = {
    Hello: "hello",
    Command: "command",
    Leave: "leave",
    AskHint: "hint",
    lobby.React: "react",
    lobby.Rename: "rename",
    lobby.WantAgain: "want-again",
    lobby.TakeOver: "take-over",
    link.PlayCard: "play",
    link.Shown: "shown",
    link.UsedHelp: "used-help",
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


WISHES = tuple(TAGS[wish] for wish in get_args(lobby.Wish))
