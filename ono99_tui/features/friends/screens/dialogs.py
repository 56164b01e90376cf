"""Has the dialogs of a room: joining it, who is here, each person's options, and the result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import App, ComposeResult

from ono99_tui.app.features import Route, Suggestion, suggest_rematch
from ono99_tui.app.session import Session
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.engine.record import Record
from ono99_tui.features.friends import SWITCHES
from ono99_tui.features.friends.connection import CLOCKS
from ono99_tui.features.friends.lobby import (
    Attendee,
    JoinRequest,
    Presence,
    Rename,
    Sit,
    WantAgain,
)
from ono99_tui.features.friends.screens.lobby_state import FinishedGame, LobbyState
from ono99_tui.features.friends.screens.requests import REQUEST_KEYS, AnswersRequests, RequestBar, choose_seat
from ono99_tui.features.friends.words import (
    attendee_name,
    requester_name,
    role,
    who_wants_again,
)
from ono99_tui.i18n import N_, _, translate
from ono99_tui.i18n.typed import name_key
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text.names import bad_name_words, face_names, name_problem
from ono99_tui.tui.context import RunRoute, copy
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog, Question
from ono99_tui.tui.screens.forms import Form, off_and_on
from ono99_tui.tui.screens.standings import StandingsDialog, review_button
from ono99_tui.tui.widgets.base import Words, ink
from ono99_tui.tui.widgets.rows import (
    UP_AND_DOWN,
    Listing,
    MessageInput,
    NameInput,
    NameRow,
)


class OptionsForm(Form):
    """Lets a person change their name, face, reactions and sound. The host can also set the turn clock."""

    def __init__(self, state: LobbyState, preferences: Preferences) -> None:
        labels = {name: translate(SWITCHES[name].label) for name in SWITCHES}
        super().__init__(
            _("Options"),
            preferences,
            {"face": _("Face")} | labels | ({"clock": _("Turn clock")} if state.own else {}),
        )
        self._state, self._clock, self._face = state, state.lobby.clock, state.lobby.me.face or USUAL_FACE
        self._own_name = NameInput("name", _("name"))
        self._own_name.fill_in(state.lobby.me.name)

    def fields(self) -> ComposeResult:
        face, first, *others = self._rows.values()
        yield from (
            NameRow(_("Your name"), self._own_name).add_class("gap"),
            face,
            first.add_class("gap"),
            *others,
        )

    def fill_in(self) -> None:
        self.row("face").offer(face_names(), self._face)
        for name in SWITCHES:
            self.row(name).offer(off_and_on(), self.preferences.settings.value_of(name))
        if self._state.own:
            self.row("clock").offer(clock_options(self._clock), str(self._clock))

    def explain(self, name: str) -> str:
        if name in SWITCHES:
            return translate(SWITCHES[name].help)
        return (
            _("When a person's time is up, a safe card is played.")
            if name == "clock"
            else _("What your friends see.")
        )

    def apply(self, name: str, value: Any) -> None:
        if name == "clock":
            self._clock = int(value)
        elif name == "face":
            self._face = value
        else:
            super().apply(name, value)

    def act_on(self, name: str) -> None:
        """Send the name, face and clock once, and not at every key, since everyone is told of them."""
        state, typed = self._state, self._own_name.value
        me = state.lobby.me
        if typed != me.name and not name_key(typed):
            self._explanation.update(bad_name_words())
            self._own_name.fill_in(me.name)
            return
        if (typed, self._face) != (me.name, me.face or USUAL_FACE):
            state.connection.act(Rename("" if typed == me.name else typed, self._face))
        if state.own:
            state.own.set_clock(self._clock)
        super().act_on(name)


def clock_options(clock: int) -> dict[str, str]:
    """Return the labels of the usual turn clocks and the current one, keyed by their seconds.

    The keys are strings, so that a digit picks the nth option and not that many seconds.
    """
    return {
        str(each): _("{count} s").format(count=each) if each else _("off")
        for each in sorted({*CLOCKS, clock})
    }


class FriendsStandings(StandingsDialog, AnswersRequests):
    """Shows the standings after a game with friends.

    The host decides what comes next, and nothing is suggested that would break up the room.
    """

    BINDINGS = [*REQUEST_KEYS]

    def __init__(
        self, result: FinishedGame, state: LobbyState, to_lobby: Callable[[], None], tempo: float
    ) -> None:
        self._state, self._to_lobby, self.request_bar = state, to_lobby, RequestBar(state)
        super().__init__(result.record, suggest_rematch(self._what_next()), *result[1:], tempo=tempo)

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        state, review, menu = self._state, review_button(record), {"menu": _("Leave")}
        if state.own:
            return {"rematch": _("Rematch"), **review, "lobby": _("Set-up"), **menu}
        if state.farewell:
            return review | menu
        if state.go_on:
            return {"go on": _("To the next game")}
        again = {"rematch": _("Again!")} if state.lobby.connected else {}
        return {
            **({"sit": _("Take a seat")} if state.lobby.may_sit else again),
            **review,
            "lobby": _("Who has come"),
            **menu,
        }

    def _what_next(self) -> str:
        """Return the advice under the standings, which says what happens next and who decides."""
        state, keen = self._state, who_wants_again(self._state.lobby)
        if state.own:
            return keen or _("Another game? A rematch keeps everyone seated.")
        if state.farewell or not state.lobby.connected:
            return state.farewell or _("Reconnecting to the host…")
        if state.go_on:
            return _("The next game has begun.")
        return (
            f"{keen} {_('The host decides.')}"
            if keen
            else _("The host decides on a rematch. Stay here to be in it.")
        )

    def on_mount(self) -> None:
        self._state.listen(self, self._follow_lobby)

    def _follow_lobby(self) -> None:
        self._advice.update(self._what_next())
        self.set_buttons(self._buttons(self.record, self._suggestion))

    def act_on(self, name: str) -> None:
        state = self._state
        if name == "rematch" and state.own:
            state.own.start()
        elif name in ("rematch", "go on") and state.go_on:
            state.go_on.set()
        elif name == "rematch":
            state.connection.act(WantAgain())
        elif name == "sit":
            state.connection.act(Sit())
        elif name == "lobby":
            self._to_lobby()
        elif name != "go on":
            super().act_on(name)


class LastResult(StandingsDialog):
    """Shows the last game's standings again, during the next game."""

    escape = "close"

    def __init__(self, result: FinishedGame) -> None:
        super().__init__(result.record, suggest_rematch(""), *result[1:])

    def _buttons(self, record: Record, suggestion: Suggestion) -> dict[str, str]:
        return {"close": _("Close")}

    def act_on(self, name: str) -> None:
        self.dismiss(name)


