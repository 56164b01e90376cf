"""Defines what a screen or widget may know of the app, and what it can ask of it, such as to copy text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, cast

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Size
from textual.message import Message

from ono99_tui.app import clipboard
from ono99_tui.app.features import Answer, Route
from ono99_tui.app.session import Step
from ono99_tui.engine import Rules
from ono99_tui.engine.record import Record
from ono99_tui.i18n import _
from ono99_tui.tui.keys import Keymap
from ono99_tui.tui.palette import Look

MIN_SIZE = Size(40, 12)


def too_small(window: Size) -> bool:
    return window.width < MIN_SIZE.width or window.height < MIN_SIZE.height


class AppContext(Protocol):
    """An `AppContext` is the part of the app that any screen or widget may read."""

    @property
    def look(self) -> Look: ...

    @property
    def keymap(self) -> Keymap: ...


def app_context(node: DOMNode) -> AppContext:
    return cast(AppContext, node.app)


class AppRequest(Message):
    """An `AppRequest` is a message with which a screen asks the app to go somewhere."""

    origin: object = None
    """This is the screen that posted it. If another is on top by now, the request is dropped."""


@dataclass(eq=False, repr=False)
class Open(AppRequest):
    """Asks the app to open one of the core's screens, such as `menu`, or an entry point."""

    name: str


@dataclass(eq=False, repr=False)
class Go(AppRequest):
    """Asks the app to leave the table, if there is one, for wherever this step leads."""

    step: Step


@dataclass(eq=False, repr=False)
class FollowAnswer(AppRequest):
    """Asks the app to run the route of the answer that was chosen on a page, and to go where it leads."""

    answer: Answer


class RunRoute(AppRequest):
    """Asks the app to run a feature's route. The route gets the app, and then the details."""

    def __init__(self, route: Route, *details: object) -> None:
        super().__init__()
        self.route, self.details = route, details


@dataclass(eq=False, repr=False)
class ShowResult(AppRequest):
    """Asks the app to show what follows a finished game, which is usually the standings."""

    record: Record


@dataclass(eq=False, repr=False)
class OpenReview(AppRequest):
    """Asks the app to open the coach's review of a finished game."""

    record: Record


@dataclass(eq=False, repr=False)
class Explain(AppRequest):
    """Asks the app to explain a screen and its keys. With `rules`, it shows how to play for `players`."""

    about: Sequence[str]
    bindings: Sequence[Binding]
    rules: Rules | None = None
    players: int = 0


def copy(app: App[object], text: str, tell: Callable[[str], object]) -> None:
    """Copy text to the clipboard in the background, or else ask the terminal to.

    `tell` then gets a sentence that tells the player how it went.
    """

    async def work() -> None:
        tell(await _copied(app, text))

    app.run_worker(work())


async def _copied(app: App[object], text: str) -> str:
    if not app.is_web and await clipboard.copy(text):
        return _("Copied!")
    app.copy_to_clipboard(text)
    await app.run_action("redraw")  # A clipboard program that fails may print over the screen.
    return _("If it will not paste, select it holding Shift (Mac: Fn or Option).")
