"""What a screen can ask of the app. Screens post these, and so need not know the app or each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.binding import Binding
from textual.message import Message

from ono99_tui.engine import Rules
from ono99_tui.engine.record import Record
from ono99_tui.frontend.places import Route
from ono99_tui.frontend.session import Step


class Request(Message):
    origin: object = None
    """The screen that posted it. If another is on top by now, the request is dropped."""


@dataclass(eq=False, repr=False)
class Open(Request):
    """One of the core's screens, such as `menu`, or a place in the list of features."""

    name: str


@dataclass(eq=False, repr=False)
class Go(Request):
    """Leave the table, if there is one, for wherever this step leads."""

    step: Step


class Run(Request):
    """Run a feature's route. The route gets the app, and then the details."""

    def __init__(self, route: Route, *details: object) -> None:
        super().__init__()
        self.route, self.details = route, details


@dataclass(eq=False, repr=False)
class ShowResult(Request):
    record: Record


@dataclass(eq=False, repr=False)
class Review(Request):
    record: Record


@dataclass(eq=False, repr=False)
class Explain(Request):
    """Open the help, with the rules for this many players and these key bindings."""

    rules: Rules
    players_left: int
    bindings: Sequence[Binding]
