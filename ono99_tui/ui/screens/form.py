"""A dialog of settings: rows to move through, and a line that explains each."""

from typing import Any

from textual.app import ComposeResult

from ono99_tui.text import N_, _
from ono99_tui.ui.keys import bind
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, NameInput, OptionRow
from ono99_tui.ui.widgets.words import Words


class Form(Dialog):
    """Each change takes effect at once, so Enter and Escape both just close it."""

    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("done"))]

    def __init__(self, heading: str, preferences: Preferences) -> None:
        super().__init__(heading, {"done": _("Done")})
        self.preferences = preferences

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def fill_in(self) -> None:
        """Give each row its options and its value, from the settings."""
        raise NotImplementedError

    def explain(self, name: str) -> str:
        raise NotImplementedError

    def apply(self, name: str, value: Any) -> None:
        self.preferences.change(**{name: value})

    def row(self, name: str) -> OptionRow:
        return self.query_one(f"#{name}", OptionRow)

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield Words(id="explanation", classes="centred gap muted")

    def picked(self, name: str, value: Any) -> None:
        self.apply(name, value)
        self.fill_in()
        self._explain_focused()

    def on_mount(self) -> None:
        self.fill_in()

    def on_descendant_focus(self) -> None:
        self._explain_focused()

    def action_confirm(self) -> None:
        if isinstance(self.focused, NameInput):
            self.focus_next()
        else:
            self.answer("done")

    def _explain_focused(self) -> None:
        name = self.focused and self.focused.id
        for words in self.query("#explanation").results(Words):
            words.update(self.explain(name) if name else "")


def off_and_on() -> dict[bool, str]:
    return {False: _("off"), True: _("on")}
