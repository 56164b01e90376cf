"""Shows the calendar and the daily deal's result in the full screen."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, clamp
from textual.reactive import reactive

from ono99_tui.app.features import OpenEntry, Suggestion
from ono99_tui.engine.record import Record
from ono99_tui.features.daily import PUZZLE_KEY, open_daily
from ono99_tui.features.daily.model import (
    Day,
    Days,
    day_name,
    day_of,
    how_it_went,
    month_name,
    streak_words,
    weekdays,
)
from ono99_tui.features.daily.result import DailyResult, daily_result
from ono99_tui.features.puzzles import OF_THE_DAY
from ono99_tui.features.puzzles.progress import day_progress
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person, player_of
from ono99_tui.text.dates import playable_day
from ono99_tui.text.names import ordinal
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import Go, OpenReview, RunRoute, copy
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog
from ono99_tui.tui.screens.standings import ending_on
from ono99_tui.tui.widgets.base import CanvasWidget, Words, ink
from ono99_tui.tui.widgets.pictures import Podium

ON_THE_DAY, LATER, PUZZLE, _BEGUN = "●", "○", "*", "…"
_HEADINGS, _WEEKS = 2, 6
"""A month has this many rows of headings and of weeks.

Every month gets room for six weeks, so that nothing moves when another month is shown.
"""


class Month(CanvasWidget):
    """Draws the month of the chosen day, with each day's result. The weeks are set apart if there is room."""

    ground = "panel"
    chosen = reactive(date.min)

    def __init__(self, days: Days, pick: Callable[[date], None], turn: Callable[[int], None]) -> None:
        super().__init__()
        self._days, self._pick, self._turn = days, pick, turn

    def draw(self, canvas: Canvas) -> None:
        width, step = canvas.width // 7, max(1, (canvas.height - _HEADINGS) // _WEEKS)
        left, top = (canvas.width - 7 * width + 1) // 2, canvas.height - _WEEKS * step
        self._draw_title(canvas)
        for column, name in enumerate(weekdays()):
            canvas.text(left + column * width, top - 1, name, "muted")
        first_column, length = monthrange(self.chosen.year, self.chosen.month)
        for number in range(length):
            row, column = divmod(first_column + number, 7)
            cell = Region(left + column * width, top + row * step, width - 1, 1)
            self._draw_day(canvas, cell, self._days[self.chosen.replace(day=number + 1)])

    def _draw_title(self, canvas: Canvas) -> None:
        middle, today = canvas.width // 2, self._days.today
        canvas.centre(0, f"{month_name(self.chosen).capitalize()} {self.chosen.year}", "calm", "bold")
        arrows = [(middle - 13, "‹", -1)]
        if self.chosen < today.replace(day=1):
            arrows.append((middle + 8, "›", 1))
        for x, arrow, by in arrows:
            canvas.text(x + 2, 0, arrow, "accent", "bold")
            canvas.hotspot(Region(x, 0, 5, 1), partial(self._turn, by))

    def _draw_day(self, canvas: Canvas, cell: Region, day: Day) -> None:
        number, mark = f"{day.date.day:2}", _mark(day, roomy=cell.width > 8)
        if day.date > self._days.today:
            canvas.text(cell.x, cell.y, number, "muted")
            return
        if day.date == self.chosen:
            canvas.badge(cell.x, cell.y, f"{number}{mark}".ljust(cell.width), "accent")
        else:
            canvas.fill(cell, "felt")
            x = canvas.text(
                cell.x, cell.y, number, "ink", "bold underline" if day.date == self._days.today else ""
            )
            canvas.text(x, cell.y, mark, *(("gold", "bold") if day.place == 1 else ("calm", "")))
        if day.puzzle.solved:
            ink, attributes = ("accent", "bold reverse") if day.date == self.chosen else ("accent", "bold")
            canvas.text(cell.right - 1, cell.y, PUZZLE, ink, attributes)
        canvas.hotspot(cell, partial(self._pick, day.date))


def _mark(day: Day, *, roomy: bool) -> str:
    """Return the text after a day's number: the place and whether it was on the day, or that it is begun."""
    if day.place:
        when = ON_THE_DAY if day.on_the_day else LATER
        return f" {when} {ordinal(day.place)}" if roomy else f"{when}{day.place}"
    if day.begun:
        return f" {_('begun')}" if roomy else _BEGUN
    return ""


async def open_calendar(app: Navigator, player: Person, day: date | None = None) -> None:
    """Open the calendar at a day, directly over the menu, so that results and calendars never pile up."""
    days = await Days.load(app.session, player)
    app.open_menu()
    app.push_screen(CalendarDialog(player, days, day or days.today))


