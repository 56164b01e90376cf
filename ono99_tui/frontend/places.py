"""A place is somewhere to go: from the menu, by a word in line mode, or by a command."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

from ono99_tui.engine.record import Record
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.table.games import FinishedGames
from ono99_tui.table.link import Link

Destination: TypeAlias = "Link | Record | OpenPlace | None"
"""Where to go next: to a game, to the result of a finished one, to a place, or nowhere."""
Route = Callable[..., Awaitable[Destination]]
"""An async function that gets the front end (`Navigator` or `LineMode`), then `OpenPlace.details`."""
Section = Literal["person", "newcomer", "main", "learn", "games"]
"""The first three are on the menu itself. Learn and Your games, at its foot, each open a list."""


class Lazy:
    """Something in a feature's folder, such as `screens.open_list`. It is imported when it is first used."""

    def __init__(self, package: str, name: str) -> None:
        self.package, self.name = package, name

    def load(self) -> Any:
        module, _dot, name = self.name.rpartition(".")
        return getattr(import_module(f"{self.package}.{module}"), name)

    def __call__(self, *arguments: Any) -> Any:
        return self.load()(*arguments)


class MenuRow(NamedTuple):
    section: Section
    """The `newcomer` rows disappear once the player has started a game."""
    label: str
    """Rows with the same label share a line, where each shows its detail."""
    detail: str = ""
    help: str = ""
    """It shows below the menu while the row has the focus."""
    key: str = ""
    """A letter that opens it."""
    standing: Callable[[Database, FinishedGames, Person], str] | None = None
    """Returns a few words on where a person stands, to replace `detail`. It must be quick in any home."""


class LineCommand(NamedTuple):
    """The word that leads to a place, at any prompt of line mode."""

    word: str
    leaves_game: bool = True
    """If false, the place prints its output and the player stays at the same prompt."""
    help: str = ""
    """A sentence for `commands`."""
    takes_words: bool = False
    """If true, the route also gets the rest of the line. Only for a command that does not leave the game."""
    greeting: str = ""
    """A sentence for a newcomer, at the start."""


class Subcommand(NamedTuple):
    summary: str
    configure: Callable[[Any], None] | None = None
    """Adds the options to the parser and sets `run`. With `None`, the command just opens the place."""


class Place(NamedTuple):
    """Mark its texts with `N_`. When the player chooses the place, its route gets their `Person`."""

    name: str
    screen: Route | None = None
    lines: Route | None = None
    menu: tuple[MenuRow, ...] = ()
    typed: LineCommand | None = None
    command: Subcommand | None = None
    mode: Lazy | None = None
    schema: Lazy | None = None
    """The SQL that creates the feature's own tables in a new database."""


class OpenPlace:
    def __init__(self, place: Place, *details: object) -> None:
        self.place, self.details = place, details


class Failure(Exception):
    """A command cannot go on. The message is one line, and the exit status is 1."""
