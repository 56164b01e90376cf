"""Defines the base classes of all screens and dialogs, and the dialogs for a question and a page."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Spacing, clamp
from textual.layout import WidgetPlacement
from textual.messages import Prune
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.worker import Worker

from ono99_tui.app.features import Page
from ono99_tui.i18n import N_, _, translate
from ono99_tui.text.fitting import wrap
from ono99_tui.tui.compat.rendering import ThriftyScreen
from ono99_tui.tui.context import (
    MIN_SIZE,
    AppRequest,
    Explain,
    FollowAnswer,
    Open,
    app_context,
    copy,
    too_small,
)
from ono99_tui.tui.keys import QUIT, bind, key_name
from ono99_tui.tui.widgets.base import Buttons, KeyBar, Words, ink

Result = TypeVar("Result")
_SECONDS_BETWEEN_DATE_CHECKS = 2


class TooSmall(Widget):
    """Shows a request for a larger window, which covers the screen while the window is too small."""

    def render(self) -> Content:
        sizes = {"needed": "{}×{}".format(*MIN_SIZE), "has": "{}×{}".format(*self.app.size)}
        message = _("Please make the window larger: {needed}, not {has}. Or start the game with --plain.")
        if len(wrap(message.format(**sizes), self.size.width)) > self.size.height:
            message = _("Needs {needed} or --plain")
        return ink(message.format(**sizes), "accent", "bold")


class BaseScreen(ThriftyScreen[Result]):
    """A `BaseScreen` is a screen with a key bar. It is covered while the window is too small."""

    DEFAULT_CLASSES = "-page"
    BINDINGS = [bind("help", "help", N_("help"))]
    about: Sequence[str] = ()
    """The help shows these sentences, which say what the screen is for. Mark them with `N_`.

    `{confirm}` stands for the name of that key.
    """

    def content(self) -> ComposeResult:
        """Yield the screen's own widgets. A subclass implements this in place of `compose`."""
        raise NotImplementedError

    def key_words(self, binding: Binding) -> str:
        """Return what the key bar says of a key. A screen overrides this for words that change."""
        return binding.description

    def help_text(self) -> Sequence[str]:
        """Return the sentences of `about` as the player reads them."""
        confirm = key_name("confirm", app_context(self).keymap)
        return [translate(sentence).format(confirm=confirm) for sentence in self.about]

    def explanation(self) -> Explain:
        """Return the request for this screen's help, which lists the keys that work now."""
        bindings = [each.binding for each in self.active_bindings.values()]
        return Explain(self.help_text(), [replace(each, tooltip=self.key_words(each)) for each in bindings])

    def action_help(self) -> None:
        self.post_message(self.explanation())

    def call_on_a_new_day(self, callback: Callable[[], object]) -> None:
        """Call this whenever the date changes while the screen is open."""
        shown = date.today()

        def look() -> None:
            nonlocal shown
            if shown != (shown := date.today()):
                callback()

        # One timer for midnight would be late after the computer has slept.
        self.set_interval(_SECONDS_BETWEEN_DATE_CHECKS, look)

    @property
    def tall(self) -> bool:
        return self.app.size.height >= 32

    @property
    def narrow(self) -> bool:
        return self.app.size.width < 76

    @property
    def log_width(self) -> int:
        """Return how many columns a side log takes at the right.

        The key bar and dialogs centre on the rest.
        """
        return 0

    def shapes(self) -> dict[str, bool]:
        """Return the CSS classes that describe the window's size, and whether each applies."""
        return {
            "-too-small": too_small(self.app.size),
            "-tall": self.tall,
            "-short": self.app.size.height < 20,
            "-narrow": self.narrow,
            "-wide": self.app.size.width >= 96,
        }

    def compose(self) -> ComposeResult:
        self._note_size()  # Setting the classes now is cheap, as there is nothing to restyle yet.
        yield from self.content()
        yield KeyBar(self.key_words, lambda: self.log_width)
        yield TooSmall()

    @on(AppRequest)
    def _sign(self, request: AppRequest) -> None:
        """Mark a request as coming from this screen, on its way to the app."""
        request.origin = self

    def work_on(self, job: Callable[[], Coroutine[None, None, None]]) -> Worker[None]:
        """Run a job until the screen is removed. It takes a function, since the job may never start."""
        return self.run_worker(job)

    @on(Prune)
    def _stop_working(self) -> None:
        self.workers.cancel_node(self)  # Textual would cancel them only after removing their widgets.

    def on_resize(self) -> None:
        self._note_size()

    def _note_size(self) -> None:
        self.update_classes(self.shapes())


