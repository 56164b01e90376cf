"""A dialog of settings: rows to move through, and a line that explains each."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from ono99_tui.settings.declarations import DECLARED
from ono99_tui.settings.preferences import Preferences
from ono99_tui.settings.setting import SWITCH
from ono99_tui.text import N_, _, translate
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.rows import LABEL_WIDTH, UP_AND_DOWN, NameInput, NameRow, OptionRow
from ono99_tui.ui.widgets.words import Words


class Form(Dialog):
    """Each change takes effect at once, so Enter and Escape both just close it."""

    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("done"))]

    def __init__(
        self,
        heading: str,
        preferences: Preferences,
        labels: Mapping[str, str],
        label_width: int = LABEL_WIDTH,
    ) -> None:
        super().__init__(heading, {"done": _("Done")})
        self.preferences = preferences
        self._rows = {
            name: OptionRow(name, label, self.picked, label_width) for name, label in labels.items()
        }
        self._explanation = Words(id="explanation", classes="centred muted")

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
        return self._rows[name]

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield self._explanation

    def picked(self, name: str, value: Any) -> None:
        self.apply(name, value)
        self.fill_in()
        self._explain_focused()

    def on_mount(self) -> None:
        self.watch(self._explanation, "virtual_size", self.on_resize, init=False)
        self.fill_in()

    def on_descendant_focus(self) -> None:
        self._explain_focused()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_focused)

    def key_words(self, binding: Binding) -> str:
        moves_on = binding.id == "confirm" and isinstance(self.focused, NameInput)
        return N_("go on") if moves_on else super().key_words(binding)

    def action_confirm(self) -> None:
        if isinstance(self.focused, NameInput):
            self.focus_next()
        else:
            self.answer("done")

    def _explain_focused(self) -> None:
        name = self.focused and self.focused.id
        self._explanation.update(self.explain(name) if name else "")
        self.call_after_refresh(self._show_focused)  # a longer explanation may cover the row

    def _show_focused(self) -> None:
        if self.focused and self.focused is not self.button_row:
            self.focused.scroll_visible(animate=False, immediate=True)


class DeclaredForm(Form):
    """A row for each setting that is declared to be in this form."""

    def __init__(self, heading: str, preferences: Preferences, form: str, label_width: int) -> None:
        self.declared = {name: setting for name, setting in DECLARED.items() if setting.form == form}
        labels = {name: translate(each.label) for name, each in self.declared.items() if each.options}
        super().__init__(heading, preferences, labels, label_width)

    def fields(self) -> ComposeResult:
        for name, setting in self.declared.items():
            if setting.options:
                yield self.row(name).set_class(setting.starts_group, "gap")
            else:
                text = NameInput(name, "", self.apply)
                text.fill_in(getattr(self.preferences.settings, name))
                yield NameRow(translate(setting.label), text).set_class(setting.starts_group, "gap")

    def fill_in(self) -> None:
        for name in self._rows:
            self.row(name).offer(self.declared[name].offered(), getattr(self.preferences.settings, name))

    def explain(self, name: str) -> str:
        return translate(self.declared[name].help)


def off_and_on() -> dict[bool, str]:
    return {value: translate(label) for value, label in SWITCH.items()}
