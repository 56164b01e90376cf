"""Who sits where: a person or a bot in each seat."""

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.table.bots import LEVELS, plug_ins
from ono99_tui.table.seating import PERSON
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.ui.screens.form import Form, offer_players
from ono99_tui.ui.widgets.rows import Choice, NameInput

_LABEL_WIDTH = 12


class SeatRow(Widget):
    """A seat's choice, and beside it a name if a person sits there."""


class SeatsForm(Form):
    panel_width = 78

    def __init__(self) -> None:
        super().__init__(_("Seat by seat"))

    def fields(self) -> ComposeResult:
        yield Choice("players", _("Players"), _LABEL_WIDTH).add_class("gap")
        for seat in range(MAX_PLAYERS):
            with SeatRow(classes="" if seat else "gap"):
                yield Choice(f"seat-{seat}", _("Seat {number}").format(number=seat + 1), _LABEL_WIDTH)
                yield NameInput(f"name-{seat}", _("name"))

    def fill_in(self) -> None:
        settings = self.app.settings
        offer_players(self.choice("players"), settings)
        offered = {PERSON: _("person")} | {bot: bot_name(bot) for bot in (*LEVELS, *plug_ins())}
        names = iter(settings.names)
        for seat, row in enumerate(self.query(SeatRow)):
            row.display = seat < len(settings.seats)
            if row.display:
                who = settings.seats[seat]
                self.choice(f"seat-{seat}").offer(offered | {who: offered.get(who, bot_name(who))}, who)
                field = row.query_one(NameInput)
                field.visible = who == PERSON
                field.fill_in(next(names, "") if who == PERSON else "")

    def explain(self, name: str) -> str:
        seats = self.app.settings.seats
        if name == "players":
            return _("Play goes round the table in the order of the seats.")
        if name.startswith("name"):
            return _("Type this player's name, or leave it empty.")
        if (who := seats[_seat_of(name)]) != PERSON:
            return bot_description(who)
        return _("People share the keyboard. A hand is hidden until its owner is ready.")

    def apply(self, name: str, value: object) -> None:
        seats = list(self.app.settings.seats)
        if isinstance(value, int):
            seats = list(self.app.settings.seats_for(value))
        else:
            seats[_seat_of(name)] = str(value)
        self.app.change(seats=tuple(seats))

    def on_input_changed(self, message: Input.Changed) -> None:
        settings = self.app.settings
        person = settings.seats[: _seat_of(str(message.input.id))].count(PERSON)
        self.app.change(names=settings.names_with(person, message.value))


def _seat_of(widget_id: str) -> int:
    return int(widget_id.partition("-")[2])