class CalendarDialog(Dialog):
    """Shows today in its month. The player can open the deal, result or puzzle of any day up to today."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [
        bind("left", "move(-1)", N_("day")),
        bind("right", "move(1)", N_("day")),
        bind("up", "move(-7)", N_("day")),
        bind("down", "move(7)", N_("day")),
        bind("page_up", "turn(-1)", N_("month")),
        bind("page_down", "turn(1)", N_("month")),
        bind("last", "today"),
        bind(PUZZLE_KEY, "puzzle", N_("puzzle")),
    ]
    about = (
        N_(
            "Each day has one short game and one puzzle, with the same cards for everyone. Only your first "
            "try at the game counts."
        ),
        N_(
            "Your streak is the number of days in a row on which you played that day's deal. The arrows "
            "lead to earlier days."
        ),
    )
    escape = "menu"

    def __init__(self, player: Person, days: Days, day: date) -> None:
        super().__init__(_("Today"), _buttons(days[day]))
        self.button_row.takes_arrows = False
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
        self.call_on_a_new_day(lambda: self.post_message(RunRoute(open_calendar, self._person)))
        if self._days.streak:
            self.panel.border_subtitle = Content(streak_words(self._days.streak))

    def shapes(self) -> dict[str, bool]:
        return super().shapes() | {"-roomy": self.app.size.height >= 24}

    def action_move(self, days: int) -> None:
        self._choose(self._month.chosen.toordinal() + days)

    def action_turn(self, by: int) -> None:
        """Move forward or back by this many months, to the same day or as near to it as that month goes."""
        day = self._month.chosen
        year, month = divmod(day.year * 12 + day.month - 1 + by, 12)
        if year >= date.min.year:
            self._choose(date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])).toordinal())

    def action_today(self) -> None:
        self._choose(self._days.today.toordinal())

    def action_puzzle(self) -> None:
        self.post_message(Go(lambda _session: OpenEntry(OF_THE_DAY, self._person, self._month.chosen)))

    def act_on(self, name: str) -> None:
        if name == "open":
            self.post_message(RunRoute(open_daily, self._person, self._month.chosen))
        elif name == "puzzle":
            self.action_puzzle()
        else:
            super().act_on(name)

    def _clicked(self, day: date) -> None:
        """Choose the clicked day, or open it if it is chosen already."""
        if day == self._month.chosen:
            self.answer(_still_to_do(self._days[day]))
        else:
            self._choose(day.toordinal())

    def _choose(self, ordinal: int) -> None:
        """Choose the day with this `date.toordinal` number, or today if it is later, and describe it."""
        today = self._days.today
        day = self._days[date.fromordinal(clamp(ordinal, 1, today.toordinal()))]
        self._month.chosen = day.date
        self._status.update(f"{day_name(day.date, today)}: {how_it_went(day)} · {day_progress(day.puzzle)}")
        self.set_buttons(_buttons(day))
        self.button_row.point_at(_still_to_do(day))


def _buttons(day: Day) -> dict[str, str]:
    unplayed = _("Continue") if day.begun else _("Play the deal")
    return {"open": _("See the result") if day.place else unplayed, "puzzle": _("Puzzle"), "menu": _("Close")}


def _still_to_do(day: Day) -> str:
    """Return the button that Enter presses, which is the puzzle's if only today's puzzle is left."""
    return "puzzle" if day.date == date.today() and day.place and not day.puzzle.settled else "open"


async def show_result(app: Navigator, record: Record) -> None:
    session, games = app.session, await app.session.history()
    result = await daily_result(session.games, record, games)
    from_calendar = isinstance(app.screen, CalendarDialog)
    ending = ending_on(app.screen, record, games, session.settings)
    faces = {seat: session.face_at(record.seats[seat]) for seat in record.own_seats}
    podium = Podium(record, Scene.at_the_end_of(record), ending, faces)
    suggestion = session.suggest(record, games)
    app.push_screen(DailyDialog(result, podium, ending.stars, suggestion, from_calendar=from_calendar))


class DailyDialog(Dialog):
    """Shows the result of a daily deal: the podium, a line to share, and how the expert did."""

    about = (
        N_(
            "Everyone gets the same cards on the same day, and only the first try counts. Copy the line to "
            "compare with a friend."
        ),
    )
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]

    def __init__(
        self, result: DailyResult, podium: Podium, stars: str, suggestion: Suggestion, *, from_calendar: bool
    ) -> None:
        heading = _("Daily deal, {day}").format(day=day_of(result.record))
        buttons = {"copy": _("Copy"), "review": _("Review"), "calendar": _("Calendar")}
        onward = {"next": suggestion.label} if suggestion.step != "rematch" else {}
        buttons = onward | buttons if suggestion.first else buttons | onward
        super().__init__(heading, buttons | {"menu": _("Close")})
        self.escape = "calendar" if from_calendar else "menu"
        self._result, self._suggestion = result, suggestion
        self._podium, self._stars = podium, stars
        self._copied = Words(_("One line for a friend. It gives no card away."), classes="centred muted")

    def body(self) -> ComposeResult:
        result = self._result
        yield self._podium
        yield Words(ink(result.line_to_share, "accent", "bold"), classes="centred gap", id="share")
        yield self._copied
        yield Words(_("● is a round that you survived, and × a bust."), classes="centred muted")
        yield Words("\n".join(filter(None, [*result.facts, self._stars])), classes="centred gap")
        yield Words(self._what_next(), classes="centred gap calm")

    def _what_next(self) -> str:
        if self._suggestion.first:  # Today's deal is still unplayed.
            return self._suggestion.words
        onward = self._suggestion.words if "next" in self.buttons else ""
        return f"{_('There is a new deal tomorrow.')} {onward}"

    def act_on(self, name: str) -> None:
        if name == "copy":
            copy(self.app, self._result.line_to_share, self._copied.update)
        elif name == "review":
            self.post_message(OpenReview(self._result.record))
        elif name == "calendar" and self.escape != "calendar":
            # If the calendar opened this dialog, it is right below, and closing the dialog is enough.
            record = self._result.record
            self.post_message(RunRoute(open_calendar, player_of(record), playable_day(day_of(record))))
        elif name == "next":
            self.post_message(Go(lambda session: session.follow(self._suggestion, self._result.record)))
        else:
            super().act_on(name)