DIALOG_STYLES = Path(__file__).with_name("dialogs.tcss")
"""A dialog with a style sheet of its own lists this one before it."""


class Dialog(BaseScreen[str], ModalScreen[str]):
    """A `Dialog` shows a body, which scrolls if it must, above a row of buttons.

    Its result is the name of the button that was pressed.
    """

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
    """This is the answer that Escape gives. By default it is the last button's."""

    def __init__(self, heading: str, buttons: Mapping[str, str]) -> None:
        super().__init__()
        self.heading, self.buttons = heading, buttons
        # These are kept, not queried, since a screen that is removed while it mounts has no children.
        self.panel, self.button_row = Vertical(classes="panel"), Buttons(buttons)

    @property
    def log_width(self) -> int:
        stack = self.app.screen_stack
        below = stack[stack.index(self) - 1] if self in stack else None
        return below.log_width if isinstance(below, BaseScreen) else 0

    def process_layout(self, placements: list[WidgetPlacement]) -> list[WidgetPlacement]:
        """Centre the panel beside the side log, but overlap the log if the panel needs the width."""
        return [
            each._replace(margin=Spacing(right=min(self.log_width, self.app.size.width - each.region.width)))
            for each in placements
        ]

    def body(self) -> ComposeResult:
        """Yield the widgets above the buttons. A subclass implements this."""
        raise NotImplementedError

    def content(self) -> ComposeResult:
        self.panel.border_title = Content(self.heading)  # A name in it must never be read as markup.
        with self.panel:
            yield from self.body()
            yield self.button_row

    def on_mount(self) -> None:
        self.watch(self.panel, "show_vertical_scrollbar", self.refresh_bindings, init=False)

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("up", "down") and self.panel.show_vertical_scrollbar:
            return binding.description or N_("scroll")
        return binding.description

    def set_buttons(self, buttons: Mapping[str, str]) -> None:
        self.buttons = buttons
        self.button_row.relabel(buttons)

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.answer(message.name)

    def action_scroll(self, rows: int) -> None:
        page = max(1, self.panel.scrollable_content_region.height - self.button_row.outer_size.height)
        self.panel.scroll_relative(y=clamp(rows, -page, page), animate=False)

    def action_escape(self) -> None:
        self.answer(self.escape or list(self.buttons)[-1])

    def answer(self, name: str) -> None:
        """Act on the button with this name, unless the dialog is no longer the active screen."""
        if self.is_active:  # A second quick press must not act on a dialog that has gone.
            self.act_on(name)

    def act_on(self, name: str) -> None:
        """Close with this answer, or open the menu for `menu`. Override this for buttons that do more."""
        if name == "menu":
            self.post_message(Open("menu"))
        else:
            self.dismiss(name)


_HOW_TO_ANSWER: Sequence[str] = (
    N_("Answer with the arrows and {confirm}, with a button's number, or with a click."),
)


class Question(Dialog):
    """A `Question` is a dialog with a few sentences above the buttons."""

    about = _HOW_TO_ANSWER

    def __init__(
        self, heading: str, words: str, buttons: Mapping[str, str], escape: str | None = None
    ) -> None:
        super().__init__(heading, buttons)
        self.words, self.escape = Words(words, classes="centred gap"), escape

    def body(self) -> ComposeResult:
        yield self.words


class PageDialog(Dialog):
    """Shows a `Page`, with a button for each answer. A subclass may draw pictures in place of the text."""

    about = _HOW_TO_ANSWER

    def __init__(self, page: Page) -> None:
        buttons = {name: answer.label for name, answer in page.answers.items() if answer.label}
        super().__init__(page.heading, buttons)
        self.page, self.escape = page, "menu" if "menu" in buttons else "cancel"
        self.note = Words("", classes="centred calm")
        """This line says whether copying worked."""
        self._answered = False

    def body(self) -> ComposeResult:
        yield Words(" ".join([*self.page.text, self.page.question]), classes="centred gap")

    def act_on(self, name: str) -> None:
        answer = self.page.answers[name]
        if self._answered:  # A second quick press must not act while the next page opens.
            return
        if name == "copy":
            copy(self.app, self.page.to_copy, self.note.update)
        elif answer.then:
            self._answered = not answer.returns
            self.post_message(FollowAnswer(answer))
        else:
            super().act_on(name)
