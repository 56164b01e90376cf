"""How the daily deal went, and a line to send to a friend."""

from textual.app import ComposeResult

from ono99_tui.engine.record import Record
from ono99_tui.features.daily.calendar_screen import CalendarDialog, open_calendar
from ono99_tui.features.daily.result import DailyResult, daily_result
from ono99_tui.frontend.suggestions import Suggestion
from ono99_tui.storage.people import player_of
from ono99_tui.table.scene import Scene
from ono99_tui.text import _
from ono99_tui.ui import clipboard, requests
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.screens.standings import ending_on
from ono99_tui.ui.widgets.podium import Podium
from ono99_tui.ui.widgets.words import Words, ink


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
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]

    def __init__(
        self, result: DailyResult, podium: Podium, stars: str, suggestion: Suggestion, *, from_calendar: bool
    ) -> None:
        heading = _("Daily deal, {day}").format(day=result.record.day)
        buttons = {"copy": _("Copy"), "review": _("Review"), "calendar": _("Calendar")}
        onward = {"next": suggestion.label} if suggestion.step != "rematch" else {}
        buttons = onward | buttons if suggestion.first else buttons | onward
        super().__init__(heading, buttons | {"menu": _("Menu")})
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
        if self._suggestion.first:  # today's deal is still to play
            return self._suggestion.words
        onward = self._suggestion.words if "next" in self.buttons else ""
        return f"{_('There is a new deal tomorrow.')} {onward}"

    def act_on(self, name: str) -> None:
        if name == "copy":
            clipboard.copy(self.app, self._result.line_to_share, self._copied.update)
        elif name == "review":
            self.post_message(requests.Review(self._result.record))
        elif name == "calendar" and self.escape != "calendar":  # else it is right below this dialog
            record = self._result.record
            self.post_message(requests.Run(open_calendar, player_of(record), record.day))
        elif name == "next":
            self.post_message(
                requests.Go(lambda session: session.follow(self._suggestion, self._result.record))
            )
        else:
            super().act_on(name)
