"""What a person can change at a table with friends, also during a game."""

from typing import Any

from textual.app import ComposeResult

from ono99_tui.features.friends.connection import CLOCKS
from ono99_tui.features.friends.lobby import Rename
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import bad_name_words
from ono99_tui.settings.declarations import DECLARED
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.names import name_key
from ono99_tui.table.faces import USUAL_FACE
from ono99_tui.text import _, translate
from ono99_tui.text.names import face_names
from ono99_tui.ui.screens.form import Form, off_and_on
from ono99_tui.ui.widgets.rows import NameInput, NameRow

_SETTINGS = ("reactions", "sound")


class OptionsForm(Form):
    def __init__(self, state: LobbyState, preferences: Preferences) -> None:
        labels = {name: translate(DECLARED[name].label) for name in _SETTINGS}
        super().__init__(
            _("Options"),
            preferences,
            {"face": _("Face")} | labels | ({"clock": _("Turn clock")} if state.own else {}),
        )
        self._state, self._clock, self._face = state, state.lobby.clock, state.lobby.me.face or USUAL_FACE
        self._own_name = NameInput("name", _("name"), lambda _id, _name: None)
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
        for name in _SETTINGS:
            self.row(name).offer(off_and_on(), getattr(self.preferences.settings, name))
        if self._state.own:
            self.row("clock").offer(clock_options(self._clock), str(self._clock))

    def explain(self, name: str) -> str:
        if name in _SETTINGS:
            return translate(DECLARED[name].help)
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
            state.connection.wish(Rename("" if typed == me.name else typed, self._face))
        if state.own:
            state.own.set_clock(self._clock)
        super().act_on(name)


def clock_options(clock: int) -> dict[str, str]:
    """By their seconds, as text, so that a digit picks the nth option."""
    return {
        str(each): _("{count} s").format(count=each) if each else _("off")
        for each in sorted({*CLOCKS, clock})
    }
