"""The edition, and house rules on top of it."""

from textual.app import ComposeResult

from ono99_tui.engine.rules import EDITIONS, MAX_TOKENS
from ono99_tui.text import _
from ono99_tui.text.guide import edition_summary
from ono99_tui.text.names import rules_name
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.form import Form, off_and_on

_LABEL_WIDTH = 30


class RulesForm(Form):
    def __init__(self, preferences: Preferences) -> None:
        labels = {
            "rules": _("Edition"),
            "tokens": _("Tokens"),
            "stop_at_zero": _("The total stops at 0"),
            "pass_double": _("Pass on a Double Play"),
        }
        super().__init__(_("Rules"), preferences, labels, _LABEL_WIDTH)

    def fields(self) -> ComposeResult:
        yield self.row("rules").add_class("gap")
        yield self.row("tokens").add_class("gap")
        yield self.row("stop_at_zero")
        yield self.row("pass_double")

    def fill_in(self) -> None:
        settings = self.preferences.settings
        edition = EDITIONS[settings.rules]
        fitting = [rules for rules in EDITIONS.values() if len(settings.seats) <= rules.max_players]
        self.row("rules").offer({rules.name: rules_name(rules) for rules in fitting}, settings.rules)
        tokens = {count: str(count) for count in range(MAX_TOKENS + 1)}
        self._offer("tokens", tokens, fixed=None if edition.can_bust else _("none"))
        self._offer("stop_at_zero", off_and_on(), fixed=_("always") if edition.stops_at_zero else None)
        self._offer("pass_double", off_and_on(), fixed=_("always") if edition.has_pass_double else None)

    def _offer(self, name: str, options: dict[int, str] | dict[bool, str], fixed: str | None) -> None:
        """Where the edition decides, there is nothing to choose, and the setting is kept for later."""
        value = getattr(self.preferences.settings, name)
        self.row(name).offer({value: fixed} if fixed else options, value)

    def explain(self, name: str) -> str:
        settings = self.preferences.settings
        too_small = [
            _("{edition} needs {most} players or fewer.").format(edition=rules.name, most=rules.max_players)
            for rules in EDITIONS.values()
            if len(settings.seats) > rules.max_players
        ]
        return {
            "rules": " ".join([edition_summary(EDITIONS[settings.rules]), *too_small]),
            "tokens": _("Each token pays for one bust. With none, the game is a quick one."),
            "stop_at_zero": _("A -10 cannot take the total below 0."),
            "pass_double": _("A Hold or Reverse as your first card passes both plays on."),
        }[name]
