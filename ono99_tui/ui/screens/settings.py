"""Speed, colours, language, and the other settings that are the same for everyone."""

from typing import Any

from ono99_tui.settings.preferences import Preferences
from ono99_tui.text import _, translate
from ono99_tui.ui.screens.form import DeclaredForm


class SettingsForm(DeclaredForm):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Settings"), preferences, "settings", label_width=20)

    def apply(self, name: str, value: Any) -> None:
        super().apply(name, value)
        if name == "language":
            self._reword()

    def _reword(self) -> None:
        self.panel.border_title = _("Settings")
        self.button_row.relabel({"done": _("Done")})
        for name, row in self._rows.items():
            row.relabel(translate(self.declared[name].label))
        self.refresh_bindings()
