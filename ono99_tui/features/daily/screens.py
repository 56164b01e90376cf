"""How the daily deal went, and a line to send to a friend."""

from textual.app import ComposeResult

from ono99_tui.engine.record import Record
from ono99_tui.features.daily.result import DailyResult, daily_result
from ono99_tui.frontend.suggestions import Suggestion
from ono99_tui.text import _
from ono99_tui.text.names import ordinal
from ono99_tui.ui import requests
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.screens.game import GameScreen
from ono99_tui.ui.widgets.pictures import Lettered
from ono99_tui.ui.widgets.words import Words, ink


async def show_result(app: Navigator, record: Record) -> None:
    session, games = app.session, await app.session.history()
    result, just_played = await daily_result(session.games, record, games), isinstance(app.screen, GameScreen)
    app.push_screen(DailyDialog(result, session.suggest(record, games), just_played=just_played))


class DailyDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "menu"

    def __init__(self, result: DailyResult, suggestion: Suggestion, *, just_played: bool) -> None:
        heading = _("Daily deal, {day}").format(day=result.record.day)
        onward = {"next": suggestion.label} if suggestion.step != "rematch" else {}
        super().__init__(heading, {"copy": _("Copy"), "review": _("Review"), **onward, "menu": _("Menu")})
        self._result, self._suggestion, self._just_played = result, suggestion, just_played
        self._copied = Words(_("One line for a friend. It gives no card away."), classes="centred muted")

    def body(self) -> ComposeResult:
        result = self._result
        colour = "gold" if result.place == 1 else "ink"
        yield Lettered(ordinal(result.place).upper(), colour)
        yield Words(ink(result.headline, colour, "bold"), classes="centred")
        yield Words(ink(result.line_to_share, "accent", "bold"), classes="centred gap", id="share")
        yield self._copied
        yield Words(_("● is a round that you survived, and × a bust."), classes="centred muted")
        yield Words("\n".join(result.facts), classes="centred gap")
        tomorrow = _("There is a new deal tomorrow.")
        onward = self._suggestion.words if "next" in self.buttons else ""
        yield Words(f"{tomorrow} {onward}", classes="centred gap calm")

    def on_mount(self) -> None:
        if self._just_played:
            self.act_on("copy")

    def act_on(self, name: str) -> None:
        if name == "copy":
            self.app.copy_to_clipboard(self._result.line_to_share)
            self._copied.update(_("Copied! If it does not paste, select it with Shift held down."))
        elif name == "review":
            self.post_message(requests.Review(self._result.record))
        elif name == "next":
            self.post_message(
                requests.Go(lambda session: session.follow(self._suggestion, self._result.record))
            )
        else:
            super().act_on(name)
