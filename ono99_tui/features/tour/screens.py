"""The tour between its tables: one dialog, which shows whatever stage the run is at."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.engine.record import Record
from ono99_tui.features.tour import words
from ono99_tui.features.tour.run import Stage
from ono99_tui.features.tour.visit import Visit
from ono99_tui.features.tour.widgets import Carried, Choices, Journey, Path
from ono99_tui.frontend.places import Destination
from ono99_tui.storage.people import Person
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text import _
from ono99_tui.ui import clipboard, requests
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog, Question
from ono99_tui.ui.screens.standings import review_button, standings_for
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.pictures import Lettered
from ono99_tui.ui.widgets.words import Words, ink


async def open_tour(
    app: Navigator, player: Person, seed: int | None = None, stake: int | None = None
) -> Destination:
    return await _show(app, await Visit.of(app.session, player, seed, stake))


async def show_result(app: Navigator, record: Record) -> Destination:
    if visit := Visit.after(app.session, record):
        return await _show(app, visit)
    app.push_screen(await standings_for(record, app.session, app.screen))
    return None


async def _show(
    app: Navigator, visit: Visit, first: Callable[[], Awaitable[None]] | None = None
) -> Destination:
    """Take a step, if one is given, and then show the stage that the run is at."""
    if first:
        await first()
    if visit.run.stage is Stage.TABLE:
        if not (game := visit.sit_down()):  # another window has it
            app.open_menu()
        return game
    dialog = EndDialog(visit) if visit.run.stage is Stage.OVER else ChoiceDialog(visit)
    (app.switch_screen if isinstance(app.screen, TourDialog) else app.push_screen)(dialog)
    return None


class TourDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "menu"

    def __init__(self, visit: Visit, buttons: dict[str, str]) -> None:
        review = (
            review_button(visit.last_game) if visit.last_game and visit.run.stage is not Stage.FORK else {}
        )
        super().__init__(words.heading(visit.run), buttons | review | {"menu": _("Menu")})
        self.visit, self.leaving = visit, False

    def act_on(self, name: str) -> None:
        if name == "review" and self.visit.last_game:
            self.post_message(requests.Review(self.visit.last_game))
        else:
            super().act_on(name)

    def go_on(self, first: Callable[[], Awaitable[None]] | None = None) -> None:
        self.leaving = True
        self.post_message(requests.Run(_show, self.visit, first))

    def answer(self, name: str) -> None:
        if not self.leaving:  # a second quick press must not act while the next stage opens
            super().answer(name)


class ChoiceDialog(TourDialog):
    def __init__(self, visit: Visit) -> None:
        self._choices = {str(number): choice for number, choice in enumerate(visit.choices)}
        buttons = {name: words.name_of(choice.subject) for name, choice in self._choices.items()}
        if visit.can_change_stake:
            buttons["stake"] = _("Other stake")
        if visit.can_abandon:
            buttons["abandon"] = _("Give up")
        super().__init__(visit, buttons)
        self._run = visit.run
        self._boxes = Choices(
            visit.run,
            [choice.subject for choice in visit.choices],
            point_at=lambda number: self.button_row.point_at(str(number)),
            choose=lambda number: self.answer(str(number)),
        )

    def body(self) -> ComposeResult:
        run = self._run
        yield Path(run)
        yield Carried(run)
        if run.legs:
            said = Content.assemble(ink(words.news(run) + " ", "gold"), words.question(run))
        else:
            yield Words(words.news(run), id="news", classes="centred")
            said = Content(words.question(run))
        yield Words(said, classes="centred strong" + " gap" * bool(run.legs))
        yield self._boxes
        ahead = (
            Content.assemble(ink(f"{label:>8} ", "muted"), ink(words.home_of(host), CHARACTERS[host].colour))
            for label, host in words.ahead(run)
        )
        yield Words(Content("\n").join(ahead), id="ahead")

    def on_buttons_pointed(self, message: Buttons.Pointed) -> None:
        self._boxes.pointed = list(self.buttons).index(message.name)

    def act_on(self, name: str) -> None:
        if name in self._choices:
            self.go_on(partial(self.visit.choose, int(name)))
        elif name == "stake":
            self.visit.change_stake()
            self.go_on()
        elif name == "abandon":
            buttons = {"stay": _("Play on"), "abandon": _("Give up")}
            self.app.push_screen(
                Question(_("Give up"), words.abandon_warning(), buttons, "stay"), self._abandon
            )
        else:
            super().act_on(name)

    def _abandon(self, answer: str | None) -> None:
        if answer == "abandon":
            self.visit.abandon()
            self.go_on()


class EndDialog(TourDialog):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, {"again": _("New run"), "copy": _("Copy")})
        self._run = visit.run
        self._note = Words(words.what_it_opened(visit.run), classes="centred calm")
        self.set_class(visit.run.cleared, "-cleared")

    def body(self) -> ComposeResult:
        run = self._run
        if run.cleared:
            yield Lettered(_("CLEARED!"), "gold")
        yield Words(
            ink(words.news(run), "gold" if run.cleared else "ink", "bold"), classes="centred", id="verdict"
        )
        yield Journey(run)
        yield Path(run)
        yield Carried(run)
        yield Words(ink(words.line_to_share(run), "accent", "bold"), classes="centred", id="share")
        yield self._note

    def act_on(self, name: str) -> None:
        if name == "again":
            self.go_on(self.visit.start_again)
        elif name == "copy":
            clipboard.copy(self.app, words.line_to_share(self._run), self._note.update)
        else:
            super().act_on(name)
