"""The edition, and house rules on top of it."""

from ono99_tui.engine.rules import EDITIONS
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text import _
from ono99_tui.text.guide import edition_summary
from ono99_tui.text.names import rules_name
from ono99_tui.ui.screens.form import DeclaredForm


class RulesForm(DeclaredForm):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Rules"), preferences, "rules", label_width=30)

    def fill_in(self) -> None:
        super().fill_in()
        settings = self.preferences.settings
        edition = EDITIONS[settings.rules]
        fitting = [rules for rules in EDITIONS.values() if len(settings.seats) <= rules.max_players]
        self.row("rules").offer({rules.name: rules_name(rules) for rules in fitting}, settings.rules)
        # Where the edition fixes a rule, show one option, and keep the saved value for other editions.
        for name, fixed, label in (
            ("stop_at_zero", edition.stops_at_zero, _("always")),
            ("pass_double", edition.has_pass_double, _("always")),
        ):
            if fixed:
                self.row(name).offer({getattr(settings, name): label}, getattr(settings, name))

    def explain(self, name: str) -> str:
        if name != "rules":
            return super().explain(name)
        settings = self.preferences.settings
        too_small = [
            _("{edition} needs {most} players or fewer.").format(edition=rules.name, most=rules.max_players)
            for rules in EDITIONS.values()
            if len(settings.seats) > rules.max_players
        ]
        return " ".join([edition_summary(EDITIONS[settings.rules]), *too_small])
