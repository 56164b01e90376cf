"""What the menu leaves out, so as to stay calm."""

from typing import cast

from textual.app import ComposeResult

from ono99_tui.storage.settings import Settings
from ono99_tui.text import _
from ono99_tui.text.tables import describe_line_up, describe_rules
from ono99_tui.ui import requests
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow


class MoreDialog(Dialog):
    BINDINGS = [*UP_AND_DOWN]

    def __init__(self, settings: Settings) -> None:
        super().__init__(_("More"), {"close": _("Close")})
        self._settings, self.id = settings, "more"

    def body(self) -> ComposeResult:
        yield ActionRow("seats", _("Seat by seat…"), describe_line_up(self._settings.seats)).add_class("gap")
        yield ActionRow("rules", _("Rules…"), describe_rules(self._settings.table_rules))
        yield ActionRow("games", _("Games"), _("Continue, replay or review one.")).add_class("gap")
        if self._settings.first_name.strip():
            yield ActionRow("claim", _("Claim games…"), _("Played before you had a name?"))
        yield ActionRow("join", _("Join a table…"), _("With a friend's link."))
        yield ActionRow("learn", _("Learn to play"), _("One guided round."))
        yield ActionRow("lessons", _("Lessons"), _("The coach's tricks, to practise."))

    def on_action_row_pressed(self, message: ActionRow.Pressed) -> None:
        self.post_message(requests.Open(cast(requests.Place, message.name)))
