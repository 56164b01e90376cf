"""The More dialog: the less common choices, which would crowd the menu."""

from textual.app import ComposeResult

from ono99_tui.frontend.session import Session
from ono99_tui.text import _, translate
from ono99_tui.text.tables import describe_line_up, describe_rules
from ono99_tui.ui import requests
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow


class MoreDialog(Dialog):
    BINDINGS = [*UP_AND_DOWN]

    def __init__(self, session: Session) -> None:
        super().__init__(_("More"), {"close": _("Close")})
        self._settings, self._places, self.id = session.settings, session.features.menu_rows("more"), "more"

    def body(self) -> ComposeResult:
        yield ActionRow("seats", _("Seat by seat…"), describe_line_up(self._settings.seats)).add_class("gap")
        yield ActionRow("rules", _("Rules…"), describe_rules(self._settings.table_rules))
        named = bool(self._settings.first_name.strip())
        for number, (name, row) in enumerate(self._places.items()):
            if named or not row.needs_name:
                yield ActionRow(name, translate(row.label), translate(row.detail)).set_class(
                    number == 0, "gap"
                )

    def on_action_row_pressed(self, message: ActionRow.Pressed) -> None:
        self.post_message(requests.Open(message.name))
