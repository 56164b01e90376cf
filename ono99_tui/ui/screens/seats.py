"""Who sits where: a person or a bot in each seat."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.worker import Worker

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.settings.preferences import Preferences
from ono99_tui.table.bot_process import introduce
from ono99_tui.table.bots import BUILT_IN, plug_ins
from ono99_tui.table.cast import CAST, CHARACTERS, LEVELS
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.ui.screens.form import Form
from ono99_tui.ui.widgets.calling_card import CallingCard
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
        self._card = CallingCard()
        self._asking: Worker[None] | None = None

    def fields(self) -> ComposeResult:
        yield self.row("players").add_class("gap")
        self._seats[0].add_class("gap")
        yield from self._seats
        yield self._card

    def fill_in(self) -> None:
        settings = self.preferences.settings
        self.row("players").offer_numbers(settings.player_counts, len(settings.seats))
        offered = {PERSON: _("person")} | {bot: bot_name(bot) for bot in (*CAST, *LEVELS, *plug_ins())}
        names = iter(settings.names)
        for seat, row in enumerate(self._seats):
            row.display = seat < len(settings.seats)
            if row.display:
                who = settings.seats[seat]
                taken = CHARACTERS.keys() & set(settings.seats) - {who}
                free = {bot: label for bot, label in offered.items() if bot not in taken}
                self.row(f"seat-{seat}").offer(free | {who: offered.get(who, bot_name(who))}, who)
                row.set_class(who != PERSON, "-bot")
                row.field.visible = who == PERSON
                row.field.fill_in(next(names, "") if who == PERSON else "")
            else:
                self.row(f"seat-{seat}").offer({}, None)

    def explain(self, name: str) -> str:
        """Show the explanation on the `CallingCard`, and leave the form's own line empty."""
        seats = self.preferences.settings.seats
        if self._asking:
            self._asking.cancel()  # a slow plug-in's description must not appear for another seat
        if name == "players" or _seat_of(name) >= len(seats):
            self._card.show_all(seats, _("Play goes round the table in the order of the seats."))
        elif name.startswith("name"):
            self._card.show(PERSON, _("Type this player's name, or leave it empty."))
        elif (who := seats[_seat_of(name)]) == PERSON:
            self._card.show(who, _("People share the keyboard. A hand is hidden until its owner is ready."))
        else:
            self._card.show(who, bot_description(who))
            if who not in BUILT_IN:
                self._asking = self.work_on(partial(self._introduce, who))
        return ""

    def apply(self, name: str, value: object) -> None:
        seats = list(self.preferences.settings.seats)
        if isinstance(value, int):
            seats = list(self.preferences.settings.seats_for(value))
        else:
            seats[_seat_of(name)] = str(value)
        self.preferences.change(seats=tuple(seats))

    async def _introduce(self, plug_in: str) -> None:
        brought = await in_thread(partial(introduce, plug_in))
        self._card.show(plug_in, brought.description or bot_description(plug_in), brought.face)

    def _named(self, id: str, name: str) -> None:
        settings = self.preferences.settings
        person = settings.seats[: _seat_of(id)].count(PERSON)
        self.preferences.change(names=settings.names_with(person, name))


def _seat_of(widget_id: str) -> int:
    return int(widget_id.partition("-")[2])
