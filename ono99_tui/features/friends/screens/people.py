"""Who is at a hosted table. Here the host lets a bot play for someone, or removes them."""

from rich.text import Text
from textual.app import App, ComposeResult

from ono99_tui.features.friends.lobby import Attendee, Presence
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import attendee_name, role
from ono99_tui.text import N_, _
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog, Question
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Words, ink


class FriendsDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("move")), bind("down", "scroll(1)", N_("move"))]
    escape = "close"

    def __init__(self, state: LobbyState, seat: int | None = None) -> None:
        """It opens on whoever is away, and of several, on the one in this seat."""
        self._state, self._listed = state, state.lobby.attendees
        self._chosen = min(
            state.guests or self._listed,
            key=lambda each: (each.presence is not Presence.AWAY, each.seat != seat),
        )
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
        self._listed, ids = lobby.attendees, [each.id for each in lobby.attendees]
        self._list.clear(columns=True).add_columns("", "")
        self._list.add_rows(
            (Text(attendee_name(each, lobby)), Text(role(each, lobby))) for each in self._listed
        )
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
        """Remove is never the first, which Enter presses."""
        state, chosen = self._state, self._chosen
        is_own_guest = state.own and chosen in state.guests
        holds_up = state.lobby.playing and chosen.presence is Presence.AWAY and chosen.seat is not None
        cover = {"cover": _("Let a bot play")} if is_own_guest and holds_up else {}
        remove = {"remove": _("Remove")} if is_own_guest else {}
        return cover | {"copy": _("Copy link")} | remove | {"close": _("Close")}

    def act_on(self, name: str) -> None:
        own = self._state.own
        if name == "copy":
            copy_link(self.app, self._state)
        elif name == "close":
            self.dismiss(name)
        elif own and name == "cover":
            own.cover(self._chosen.id)
            self.dismiss(name)
        elif own and name in self.buttons:
            self._ask_to_remove(self._chosen)

    def _ask_to_remove(self, guest: Attendee) -> None:
        own, lobby = self._state.own, self._state.lobby
        assert own
        heading = _("Remove {name}?").format(name=attendee_name(guest, lobby))
        seated = lobby.playing and guest.seat is not None
        words = _("A bot finishes their game.") if seated else _("They will have to leave the table.")
        question = Question(heading, words, {"keep": _("Cancel"), "remove": _("Remove")}, escape="keep")
        self.app.push_screen(question, lambda answer: own.remove(guest.id) if answer == "remove" else None)


def copy_link(app: App[object], state: LobbyState) -> None:
    app.copy_to_clipboard(state.link)
    app.notify(_("Copied! If it does not paste, select it with Shift held down."), markup=False)
