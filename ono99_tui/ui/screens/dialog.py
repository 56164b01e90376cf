"""A panel over the current screen."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from ono99_tui.text import _
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.captions import KeyBar, KeyHint
from ono99_tui.ui.widgets.drawn import Picture


class Dialog(Page[str], ModalScreen[str]):
    """A drawing above a row of buttons. It answers with the name of the button that was pressed."""

    BINDINGS = [Binding("escape", "escape")]
    panel_width = 60
    escape: str | None = None
    """The answer that Escape gives. By default it is the last button's."""

    def __init__(self, heading: str, buttons: Mapping[str, str]) -> None:
        super().__init__()
        self.heading, self.buttons = heading, buttons

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def rows(self, width: int) -> int:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Picture(self.draw, self.rows)

    def content(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title = Content(self.heading)  # as text: a name must never be read as markup
            panel.styles.width = self.panel_width
            yield from self.body()
            yield Buttons(self.buttons).add_class("gap")
        # It covers the key bar of the screen below, whose keys do nothing now.
        leave = _("menu") if self.escape == "menu" else _("close")
        yield KeyBar(
            [
                KeyHint("Enter", _("choose"), "enter"),
                KeyHint("Esc", leave, "escape"),
                KeyHint("q", _("quit"), "q"),
            ]
        )

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.answer(message.name)

    def action_escape(self) -> None:
        self.answer(self.escape or list(self.buttons)[-1])

    def answer(self, name: str) -> None:
        if self.app.screen is self:  # a second quick press must not act on a dialog that has gone
            self.act_on(name)

    def act_on(self, name: str) -> None:
        """Close with that answer. A dialog whose buttons do other things overrides this."""
        self.dismiss(name)


class Question(Dialog):
    """A few sentences above the buttons."""

    def __init__(
        self, heading: str, words: str, buttons: Mapping[str, str], escape: str | None = None
    ) -> None:
        super().__init__(heading, buttons)
        self._words, self.escape = words, escape

    def rows(self, width: int) -> int:
        return len(wrap(self._words, width - 2)) + 1

    def draw(self, canvas: Canvas) -> None:
        for y, line in enumerate(wrap(self._words, canvas.width - 2), 1):
            canvas.centre(y, line)
