"""Who sits where: a person or a bot in each seat."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.engine.seats import LEVELS, PERSON
from ono99_tui.table.bots import plug_ins
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.form import Form
from ono99_tui.ui.widgets.rows import NameInput, OptionRow

_LABEL_WIDTH = 12


class SeatRow(Horizontal):
    """A seat's choice, and beside it a name if a person sits there."""

    def __init__(self, choice: OptionRow, field: NameInput) -> None:
        super().__init__(choice, field)
        self.field = field


class SeatsForm(Form):
    def __init__(self, preferences: Preferences) -> None:
        seats = range(MAX_PLAYERS)
        labels = {f"seat-{seat}": _("Seat {number}").format(number=seat + 1) for seat in seats}
        super().__init__(_("Seat by seat"), preferences, {"players": _("Players")} | labels, _LABEL_WIDTH)
        self._seats = [
            SeatRow(self.row(f"seat-{seat}"), NameInput(f"name-{seat}", _("name"), self._named))
            for seat in seats
        ]

    def fields(self) -> ComposeResult:
        yield self.row("players").add_class("gap")
        self._seats[0].add_class("gap")
        yield from self._seats

    def fill_in(self) -> None:
        settings = self.preferences.settings
        self.row("players").offer_numbers(settings.player_counts, len(settings.seats))
        offered = {PERSON: _("person")} | {bot: bot_name(bot) for bot in (*LEVELS, *plug_ins())}
        names = iter(settings.names)
        for seat, row in enumerate(self._seats):
            row.display = seat < len(settings.seats)
            if row.display:
                who = settings.seats[seat]
                self.row(f"seat-{seat}").offer(offered | {who: offered.get(who, bot_name(who))}, who)
                row.set_class(who != PERSON, "-bot")
                row.field.visible = who == PERSON
                row.field.fill_in(next(names, "") if who == PERSON else "")
            else:
                self.row(f"seat-{seat}").offer({}, None)

    def explain(self, name: str) -> str:
        seats = self.preferences.settings.seats
        if name == "players":
            return _("Play goes round the table in the order of the seats.")
        if name.startswith("name"):
            return _("Type this player's name, or leave it empty.")
        if _seat_of(name) < len(seats) and (who := seats[_seat_of(name)]) != PERSON:
            return bot_description(who)
        return _("People share the keyboard. A hand is hidden until its owner is ready.")

    def apply(self, name: str, value: object) -> None:
        seats = list(self.preferences.settings.seats)
        if isinstance(value, int):
            seats = list(self.preferences.settings.seats_for(value))
        else:
            seats[_seat_of(name)] = str(value)
        self.preferences.change(seats=tuple(seats))

    def _named(self, id: str, name: str) -> None:
        settings = self.preferences.settings
        person = settings.seats[: _seat_of(id)].count(PERSON)
        self.preferences.change(names=settings.names_with(person, name))


def _seat_of(widget_id: str) -> int:
    return int(widget_id.partition("-")[2])