class FriendsDialog(Dialog, AnswersRequests):
    """Lists the people in the room and the waiting requests, with buttons that act on the chosen one."""

    about = (
        N_(
            "These are the people in the room. The host can let someone in, have a bot play for them, or "
            "remove them."
        ),
    )
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("move")), bind("down", "scroll(1)", N_("move")), *REQUEST_KEYS]
    escape = "close"

    def __init__(self, state: LobbyState, preferences: Preferences, seat: int | None = None) -> None:
        """Open with the cursor on the oldest request, or else on whoever is away, or else on this seat."""
        self._state, self._preferences, self.request_bar = state, preferences, RequestBar(state)
        self._listed: list[Attendee | JoinRequest] = [*state.lobby.attendees, *state.lobby.for_host.requests]
        guest = min(
            state.guests or state.lobby.attendees,
            key=lambda each: (each.presence is not Presence.AWAY, each.seat != seat),
        )
        self._chosen: Attendee | JoinRequest = next(iter(state.lobby.for_host.requests), guest)
        super().__init__(_("Friends"), self._buttons())
        self._list = Listing(self._follow_cursor)

    def body(self) -> ComposeResult:
        yield Words(ink(self._state.link, "accent", "bold"), classes="centred", id="link")
        yield self._list

    def on_mount(self) -> None:
        self._state.listen(self, self._fill_in)

    def _fill_in(self) -> None:
        """Fill the list from the lobby. The cursor stays with the same person as others come and go."""
        lobby = self._state.lobby
        self._listed = [*lobby.attendees, *lobby.for_host.requests]
        ids, rows = (
            [each.id for each in self._listed],
            [(attendee_name(each, lobby), role(each, lobby)) for each in lobby.attendees],
        )
        rows += [(requester_name(each), _("asks to join")) for each in lobby.for_host.requests]
        self._list.show([(Text(name), Text(note)) for name, note in rows])
        self._list.move_cursor(row=ids.index(self._chosen.id) if self._chosen.id in ids else 0)
        self._follow_cursor()

    def action_scroll(self, rows: int) -> None:
        self._list.step(rows)

    def _follow_cursor(self) -> None:
        self._chosen = self._listed[self._list.cursor_row]
        self.set_buttons(self._buttons())

    def _buttons(self) -> dict[str, str]:
        """Return the buttons for the chosen row. Enter presses the first, so that one is always harmless."""
        state, chosen = self._state, self._chosen
        lobby, buttons = state.lobby, {}
        give = (
            {"give": _("Give a seat…")} if any(each.id != chosen.id for each in lobby.for_host.seats) else {}
        )
        if isinstance(chosen, JoinRequest):
            return {"close": _("Close"), "let in": _("Let in as new"), **give, "refuse": _("Refuse")}
        in_the_game = lobby.is_in_the_game(chosen)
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
            pass  # The button was pressed while another row was chosen.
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
                state.connection.act(Sit())
            elif state.own and name != "close":
                {"cover": state.own.cover, "let in": state.own.let_in, "refuse": state.own.refuse}[name](
                    chosen.id
                )
            self.dismiss(name)

    def _ask_to_remove(self, guest: Attendee) -> None:
        own, lobby = self._state.own, self._state.lobby
        assert own
        heading = _("Remove {name}?").format(name=attendee_name(guest, lobby))
        seated = lobby.is_still_in(guest)
        words = _("A bot finishes their game.") if seated else _("They will have to leave the room.")
        question = Question(heading, words, {"keep": _("Cancel"), "remove": _("Remove")}, escape="keep")
        self.app.push_screen(question, lambda answer: own.remove(guest.id) if answer == "remove" else None)


def copy_link(app: App[object], state: LobbyState) -> None:
    copy(app, state.link, partial(app.notify, markup=False))


class JoinDialog(Dialog):
    """Asks for a link and a name. It stays open below any refusal, so that a typo can be corrected."""

    about = (
        N_(
            "Ask the friend who hosts the room for its link, and type or paste it here. You must be on the "
            "same network."
        ),
    )
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("join"))]

    def __init__(self, session: Session, join: Route, link: str) -> None:
        super().__init__(_("Join a room"), {"join": _("Join"), "watch": _("Watch"), "close": _("Close")})
        self._session, self._join = session, join
        self._link = MessageInput("link", "192.168.1.20:9999/…")
        self._link.fill_in(link)
        self._advice = Words(
            _("Type or paste the link on your friend's screen."), classes="centred muted gap"
        )
        self._own_name = NameInput("name", _("name"))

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
            self.post_message(RunRoute(self._join, player, self._link.value, name == "watch"))
        else:
            self.set_focus(self._link)
