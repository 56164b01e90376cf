"""Who is at a hosted table. The host can answer a request, give a seat, cover for someone or remove them."""

from functools import partial

from rich.text import Text
from textual.app import App, ComposeResult

from ono99_tui.features.friends.lobby import Attendee, JoinRequest, Presence, Sit
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.screens.options import OptionsForm
from ono99_tui.features.friends.screens.request_bar import choose_seat
from ono99_tui.features.friends.screens.standings import LastResult
from ono99_tui.features.friends.words import attendee_name, role
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text import N_, _
from ono99_tui.ui import clipboard
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog, Question
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Words, ink


class FriendsDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("move")), bind("down", "scroll(1)", N_("move"))]
    escape = "close"

    def __init__(self, state: LobbyState, preferences: Preferences, seat: int | None = None) -> None:
        """Open with the cursor on the oldest request, or else on whoever is away, or else on this seat."""
        self._state, self._preferences = state, preferences
        self._listed: list[Attendee | JoinRequest] = [*state.lobby.attendees, *state.lobby.for_host.requests]
        guest = min(
            state.guests or state.lobby.attendees,
            key=lambda each: (each.presence is not Presence.AWAY, each.seat != seat),
        )
        self._chosen: Attendee | JoinRequest = next(iter(state.lobby.for_host.requests), guest)
        super().__init__(_("Friends"), self._buttons())
        self._list = Listing(cursor_type="row", show_header=False)

    def body(self) -> ComposeResult:
        yield Words(ink(self._state.link, "accent", "bold"), classes="centred", id="link")
        yield self._list

    def on_mount(self) -> None:
        self._state.listen(self, self._fill_in)

    def _fill_in(self) -> None:
        """The cursor stays with the same person as others come and go."""
        lobby = self._state.lobby
        self._listed = [*lobby.attendees, *lobby.for_host.requests]
        ids, rows = (
            [each.id for each in self._listed],
            [(attendee_name(each, lobby), role(each, lobby)) for each in lobby.attendees],
        )
        rows += [(each.name or _("Someone"), _("asks to join")) for each in lobby.for_host.requests]
        self._list.show([(Text(name), Text(note)) for name, note in rows])
        self._list.move_cursor(row=ids.index(self._chosen.id) if self._chosen.id in ids else 0)
        self._follow_cursor()

    def on_data_table_row_highlighted(self) -> None:
        self._follow_cursor()

    def action_scroll(self, rows: int) -> None:
        self._list.move_cursor(row=max(0, self._list.cursor_row + rows))
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self._chosen = self._listed[self._list.cursor_row]
        self.buttons = self._buttons()
        self.button_row.relabel(self.buttons)

    def _buttons(self) -> dict[str, str]:
        """Return the buttons for the chosen row. Enter presses the first, so that one is always harmless."""
        state, chosen = self._state, self._chosen
        lobby, buttons = state.lobby, {}
        give = (
            {"give": _("Give a seat…")} if any(each.id != chosen.id for each in lobby.for_host.seats) else {}
        )
        if isinstance(chosen, JoinRequest):
            return {"close": _("Close"), "let in": _("Let in as new"), **give, "refuse": _("Refuse")}
        in_the_game = lobby.playing and chosen.seat is not None
        if state.own and in_the_game and chosen.presence is not Presence.COVERED and not chosen.out:
            buttons["cover"] = _("Let a bot play")
        elif chosen in state.guests and not in_the_game:
            buttons |= give
        if lobby.may_sit:
            buttons["sit"] = _("Take a seat")
        buttons |= {"copy": _("Copy link"), "options": _("Options…")}
        if state.last_result:
            buttons["result"] = _("Last result")
        if state.own and chosen in state.guests:
            buttons["remove"] = _("Remove")
        return buttons | {"close": _("Close")}

    def act_on(self, name: str) -> None:
        state, chosen = self._state, self._chosen
        if name not in self.buttons:
            pass  # pressed for another row
        elif name == "copy":
            copy_link(self.app, state)
        elif name == "options":
            self.app.push_screen(OptionsForm(state, self._preferences))
        elif name == "result" and state.last_result:
            self.app.push_screen(LastResult(state.last_result))
        elif name == "remove" and isinstance(chosen, Attendee):
            self._ask_to_remove(chosen)
        elif name == "give":
            choose_seat(self.app, state, chosen.id, chosen.name)
        else:
            if name == "sit":
                state.connection.wish(Sit())
            elif state.own and name != "close":
                {"cover": state.own.cover, "let in": state.own.let_in, "refuse": state.own.refuse}[name](
                    chosen.id
                )
            self.dismiss(name)

    def _ask_to_remove(self, guest: Attendee) -> None:
        own, lobby = self._state.own, self._state.lobby
        assert own
        heading = _("Remove {name}?").format(name=attendee_name(guest, lobby))
        seated = lobby.playing and guest.seat is not None
        words = _("A bot finishes their game.") if seated else _("They will have to leave the table.")
        question = Question(heading, words, {"keep": _("Cancel"), "remove": _("Remove")}, escape="keep")
        self.app.push_screen(question, lambda answer: own.remove(guest.id) if answer == "remove" else None)


def copy_link(app: App[object], state: LobbyState) -> None:
    clipboard.copy(app, state.link, partial(app.notify, markup=False))
