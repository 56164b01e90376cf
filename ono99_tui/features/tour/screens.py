"""Draws the tour's pages in the full screen, with pictures in place of their text."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.app.features import Page
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import Run, TourTable
from ono99_tui.features.tour.widgets import Carried, Choices, Journey, TourPath
from ono99_tui.i18n import N_, _
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.tui.screens.base import DIALOG_STYLES, PageDialog
from ono99_tui.tui.widgets.base import Buttons, Words, ink
from ono99_tui.tui.widgets.pictures import Lettered


class TourDialog(PageDialog):
    """A `TourDialog` is the base of the tour's two dialogs, and gives them the same size and styles."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    about = (
        N_("A run is eight tables in a row. Each has its own opponent, and a twist on the rules."),
        N_("A bust costs a token. Bust with no token left, and the run is over."),
        N_(
            "Each win brings a reward for your bag, which holds three. A pocket card is dealt to you in "
            "every round, and a charm helps in a way of its own."
        ),
        N_("The stake is how hard the run is. Clear the tour to open the next one."),
        WHAT_COUNTS,
    )


class ChoiceDialog(TourDialog):
    """Shows the path so far, the bag, and a box for each table or reward that can be chosen."""

    def __init__(self, page: Page, run: Run, subjects: Sequence[TourTable | str], caveat: str) -> None:
        super().__init__(page)
        self._run, self._caveat = run, caveat
        self._boxes = Choices(
            run,
            subjects,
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
            said = Content.assemble(ink(f"{self._caveat} ".lstrip(), "risky"), words.question(run))
        yield Words(said, classes="centred strong" + " gap" * bool(run.legs))
        yield self._boxes
        ahead = (
            Content.assemble(
                ink(f"{label:>8} ", "muted"), ink(words.home_of(opponent), CHARACTERS[opponent].colour)
            )
            for label, opponent in words.ahead(run)
        )
        yield Words(Content("\n").join(ahead), id="ahead")

    def on_buttons_pointed(self, message: Buttons.Pointed) -> None:
        self._boxes.pointed = list(self.buttons).index(message.name)


class EndDialog(TourDialog):
    """Shows a run that is over: each table, what was won there, and a line to share."""

    def __init__(self, page: Page, run: Run) -> None:
        super().__init__(page)
        self._run = run
        self.note = Words(words.what_it_opened(run), classes="centred calm")
        self.set_class(run.cleared, "-cleared")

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
        yield self.note
