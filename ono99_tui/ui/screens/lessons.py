"""The list of lessons, and one position of a lesson on the real table."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.front.lessons import Chapter, ExerciseChoice, Run, next_chapter
from ono99_tui.front.notices import Notices
from ono99_tui.table.link import Link
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow
from ono99_tui.ui.widgets.words import Words, ink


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
    BINDINGS = [*UP_AND_DOWN]
    AUTO_FOCUS = ""
    escape = "menu"

    def __init__(self, name: str, chapters: Sequence[Chapter]) -> None:
        heading = _("Lessons for {name}").format(name=name) if name else _("Lessons")
        super().__init__(heading, {"menu": _("Menu")})
        self._person, self._rows = name, {chapter.id: ChapterRow(chapter) for chapter in chapters}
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
        self.post_message(requests.Study(self._person, self._rows[message.name].chapter))


class ExerciseScreen(TablePage):
    table: LiveTable
    BINDINGS = [HINT, bind("log", "log", N_("log")), bind("back", "stop", N_("lessons"))]

    def __init__(self, link: Link, run: Run, preferences: Preferences, notices: Notices) -> None:
        super().__init__()
        self.table = LiveTable(link, run.label, preferences, notices, partial(ExerciseChoice, run))
        self._lesson_run = run

    def on_mount(self) -> None:
        self.work_on(self._practise)

    async def _practise(self) -> None:
        run = self._lesson_run
        await self.table.presenter.follow_turn()
        if not run.exercise:
            await self.table.note(run.chapter.title, run.result, {"lessons": _("Lessons")})
        self.post_message(requests.Practise(run))

    def action_stop(self) -> None:
        self.post_message(requests.Study(self._lesson_run.name, None))
