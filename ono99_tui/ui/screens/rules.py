"""The edition, and a twist and house rules on top of it."""

from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.engine.twists import TWISTS
from ono99_tui.settings.declarations import NO_TWIST
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text import _
from ono99_tui.text.guide import edition_summary
from ono99_tui.text.names import rules_name
from ono99_tui.text.twists import twist_line
from ono99_tui.ui.screens.form import DeclaredForm


class RulesForm(DeclaredForm):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Rules"), preferences, "rules", label_width=30)

    def fill_in(self) -> None:
        super().fill_in()
        settings = self.preferences.settings
        edition, standard = EDITIONS[settings.rules], settings.rules == STANDARD.name
        twists = {
            name: label
            for name, label in self.declared["twist"].offered().items()
            if len(settings.seats) <= TWISTS.get(name, STANDARD).max_players
        }
        self.row("twist").offer(twists if standard else {settings.twist: twists[NO_TWIST]}, settings.twist)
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
        settings = self.preferences.settings
        if name == "twist" and (twist := settings.table_rules.twist):
            return twist_line(twist)
        if name != "rules":
            return super().explain(name)
        too_small = [
            _("{edition} needs {most} players or fewer.").format(edition=rules.name, most=rules.max_players)
            for rules in EDITIONS.values()
            if len(settings.seats) > rules.max_players
        ]
        return " ".join([edition_summary(EDITIONS[settings.rules]), *too_small])
