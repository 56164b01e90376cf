"""Shows a page that asks for a line of text."""

from collections.abc import Sequence

from textual.app import ComposeResult

from ono99_tui.app.features import Page
from ono99_tui.i18n import N_
from ono99_tui.tui.context import FollowAnswer
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.base import PageDialog
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.rows import UP_AND_DOWN, MessageInput, NameRow


class TextPageDialog(PageDialog):
    """Shows a `Page` that asks for a line of text. Text that it cannot use stays, to be corrected."""

    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("choose"))]

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        assert page.text_box
        self._box = page.text_box
        self._field = MessageInput("text", self._box.example)
        self._advice = Words(" ".join([*page.text, page.question]), classes="centred gap")

    def help_text(self) -> Sequence[str]:
        return self.page.text

    def body(self) -> ComposeResult:
        yield self._advice
        yield NameRow(self._box.label, self._field).add_class("gap")

    def action_confirm(self) -> None:
        self.answer("use")

    def act_on(self, name: str) -> None:
        if name != "use":
            super().act_on(name)
        elif route := self._box.read(self._field.value):
            self.post_message(FollowAnswer(self.page.answers[name]._replace(then=route)))
        else:
            self._advice.update(self._box.complaint)
