"""The way to a friend's table, by its link."""

from textual.app import ComposeResult

from ono99_tui.frontend.places import Route
from ono99_tui.frontend.session import Session
from ono99_tui.storage.names import name_key
from ono99_tui.text import N_, _
from ono99_tui.text.names import name_problem
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, NameInput, NameRow
from ono99_tui.ui.widgets.words import Words


class JoinDialog(Dialog):
    """It stays below any refusal, so that a slip in the link can be mended."""

    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("join"))]

    def __init__(self, session: Session, join: Route, link: str) -> None:
        super().__init__(_("Join a table"), {"join": _("Join"), "watch": _("Watch"), "close": _("Close")})
        self._session, self._join = session, join
        self._link = NameInput("link", "192.168.1.20:9999/…", lambda _id, _link: None)
        self._link.fill_in(link)
        self._advice = Words(
            _("Type or paste the link on your friend's screen."), classes="centred muted gap"
        )
        self._own_name = NameInput("name", _("name"), lambda _id, _name: None)

    def body(self) -> ComposeResult:
        yield self._advice
        yield NameRow(_("Link"), self._link).add_class("gap")
        yield NameRow(_("Your name"), self._own_name)

    def on_mount(self) -> None:
        self._own_name.fill_in(self._session.player().name)
        if self._link.value:
            self.call_after_refresh(self._ask_for_a_name)

    def _ask_for_a_name(self) -> None:
        self._advice.update(_("What is your name?"))
        self.set_focus(self._own_name)

    def action_confirm(self) -> None:
        self.answer("join")

    def act_on(self, name: str) -> None:
        if name == "close":
            self.dismiss(name)
        elif self._link.value.strip() and name == "join" and not name_key(self._own_name.value):
            self._ask_for_a_name()
        elif problem := name_problem(self._own_name.value):
            self._advice.update(problem)
        elif self._link.value.strip():
            session, player = self._session, self._session.people.named(self._own_name.value)
            if player != session.player():
                session.preferences.change(people=session.settings.people_with_first(player.id))
            self.post_message(requests.Run(self._join, player, self._link.value, name == "watch"))
        else:
            self.set_focus(self._link)
