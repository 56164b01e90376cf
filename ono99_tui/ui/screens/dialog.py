"""A panel over the current screen."""

from collections.abc import Mapping
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Spacing, clamp
from textual.layout import WidgetPlacement
from textual.screen import ModalScreen

from ono99_tui.text import N_
from ono99_tui.ui import requests
from ono99_tui.ui.keys import QUIT, bind
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.words import Words

DIALOG_STYLES = Path(__file__).with_name("dialogs.tcss")
"""A dialog with a style sheet of its own lists this one before it."""


class Dialog(Page[str], ModalScreen[str]):
    """A body that scrolls if it must, above a row of buttons. It answers with the name of a button."""

    CSS_PATH = [DIALOG_STYLES]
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
        # Kept rather than queried: a screen that is removed while it mounts has no children to find.
        self.panel, self.button_row = Vertical(classes="panel"), Buttons(buttons)

    @property
    def aside(self) -> int:
        stack = self.app.screen_stack
        below = stack[stack.index(self) - 1] if self in stack else None
        return below.aside if isinstance(below, Page) else 0

    def process_layout(self, placements: list[WidgetPlacement]) -> list[WidgetPlacement]:
        """Centre the panel beside the side log, but overlap the log if the panel needs the width."""
        return [
            each._replace(margin=Spacing(right=min(self.aside, self.app.size.width - each.region.width)))
            for each in placements
        ]

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        self.panel.border_title = Content(self.heading)  # as text: a name must never be read as markup
        with self.panel:
            yield from self.body()
            yield self.button_row

    def on_mount(self) -> None:
        self.watch(self.panel, "show_vertical_scrollbar", self.refresh_bindings, init=False)

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("up", "down") and self.panel.show_vertical_scrollbar:
            return binding.description or N_("scroll")
        return N_("menu") if binding.id == "back" and self.escape == "menu" else binding.description

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.answer(message.name)

    def action_scroll(self, rows: int) -> None:
        page = max(1, self.panel.scrollable_content_region.height - self.button_row.outer_size.height)
        self.panel.scroll_relative(y=clamp(rows, -page, page), animate=False)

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
        self.words, self.escape = Words(words, classes="centred gap"), escape

    def body(self) -> ComposeResult:
        yield self.words
