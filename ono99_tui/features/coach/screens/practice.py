"""The list of lessons, and one position of a lesson on the real table."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.features.coach.practice import Chapter, ExerciseChoice, Run, chapters, next_chapter, start_run
from ono99_tui.features.coach.scores import scores_of
from ono99_tui.frontend.session import Session
from ono99_tui.storage.people import Person
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _
from ono99_tui.text.names import shown_name
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow
from ono99_tui.ui.widgets.words import Words, ink


async def list_lessons(app: Navigator, player: Person) -> None:
    app.open_menu()
    session = app.session
    app.push_screen(
        LessonsDialog(session.people.get(player.id), chapters(scores_of(session.database, player.id)))
    )


async def _start(app: Navigator, player: Person, chapter: Chapter) -> None:
    await _next_position(app, await start_run(player, chapter, app.session))


async def _next_position(app: Navigator, run: Run) -> None:
    if exercise := run.exercise:
        app.show(ExerciseScreen(app.session.games.retry(exercise.record, exercise.view), run, app.session))
    else:
        await list_lessons(app, run.person)


class ChapterRow(ActionRow):
    def __init__(self, chapter: Chapter) -> None:
        super().__init__(chapter.id, chapter.title)
        self.chapter, self._label_width = chapter, 20

    def render(self) -> Content:
        chapter = self.chapter
        marks = "●" * chapter.best + "○" * (chapter.length - chapter.best)
        passed = f" {_('passed')}" if chapter.passed and self.size.width > 40 else ""
        label = f"{'›' if self._marked else ' '} {chapter.title}".ljust(self._label_width)
        if self._marked:
            return ink((label + marks + passed).ljust(self.size.width), "accent", "bold reverse on $ground")
        return ink(label, "ink", "bold") + ink(marks + passed, "gold" if chapter.best else "muted")


class LessonsDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "dialogs.tcss"]
    BINDINGS = [*UP_AND_DOWN]
    AUTO_FOCUS = ""
    escape = "menu"

    def __init__(self, player: Person, chapters: Sequence[Chapter]) -> None:
        heading = (
            _("Lessons for {name}").format(name=shown_name(player.name)) if player.name else _("Lessons")
        )
        super().__init__(heading, {"menu": _("Menu")})
        self._person, self._rows = player, {chapter.id: ChapterRow(chapter) for chapter in chapters}
        self._sentence = Words(id="explanation", classes="centred calm strong")
        self._next = self._rows[next_chapter(chapters).id]

    def body(self) -> ComposeResult:
        yield Words(_("● is a position that you got right at the first try."), classes="centred gap muted")
        yield Words(_("Watch out: in a few, the tip does not work."), classes="centred muted")
        first, *others, mixed = self._rows.values()
        yield from (first.add_class("gap"), *others, mixed.add_class("gap"), self._sentence)

    def on_mount(self) -> None:
        self.set_focus(self._next)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(row := event.widget, ChapterRow):
            self._sentence.update(row.chapter.sentence)
            self.call_after_refresh(row.scroll_visible, animate=False)

    def on_action_row_pressed(self, message: ActionRow.Pressed) -> None:
        self.post_message(requests.Run(_start, self._person, self._rows[message.name].chapter))


class ExerciseScreen(TablePage):
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "stop", N_("lessons"))]

    def __init__(self, link: Link, run: Run, session: Session) -> None:
        super().__init__()
        self.table = LiveTable(link, run.label, session, partial(ExerciseChoice, run))
        self._lesson_run = run

    def on_mount(self) -> None:
        self.work_on(self._practise)

    async def _practise(self) -> None:
        run = self._lesson_run
        await self.table.presenter.follow_turn()
        if not run.exercise:
            await self.table.note(run.chapter.title, run.result, {"lessons": _("Lessons")})
        self.post_message(requests.Run(_next_position, run))

    def action_stop(self) -> None:
        self.post_message(requests.Run(list_lessons, self._lesson_run.person))
