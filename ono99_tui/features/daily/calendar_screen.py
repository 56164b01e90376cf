"""The calendar, from which any day's deal is played, or its result is seen."""

from calendar import monthrange
from datetime import date

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp

from ono99_tui.features.daily import words
from ono99_tui.features.daily.days import Day, Days
from ono99_tui.features.daily.mode import open_daily
from ono99_tui.features.daily.month import LATER, ON_THE_DAY, PUZZLE, Month
from ono99_tui.features.puzzles import OF_THE_DAY
from ono99_tui.features.puzzles.standing import day_standing
from ono99_tui.frontend.places import OpenPlace
from ono99_tui.storage.people import Person
from ono99_tui.text import N_, _
from ono99_tui.text.names import shown_name
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.widgets.words import Words


async def open_calendar(app: Navigator, player: Person, day: date | None = None) -> None:
    """It opens over the menu, so that results and calendars never pile up."""
    days = await Days.of(app.session, player)
    app.open_menu()
    app.push_screen(CalendarDialog(player, days, day or days.today))


class CalendarDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [
        bind("left", "move(-1)", N_("day")),
        bind("right", "move(1)", N_("day")),
        bind("up", "move(-7)", N_("day")),
        bind("down", "move(7)", N_("day")),
        bind("page_up", "turn(-1)", N_("month")),
        bind("page_down", "turn(1)", N_("month")),
        bind("last", "today"),
        bind("puzzle", "puzzle", N_("puzzle")),
    ]
    escape = "menu"

    def __init__(self, player: Person, days: Days, day: date) -> None:
        heading = _("The daily deals of {name}") if player.name else _("The daily deals")
        super().__init__(heading.format(name=shown_name(player.name)), _button(days[day]))
        self._person, self._days = player, days
        self._month = Month(days, self._clicked, self.action_turn)
        self._status = Words(id="status", classes="centred strong")
        self._first = day

    def body(self) -> ComposeResult:
        self._choose(self._first.toordinal())
        yield self._month
        marks = {ON_THE_DAY: _("on the day"), LATER: _("played later"), PUZZLE: _("puzzle solved")}
        key = "   ".join(f"{mark} {meaning}" for mark, meaning in marks.items())
        yield Words(key, id="key", classes="centred muted")
        yield self._status

    def on_mount(self) -> None:
        if self._days.streak:
            self.panel.border_subtitle = Content(words.streak_words(self._days.streak))

    def shapes(self) -> dict[str, bool]:
        return super().shapes() | {"-roomy": self.app.size.height >= 24}

    def action_move(self, days: int) -> None:
        self._choose(self._month.chosen.toordinal() + days)

    def action_turn(self, by: int) -> None:
        """To the same day of the next month or the last, or as near to it as that month goes."""
        day = self._month.chosen
        year, month = divmod(day.year * 12 + day.month - 1 + by, 12)
        if year >= date.min.year:
            self._choose(date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])).toordinal())

    def action_today(self) -> None:
        self._choose(self._days.today.toordinal())

    def action_puzzle(self) -> None:
        self.post_message(
            requests.Go(lambda _session: OpenPlace(OF_THE_DAY, self._person, self._month.chosen))
        )

    def act_on(self, name: str) -> None:
        if name == "open":
            self.post_message(requests.Run(open_daily, self._person, self._month.chosen))
        else:
            super().act_on(name)

    def _clicked(self, day: date) -> None:
        """A first click chooses a day, and a second opens it."""
        if day == self._month.chosen:
            self.answer("open")
        else:
            self._choose(day.toordinal())

    def _choose(self, ordinal: int) -> None:
        today = self._days.today
        day = self._days[date.fromordinal(clamp(ordinal, 1, today.toordinal()))]
        self._month.chosen = day.date
        self._status.update(
            f"{words.day_name(day.date, today)}: {words.how_it_went(day)} · {day_standing(day.puzzle)}"
        )
        self.buttons = _button(day)
        self.button_row.relabel(self.buttons)


def _button(day: Day) -> dict[str, str]:
    """There is only one, which leaves the arrows to the calendar."""
    if day.place:
        return {"open": _("See the result")}
    return {"open": _("Continue") if day.begun else _("Play this deal")}
