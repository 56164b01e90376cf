"""How each person has done so far."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.content import Content

from ono99_tui.features.statistics import words
from ono99_tui.features.statistics.charts import Improvement, LastGames, Scoreboard, WinBars
from ono99_tui.features.statistics.milestones import Milestone, milestones, with_other_progress
from ono99_tui.features.statistics.progress import Progress, progress
from ono99_tui.features.statistics.results import Player, first_shown, players
from ono99_tui.features.statistics.tabs import Tabs
from ono99_tui.frontend.session import Session
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.table.threads import in_thread
from ono99_tui.text import N_, _
from ono99_tui.text.names import name_or_you
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.widgets.words import Words, ink


async def open_statistics(app: Navigator, player: Person) -> None:
    app.push_screen(StatisticsDialog(await app.session.history(), app.session, player))


class StatisticsDialog(Dialog):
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
        self._progress: dict[int, Progress | None] = {}
        """For each tab that has been opened. `None` while the coach is at work."""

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
    parts = [ink(each.title, "calm", "bold") + f" {each.words}" for each in reached]
    yield Words(ink(" · ", "muted").join(parts), classes="milestones centred if-roomy")
    yield Words(Content("\n").join(parts), classes="milestones centred if-narrow")


class _Sheet(VerticalGroup):
    """One person's statistics."""

    def __init__(self, person: Player, family: Sequence[Player], database: Database) -> None:
        super().__init__()
        self._person, self._family, self._database = person, family, database
        self._progress: Progress | None = None

    def show(self, person: Player, found: Progress | None) -> None:
        self._person, self._progress = person, found
        self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        person = self._person
        reached = milestones(person, self._database)
        if not person.results:
            first, second = words.nothing_yet(person)
            yield Words(first, classes="centred strong")
            yield Words(second, classes="centred muted")
            if any(each.begun for each in reached):
                yield from _milestones(reached)
            if self._family:
                yield Scoreboard(*words.scoreboard(self._family))
            return
        yield Words(ink(words.headline(person), "accent", "bold"), classes="centred")
        yield Words(words.in_perspective(person), classes="centred muted")
        yield from _milestones(reached)
        with Container(classes="pair"):
            yield WinBars(*words.by_opponents(person))
            if len(self._family) > 1:
                yield Scoreboard(*words.scoreboard(self._family))
            else:
                yield WinBars(*words.by_table_size(person))
        with Container(classes="pair"):
            yield LastGames([result.won for result in person.results])
            heading, streaks = words.wins_in_a_row(person)
            yield Words(ink(heading, "calm", "bold") + "\n" + streaks)
        found = self._progress
        yield Improvement(found)
        if found:
            yield Words(words.verdict(found))
        else:
            yield Words(_("The coach is looking at your games…"), classes="muted")
