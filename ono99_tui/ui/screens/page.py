"""What all screens share."""

import contextlib
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.terminal import MIN_SIZE
from ono99_tui.ui.widgets.drawn import Drawn

if TYPE_CHECKING:
    from ono99_tui.ui.app import Ono99App

Answer = TypeVar("Answer")


class TooSmall(Drawn):
    def draw(self, canvas: Canvas) -> None:
        message = _("Please make the window larger: the game needs {needed} and has {has}. Play waits.")
        sizes = {"needed": "{}×{}".format(*MIN_SIZE), "has": "{}×{}".format(*self.app.size)}
        lines = wrap(message.format(**sizes), min(canvas.width, 40))
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(y, line, "accent", "bold")


class Page(Screen[Answer]):
    """A screen that covers itself while the window is too small."""

    app: "Ono99App"
    BINDINGS = [Binding("q", "app.quit")]

    def content(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def tall(self) -> bool:
        return self.app.size.height >= 32

    def compose(self) -> ComposeResult:
        self._note_size()  # before there is anything to restyle
        yield from self.content()
        yield TooSmall()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key can arrive before the screen has been built."""
        return self.is_mounted

    def on_unmount(self) -> None:
        # Textual memoises this method, which keeps the painted lines of a thousand dead widgets alive.
        with contextlib.suppress(AttributeError):
            self._styles_cache.get_inner_outer.cache_clear()

    def on_resize(self) -> None:
        self._note_size()

    def _note_size(self) -> None:
        self.set_class(self.app.too_small, "-too-small")
        self.set_class(self.tall, "-tall")
