"""What a screen can ask of the app. Screens post these, and so need not know the app or each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from textual.binding import Binding
from textual.message import Message

from ono99_tui.engine import Rules
from ono99_tui.engine.record import Record
from ono99_tui.storage.summary import Summary

if TYPE_CHECKING:
    from ono99_tui.front.lessons import Chapter, Run
    from ono99_tui.front.outlook import Suggestion
    from ono99_tui.front.review import Mistake
    from ono99_tui.ui.feed import Feed

Place = Literal[
    "menu",
    "play",
    "host",
    "join",
    "lobby",
    "ladder",
    "daily",
    "lessons",
    "more",
    "learn",
    "seats",
    "rules",
    "settings",
    "games",
    "claim",
    "statistics",
    "help",
]


class Request(Message):
    origin: object = None
    """The screen that it came from. Once that has gone, the request is a late one."""


@dataclass(eq=False, repr=False)
class Open(Request):
    place: Place


@dataclass(eq=False, repr=False)
class Resume(Request):
    game: Summary


@dataclass(eq=False, repr=False)
class Join(Request):
    link: str
    watch: bool


@dataclass(eq=False, repr=False)
class Rematch(Request):
    last: Record


@dataclass(eq=False, repr=False)
class Climb(Request):
    name: str
    opponent: str


@dataclass(eq=False, repr=False)
class Study(Request):
    name: str
    chapter: "Chapter | None"
    """With none, the list."""


@dataclass(eq=False, repr=False)
class Practise(Request):
    """The run's next position."""

    run: "Run"


@dataclass(eq=False, repr=False)
class GameOver(Request):
    feed: "Feed"
    record: Record


@dataclass(eq=False, repr=False)
class Follow(Request):
    suggestion: "Suggestion"
    last: Record


@dataclass(eq=False, repr=False)
class PlayDeal(Request):
    record: Record


@dataclass(eq=False, repr=False)
class Replay(Request):
    record: Record


@dataclass(eq=False, repr=False)
class Review(Request):
    record: Record


@dataclass(eq=False, repr=False)
class Retry(Request):
    record: Record
    mistake: "Mistake"


@dataclass(eq=False, repr=False)
class Explain(Request):
    """The rules, and these keys."""

    rules: Rules
    bindings: Sequence[Binding]
