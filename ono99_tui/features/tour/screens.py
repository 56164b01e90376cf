"""The tour between its tables: one dialog, which shows whatever stage the run is at."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.app.features import Destination
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.record import Record
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import Stage
from ono99_tui.features.tour.session import TourSession
from ono99_tui.features.tour.widgets import Carried, Choices, Journey, TourPath
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person
from ono99_tui.tui.context import Review, RunRoute, copy
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog, Question
from ono99_tui.tui.screens.standings import review_button, standings_for
from ono99_tui.tui.widgets.base import Buttons, Words, ink
from ono99_tui.tui.widgets.pictures import Lettered


async def open_tour(
    app: Navigator, player: Person, seed: int | None = None, stake: int | None = None
) -> Destination:
    return await _show(app, await TourSession.load(app.session, player, seed, stake))


async def show_result(app: Navigator, record: Record) -> Destination:
    if tour := TourSession.after(app.session, record):
        return await _show(app, tour)
    app.push_screen(await standings_for(record, app.session, app.screen))
    return None


async def _show(
    app: Navigator, tour: TourSession, first: Callable[[], Awaitable[None]] | None = None
) -> Destination:
    """Take a step, if one is given, and then show the stage that the run is at."""
    if first:
        await first()
    if tour.run.stage is Stage.TABLE:
        if not (game := tour.sit_down()):  # another window has it
            app.open_menu()
        return game
    dialog = EndDialog(tour) if tour.run.stage is Stage.OVER else ChoiceDialog(tour)
    (app.switch_screen if isinstance(app.screen, TourDialog) else app.push_screen)(dialog)
    return None


class TourDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "menu"

    def __init__(self, tour: TourSession, buttons: dict[str, str]) -> None:
        review = review_button(tour.last_game) if tour.last_game and tour.run.stage is not Stage.FORK else {}
        super().__init__(words.heading(tour.run), buttons | review | {"menu": _("Menu")})
        self.tour, self.leaving = tour, False

    def act_on(self, name: str) -> None:
        if name == "review" and self.tour.last_game:
            self.post_message(Review(self.tour.last_game))
        else:
            super().act_on(name)

    def go_on(self, first: Callable[[], Awaitable[None]] | None = None) -> None:
        self.leaving = True
        self.post_message(RunRoute(_show, self.tour, first))

    def answer(self, name: str) -> None:
        if not self.leaving:  # a second quick press must not act while the next stage opens
            super().answer(name)


class ChoiceDialog(TourDialog):
    def __init__(self, tour: TourSession) -> None:
        self._choices = {str(number): choice for number, choice in enumerate(tour.choices)}
        buttons = {name: words.name_of(choice.subject) for name, choice in self._choices.items()}
        if tour.can_change_stake:
            buttons["stake"] = _("Other stake")
        if tour.can_abandon:
            buttons["abandon"] = _("Give up")
        super().__init__(tour, buttons)
        self._run = tour.run
        self._boxes = Choices(
            tour.run,
            [choice.subject for choice in tour.choices],
            point_at=lambda number: self.button_row.point_at(str(number)),
            choose=lambda number: self.answer(str(number)),
        )

    def body(self) -> ComposeResult:
        run = self._run
        yield TourPath(run)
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
            self.go_on(partial(self.tour.choose, int(name)))
        elif name == "stake":
            self.tour.change_stake()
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
            self.tour.abandon()
            self.go_on()


class EndDialog(TourDialog):
    def __init__(self, tour: TourSession) -> None:
        super().__init__(tour, {"again": _("New run"), "copy": _("Copy")})
        self._run = tour.run
        self._note = Words(words.what_it_opened(tour.run), classes="centred calm")
        self.set_class(tour.run.cleared, "-cleared")

    def body(self) -> ComposeResult:
        run = self._run
        if run.cleared:
            yield Lettered(_("CLEARED!"), "gold")
        yield Words(
            ink(words.news(run), "gold" if run.cleared else "ink", "bold"), classes="centred", id="verdict"
        )
        yield Journey(run)
        yield TourPath(run)
        yield Carried(run)
        yield Words(ink(words.line_to_share(run), "accent", "bold"), classes="centred", id="share")
        yield self._note

    def act_on(self, name: str) -> None:
        if name == "again":
            self.go_on(self.tour.start_again)
        elif name == "copy":
            copy(self.app, words.line_to_share(self._run), self._note.update)
        else:
            super().act_on(name)
