"""Shows the statistics in the full screen."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import LEVELS
from ono99_tui.features.statistics.model import (
    Improvement,
    Milestone,
    PersonResults,
    Scores,
    by_opponents,
    by_table_size,
    first_shown,
    headline,
    in_perspective,
    milestones,
    nothing_yet,
    out_of,
    players,
    progress,
    scoreboard,
    verdict,
    wins_in_a_row,
    with_other_progress,
)
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bot_name, name_or_you, shorten
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog
from ono99_tui.tui.widgets.base import CanvasWidget, Chart, Words, ink


class Tabs(CanvasWidget):
    """Shows a row of names, and calls `pick` with the index of the one that is clicked."""

    ground = "panel"
    chosen = reactive(0)

    def __init__(self, names: Sequence[str], chosen: int, pick: Callable[[int], None]) -> None:
        super().__init__()
        self._names, self.chosen, self._pick = names, chosen, pick

    def draw(self, canvas: Canvas) -> None:
        """Draw all the tabs if they fit, and otherwise only the chosen one between arrows."""
        tabs = [(index, f"  {name}  ") for index, name in enumerate(self._names)]
        if sum(cell_len(label) for _index, label in tabs) > canvas.width:
            tabs = [(self.chosen - 1, " ‹ "), tabs[self.chosen], (self.chosen + 1, " › ")]
        x = (canvas.width - sum(cell_len(label) for _index, label in tabs)) // 2
        for index, label in tabs:
            canvas.hotspot(Region(x, 0, cell_len(label), 1), partial(self._pick, index % len(self._names)))
            x = (
                canvas.badge(x, 0, label, "calm")
                if index == self.chosen
                else canvas.text(x, 0, label, "muted")
            )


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

    def __init__(self, progress: Improvement | None) -> None:
        super().__init__(_("Are you getting better?"), 3)
        self._progress = progress

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, (_BAR, "accent", _("how well you choose your cards")))
        before, lately = (self._progress.before, self._progress.lately) if self._progress else (None, None)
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
            look = ("accent", "bold") if lately and lately.level == level else ("muted", "")
            name = bot_name(level) if cell_len(bot_name(level)) < band else bot_name(level)[: band - 2] + "."
            canvas.centre(3, name, *look, Region(left + index * band + 1, 3, band - 1, 1))


def _cells(part: int, whole: int, room: int) -> int:
    """Return the length of a bar that fills `part / whole` of `room`. Any part above 0 gets a cell."""
    return part and max(1, part * room // whole)


async def open_statistics(app: Navigator, player: Person) -> None:
    app.push_screen(StatisticsDialog(await app.session.history(), app.session, player))


class StatisticsDialog(Dialog):
    """A `StatisticsDialog` shows one person's statistics at a time, with a tab for each person."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [bind("left", "step(-1)", N_("person")), bind("right", "step(1)", N_("person"))]

    def __init__(self, games: Sequence[Summary], session: Session, player: Person) -> None:
        super().__init__(_("Statistics"), {"close": _("Close")})
        self._games, self._notices = session.games, session.notices
        self._family = players(games)
        everyone = with_other_progress(self._family, session.database)
        person = first_shown(player, everyone)
        self._people = everyone if person in everyone else [person, *everyone]
        names = [name_or_you(each.name) for each in self._people]
        self._tabs = Tabs(names, self._people.index(person), self._show)
        self._sheet = _Sheet(person, self._family, session.database)
        self._progress: dict[int, Improvement | None] = {}
        """This has an entry for each tab that was opened, which is `None` while its games are reviewed."""

    def body(self) -> ComposeResult:
        if len(self._people) > 1:
            yield self._tabs
        yield self._sheet.set_class(len(self._people) == 1, "gap")

    def on_mount(self) -> None:
        self.call_after_refresh(self._ask_the_coach)

    def key_words(self, binding: Binding) -> str:
        return (
            "" if binding.id in ("left", "right") and len(self._people) == 1 else super().key_words(binding)
        )

    def action_step(self, by: int) -> None:
        self._show((self._tabs.chosen + by) % len(self._people))

    def _show(self, tab: int) -> None:
        self._tabs.chosen = tab
        self._sheet.show(self._people[tab], self._progress.get(tab))
        self._ask_the_coach()

    def _ask_the_coach(self) -> None:
        """Start reviewing the chosen person's games in the background, unless that was already started."""
        if (tab := self._tabs.chosen) not in self._progress:
            self._progress[tab] = None
            self.work_on(partial(self._find_progress, tab))

    async def _find_progress(self, tab: int) -> None:
        found = await in_thread(partial(progress, self._people[tab].results, self._games.record_of))
        self._progress[tab] = found
        self._notices.report(*found.problems)
        if tab == self._tabs.chosen:
            self._sheet.show(self._people[tab], found)


def _milestones(reached: Sequence[Milestone]) -> ComposeResult:
    """Yield the milestones twice: on one line for a wide window, and on a line each for a narrow one."""
    parts = [ink(each.title, "calm", "bold") + f" {each.words}" for each in reached]
    yield Words(ink(" · ", "muted").join(parts), classes="milestones centred if-roomy")
    yield Words(Content("\n").join(parts), classes="milestones centred if-narrow")


class _Sheet(VerticalGroup):
    """A `_Sheet` shows one person's statistics."""

    def __init__(self, person: PersonResults, family: Sequence[PersonResults], database: Database) -> None:
        super().__init__()
        self._person, self._family, self._database = person, family, database
        self._progress: Improvement | None = None

    def show(self, person: PersonResults, found: Improvement | None) -> None:
        self._person, self._progress = person, found
        self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        person = self._person
        reached = milestones(person, self._database)
        if not person.results:
            first, second = nothing_yet(person)
            yield Words(first, classes="centred strong")
            yield Words(second, classes="centred muted")
            if any(each.begun for each in reached):
                yield from _milestones(reached)
            if self._family:
                yield Scoreboard(*scoreboard(self._family))
            return
        yield Words(ink(headline(person), "accent", "bold"), classes="centred")
        yield Words(in_perspective(person), classes="centred muted")
        yield from _milestones(reached)
        with Container(classes="pair"):
            yield WinBars(*by_opponents(person))
            if len(self._family) > 1:
                yield Scoreboard(*scoreboard(self._family))
            else:
                yield WinBars(*by_table_size(person))
        with Container(classes="pair"):
            yield LastGames([result.won for result in person.results])
            heading, streaks = wins_in_a_row(person)
            yield Words(ink(heading, "calm", "bold") + "\n" + streaks)
        found = self._progress
        yield ImprovementChart(found)
        if found:
            yield Words(verdict(found))
        else:
            yield Words(_("The coach is looking at your games…"), classes="muted")
