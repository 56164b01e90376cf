"""What all screens share."""

from collections.abc import Callable, Coroutine
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.messages import Prune
from textual.widget import Widget
from textual.worker import Worker

from ono99_tui.text import _
from ono99_tui.ui.art.canvas import wrap
from ono99_tui.ui.compat.unseen_frames import ThriftyScreen
from ono99_tui.ui.look import MIN_SIZE, too_small
from ono99_tui.ui.requests import Request
from ono99_tui.ui.widgets.key_bar import KeyBar
from ono99_tui.ui.widgets.words import ink

Answer = TypeVar("Answer")


class TooSmall(Widget):
    def render(self) -> Content:
        sizes = {"needed": "{}×{}".format(*MIN_SIZE), "has": "{}×{}".format(*self.app.size)}
        message = _("Please make the window larger: {needed}, not {has}. Or start the game with --plain.")
        if len(wrap(message.format(**sizes), self.size.width)) > self.size.height:
            message = _("Needs {needed} or --plain")
        return ink(message.format(**sizes), "accent", "bold")


class Page(ThriftyScreen[Answer]):
    """A screen with a key bar, which covers itself while the window is too small."""

    DEFAULT_CLASSES = "-page"

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def key_words(self, binding: Binding) -> str:
        """What the key bar says of a key. A screen overrides this for words that change."""
        return binding.description

    @property
    def tall(self) -> bool:
        return self.app.size.height >= 32

    @property
    def narrow(self) -> bool:
        return self.app.size.width < 76

    @property
    def aside(self) -> int:
        """The columns at the right that a side log takes. The key bar and dialogs centre on the rest."""
        return 0

    def shapes(self) -> dict[str, bool]:
        """The CSS classes that describe the window's size, and whether each applies."""
        return {
            "-too-small": too_small(self.app.size),
            "-tall": self.tall,
            "-short": self.app.size.height < 20,
            "-narrow": self.narrow,
            "-wide": self.app.size.width >= 96,
        }

    def compose(self) -> ComposeResult:
        self._note_size()  # before there is anything to restyle
        yield from self.content()
        yield KeyBar(self.key_words, lambda: self.aside)
        yield TooSmall()

    @on(Request)
    def _sign(self, request: Request) -> None:
        request.origin = self

    def work_on(self, job: Callable[[], Coroutine[None, None, None]]) -> Worker[None]:
        """Run a job until the screen is removed. It takes a function, since the job may never start."""
        return self.run_worker(job)

    @on(Prune)
    def _stop_working(self) -> None:
        self.workers.cancel_node(self)  # Textual would cancel them only after removing their widgets

    def on_resize(self) -> None:
        self._note_size()

    def _note_size(self) -> None:
        self.update_classes(self.shapes())
