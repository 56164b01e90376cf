"""Speed, colours, language, and help while playing."""

from typing import Any

from textual.app import ComposeResult

from ono99_tui.settings.declarations import PERSONAL, Settings
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.people import identity
from ono99_tui.text import _, translate
from ono99_tui.text.names import name_or_you
from ono99_tui.ui.screens.form import DeclaredForm, off_and_on
from ono99_tui.ui.widgets.rows import OptionRow

_LABEL_WIDTH = 20


class SettingsForm(DeclaredForm):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Settings"), preferences, "settings", _LABEL_WIDTH)
        self._people = _people(preferences.settings)
        self._who = OptionRow("who", _("Help for"), self.picked, _LABEL_WIDTH)
        """Whom the personal settings are shown for. Its value `None` is everyone."""

    def fields(self) -> ComposeResult:
        for row in super().fields():
            if self._people and row.id == next(iter(PERSONAL)):
                yield self._who.add_class("gap")
                row.remove_class("gap")
            yield row

    def fill_in(self) -> None:
        super().fill_in()
        settings, who = self.preferences.settings, self._who.value
        self._who.offer({None: _("everyone"), **{name: name_or_you(name) for name in self._people}}, who)
        for name in PERSONAL if who is not None else ():
            same = _("like everyone ({choice})").format(choice=off_and_on()[getattr(settings, name)])
            self.row(name).offer({None: same, **off_and_on()}, settings.own_choice(name, who))

    def apply(self, name: str, value: Any) -> None:
        if name == "who":
            self._who.value = value
        elif name in PERSONAL and self._who.value is not None:
            self.preferences.change(**self.preferences.settings.lists_with(name, self._who.value, value))
        else:
            super().apply(name, value)
        if name == "language":
            self._reword()

    def _reword(self) -> None:
        self.panel.border_title = _("Settings")
        self.button_row.relabel({"done": _("Done")})
        self._who.relabel(_("Help for"))
        for name, row in self._rows.items():
            row.relabel(translate(self.declared[name].label))
        self.refresh_bindings()

    def explain(self, name: str) -> str:
        if name == "who":
            return _("Choose a name, and the two rows below are for that person alone.")
        return super().explain(name)


def _people(settings: Settings) -> list[str]:
    """The named people at the table, and anyone else who has a personal setting."""
    listed = [name for keys in PERSONAL.values() for key in keys for name in getattr(settings, key)]
    people: dict[str, str] = {}
    for name in (*filter(identity, settings.names), *listed):
        people.setdefault(identity(name), name)
    return list(people.values())
