"""Shows the statistics as a page of the album."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import LEVELS
from ono99_tui.features.album.screens import ALBUM_STYLES, AlbumPage
from ono99_tui.features.statistics import STATISTICS
from ono99_tui.features.statistics.model import (
    Improvement,
    PersonResults,
    Scores,
    by_opponents,
    by_table_size,
    headline,
    improvement,
    in_perspective,
    nothing_yet,
    out_of,
    player_for,
    players,
    scoreboard,
    verdict,
    wins_in_a_row,
)
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import bot_name
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.widgets.base import Chart, Words, ink

_BAR, _TRACK = "━", "─"


class WinBars(Chart):
    """A `WinBars` chart has a bar for each score, which shows the share of its games that were won."""

    def __init__(self, heading: str, scores: Scores) -> None:
        super().__init__(heading, len(scores))
        self.scores = scores

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("won")), (_TRACK, "line", _("lost")))
        left, room = self.draw_labels(canvas)
        for y, (_label, score) in enumerate(self.scores, 1):
            won = _cells(score.wins, score.games, room)
            canvas.text(canvas.text(left, y, _BAR * won, "accent"), y, _TRACK * (room - won), "line")

    def draw_labels(self, canvas: Canvas) -> tuple[int, int]:
        """Draw each row's label and figures. Return where the bars start, and how long they may be."""
        labels = [shorten(label, canvas.width // 3) for label, _score in self.scores]
        figures = [out_of(score) for _label, score in self.scores]
        for y, (label, figure) in enumerate(zip(labels, figures, strict=True), 1):
            canvas.text(0, y, label)
            canvas.right(canvas.width, y, figure)
        left = max(map(cell_len, labels)) + 2
        return left, canvas.width - left - max(map(cell_len, figures)) - 2


class Scoreboard(WinBars):
    """A `Scoreboard` compares people's numbers of wins. Whoever has won most gets a full bar."""

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("wins")))
        left, room = self.draw_labels(canvas)
        most = max(score.wins for _label, score in self.scores)
        for y, (_label, score) in enumerate(self.scores, 1):
            canvas.text(left, y, _BAR * _cells(score.wins, most, room), "accent")


class LastGames(Chart):
    """A `LastGames` chart shows a dot for each of the latest games that fit, which is filled for a win."""

    def __init__(self, wins: Sequence[bool]) -> None:
        super().__init__(_("Your last games"), 1)
        self._wins = wins

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, ("●", "accent", _("won")), ("○", "line", _("lost")))
        newest, x = f"← {_('newest')}", 0
        for won in self._wins[-((canvas.width - cell_len(newest)) // 2) :]:
            x = canvas.text(x, 1, "● " if won else "○ ", "accent" if won else "line")
        canvas.text(x, 1, newest, "muted")


class ImprovementChart(Chart):
    """An `ImprovementChart` shows how good the choices were, lately and before, on a scale of bot levels."""

    improvement: reactive[Improvement | None] = reactive(None)

    def __init__(self) -> None:
        super().__init__(_("Are you getting better?"), 3)

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("how well you choose your cards")))
        before, lately = (
            (self.improvement.before, self.improvement.lately) if self.improvement else (None, None)
        )
        labels = [_("before"), _("lately")]
        if lately and canvas.width > 60:
            labels[1] = _("last {count} games").format(count=lately.games)
        # The labels get a minimum width, so that the bars stay in place when the longer label arrives.
        left = max(*map(cell_len, labels), canvas.width // 4 - 2) + 1
        band = (canvas.width - left - 1) // len(LEVELS)
        left = canvas.width - 1 - band * len(LEVELS)
        for y, label, stretch, colour in ((1, labels[0], before, "muted"), (2, labels[1], lately, "accent")):
            canvas.text(0, y, label, "ink" if stretch else "muted")
            canvas.text(left, y, "├" + "┼".join([_TRACK * (band - 1)] * len(LEVELS)) + "┤", "line")
            if stretch:
                canvas.text(left, y, _BAR * round(stretch.reach * band) + "●", colour)
        for index, level in enumerate(LEVELS):
            pen = ("accent", "bold") if lately and lately.level == level else ("muted", "")
            name = bot_name(level) if cell_len(bot_name(level)) < band else bot_name(level)[: band - 2] + "."
            canvas.centre(3, name, *pen, Region(left + index * band + 1, 3, band - 1, 1))


def _cells(part: int, whole: int, room: int) -> int:
    """Return the length of a bar that fills `part / whole` of `room`. Any part above 0 gets a cell."""
    return part and max(1, part * room // whole)


async def open_statistics(app: Navigator, person: Person) -> None:
    StatisticsPage(app.session, person, players(await app.session.history())).show(app)


class StatisticsPage(AlbumPage):
    """The `StatisticsPage` of the album shows whom a person beats, and whether they are getting better."""

    CSS_PATH = [*ALBUM_STYLES, "screens.tcss"]
    about = (
        N_("These figures are from your finished games. The tour is counted apart, in runs."),
        N_(
            "Winning takes luck, so the coach also looks at how well you choose your cards, in games "
            "without help."
        ),
    )
    entry_name = STATISTICS.name

    def __init__(self, session: Session, person: Person, family: Sequence[PersonResults]) -> None:
        super().__init__(session, person, {})
        self._own, self._family = player_for(person, family), family
        self._chart = ImprovementChart()
        self._verdict = Words(ink(_("The coach is looking at your games…"), "muted"), id="verdict")

    def page(self) -> ComposeResult:
        own = self._own
        if not own.results:
            first, second = nothing_yet(own)
            yield Words(first, classes="centred strong gap")
            yield Words(second, classes="centred muted")
            if self._family:
                yield Scoreboard(*scoreboard(self._family))
            return
        yield Words(ink(headline(own), "accent", "bold"), classes="centred")
        yield Words(in_perspective(own), classes="centred muted")
        with Container(classes="pair"):
            yield WinBars(*by_opponents(own))
            yield (
                Scoreboard(*scoreboard(self._family))
                if len(self._family) > 1
                else WinBars(*by_table_size(own))
            )
        with Container(classes="pair"):
            yield LastGames([result.won for result in own.results])
            heading, streaks = wins_in_a_row(own)
            yield Words(ink(heading, "calm", "bold") + "\n" + streaks)
        yield from (self._chart, self._verdict)

    def on_mount(self) -> None:
        self.call_after_refresh(self.work_on, self._ask_the_coach)

    async def _ask_the_coach(self) -> None:
        """Review the person's latest games in a thread, and then show whether they are getting better."""
        found = await in_thread(partial(improvement, self._own.results, self.session.games.record_of))
        self.session.notices.report(*found.problems)
        self._chart.improvement = found
        self._verdict.update(verdict(found))
