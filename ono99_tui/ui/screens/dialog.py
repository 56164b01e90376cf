"""A panel over the current screen."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from ono99_tui.text import N_
from ono99_tui.ui import requests
from ono99_tui.ui.keys import QUIT, bind
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.words import Words


class Dialog(Page[str], ModalScreen[str]):
    """A body that scrolls if it must, above a row of buttons. It answers with the name of a button."""

    CSS_PATH = "dialogs.tcss"
    BINDINGS = [
        bind("back", "escape", N_("close")),
        QUIT,
        bind("up", "scroll(-1)"),
        bind("down", "scroll(1)"),
        bind("page_up", "scroll(-10)"),
        bind("page_down", "scroll(10)"),
    ]
    escape: str | None = None
    """The answer that Escape gives. By default it is the last button's."""

    def __init__(self, heading: str, buttons: Mapping[str, str]) -> None:
        super().__init__()
        self.heading, self.buttons = heading, buttons

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title = Content(self.heading)  # as text: a name must never be read as markup
            yield from self.body()
            yield Buttons(self.buttons)

    def key_words(self, binding: Binding) -> str:
        return N_("menu") if binding.id == "back" and self.escape == "menu" else binding.description

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.answer(message.name)

    def action_scroll(self, rows: int) -> None:
        self.query_one(".panel").scroll_relative(y=rows, animate=False)

    def action_escape(self) -> None:
        self.answer(self.escape or list(self.buttons)[-1])

    def answer(self, name: str) -> None:
        if self.is_active:  # a second quick press must not act on a dialog that has gone
            self.act_on(name)

    def act_on(self, name: str) -> None:
        """Close with that answer. A dialog whose buttons do other things overrides this."""
        if name == "menu":
            self.post_message(requests.Open("menu"))
        else:
            self.dismiss(name)


class Question(Dialog):
    """A few sentences above the buttons."""

    def __init__(
        self, heading: str, words: str, buttons: Mapping[str, str], escape: str | None = None
    ) -> None:
        super().__init__(heading, buttons)
        self._words, self.escape = words, escape

    def body(self) -> ComposeResult:
        yield Words(self._words, classes="centred gap")
