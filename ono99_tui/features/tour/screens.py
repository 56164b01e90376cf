"""Draws the tour's pages in the full screen, with pictures in place of their text."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.app.features import Page
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import Run, TourTable
from ono99_tui.features.tour.widgets import Carried, Choices, Journey, TourPath, Triumph
from ono99_tui.i18n import N_
from ono99_tui.settings.declarations import Settings
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.tui.screens.base import DIALOG_STYLES, PageDialog
from ono99_tui.tui.screens.standings import confetti_tempo
from ono99_tui.tui.widgets.base import Buttons, Words, ink


class TourDialog(PageDialog):
    """A `TourDialog` is the base of the tour's large dialogs, and gives them the same size and styles."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    about = (
        N_("A run is eight tables in a row. Each has its own opponent, and a twist on the rules."),
        N_("A bust costs a token. Bust with no token left, and the run is over."),
        N_(
            "Each win brings a reward. Your bag holds one pocket card, which is dealt to you in every "
            "round, and three charms, which each bend a rule."
        ),
        N_("The stake is how hard the run is. Clear the tour to open the next one."),
        WHAT_COUNTS,
    )


class ChoiceDialog(TourDialog):
    """Shows the path so far, the bag, and a box for each table or reward that can be chosen."""

    def __init__(self, page: Page, run: Run, subjects: Sequence[TourTable | str], caveat: str) -> None:
        super().__init__(page)
        self._run, self._caveat = run, caveat
        self.panel.border_subtitle = Content(words.seed_line(run))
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
        yield Words(said, classes="centred strong")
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


class FirstCharmDialog(PageDialog):
    """Shows the charms that a run can start with as buttons, and explains the one that is pointed at."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._line = Words(id="line", classes="centred calm strong gap")
        self._explain(next(iter(page.answers)))

    def help_text(self) -> Sequence[str]:
        return self.page.text

    def body(self) -> ComposeResult:
        yield Words(" ".join(self.page.text), id="rule", classes="centred muted gap")
        yield self._line

    def on_buttons_pointed(self, message: Buttons.Pointed) -> None:
        self._explain(message.name)

    def _explain(self, name: str) -> None:
        answer = self.page.answers[name]
        self._line.update(answer.detail and f"{answer.label}. {answer.detail}")


class EndDialog(TourDialog):
    """Shows a run that was lost or given up: each table, what was won there, and a line to share."""

    def __init__(self, page: Page, run: Run) -> None:
        super().__init__(page)
        self._run = run

    def body(self) -> ComposeResult:
        yield Words(words.news(self._run), classes="centred strong", id="verdict")
        yield from (Journey(self._run), TourPath(self._run), Carried(self._run))
        yield Words(ink(self.page.to_copy, "accent", "bold"), classes="centred", id="share")
        yield self.note


class VictoryDialog(TourDialog):
    """Celebrates a cleared run, and says what it has opened."""

    def __init__(self, page: Page, run: Run, face: str, settings: Settings) -> None:
        super().__init__(page)
        self.heading, self._tempo = words.news(run), confetti_tempo(settings)
        self._triumph = Triumph(run, face)
        self.note = Words(words.what_it_opened(run), classes="centred calm")

    def body(self) -> ComposeResult:
        yield self._triumph
        yield Words(ink(self.page.to_copy, "accent", "bold"), classes="centred", id="share")
        yield self.note

    def on_mount(self) -> None:
        self._triumph.let_confetti_fall(self._tempo)
