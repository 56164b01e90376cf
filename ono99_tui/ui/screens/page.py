"""What all screens share."""

import contextlib
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from ono99_tui.text import _
from ono99_tui.ui.look import MIN_SIZE, too_small
from ono99_tui.ui.requests import Request
from ono99_tui.ui.widgets.key_bar import KeyBar
from ono99_tui.ui.widgets.words import ink

Answer = TypeVar("Answer")


class TooSmall(Widget):
    def render(self) -> Content:
        message = _("Please make the window larger: the game needs {needed} and has {has}. Play waits.")
        sizes = {"needed": "{}×{}".format(*MIN_SIZE), "has": "{}×{}".format(*self.app.size)}
        return ink(message.format(**sizes), "accent", "bold")


class Page(Screen[Answer]):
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

    def compose(self) -> ComposeResult:
        self._note_size()  # before there is anything to restyle
        yield from self.content()
        yield KeyBar(self.key_words)
        yield TooSmall()

    @on(Request)
    def _sign(self, request: Request) -> None:
        request.origin = self

    def on_unmount(self) -> None:
        # Textual memoises this method, which keeps the painted lines of a thousand dead widgets alive.
        with contextlib.suppress(AttributeError):
            self._styles_cache.get_inner_outer.cache_clear()

    def on_resize(self) -> None:
        self._note_size()

    def _note_size(self) -> None:
        self.set_class(too_small(self.app.size), "-too-small")
        self.set_class(self.tall, "-tall")
