"""Defines the Textual app, which carries out the requests that screens post."""

from collections.abc import Callable, Sequence

from textual import on

from ono99_tui.app.features import EntryPoint, Features, OpenEntry
from ono99_tui.app.menu import entries, progress_lines
from ono99_tui.host.games import Games
from ono99_tui.i18n import _
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.database import Database
from ono99_tui.storage.problems import Problem
from ono99_tui.tui.context import (
    AppRequest,
    Explain,
    FollowAnswer,
    Go,
    Open,
    OpenReview,
    RunRoute,
    ShowResult,
)
from ono99_tui.tui.navigator import Navigator


class Ono99App(Navigator):
    """`Ono99App` is the full-screen front end. Once it is mounted, it calls `start` to show a screen."""

    CSS_PATH = "app.tcss"
    TITLE = "O'NO 99"

    def __init__(
        self,
        database: Database,
        games: Games,
        features: Features,
        settings: Settings,
        start: Callable[["Ono99App"], object],
        *,
        problems: Sequence[Problem] = (),
        ascii_only: bool = False,
    ) -> None:
        super().__init__(database, games, features, settings, ascii_only=ascii_only)
        self._start, self._problems = start, problems

    def on_mount(self) -> None:
        self._start(self)
        self.session.database.report_to(self.session.notices.report)
        self.session.notices.report(*self._problems)
        for complaint in self.keymap_complaints:
            self.session.notices.say(complaint)

    async def on_unmount(self) -> None:
        self.sit_at(None)
        self.save_settings()
        await self.tables_closed()

    @on(AppRequest)
    def answer(self, request: AppRequest) -> None:
        """Carry out a screen's request, unless that screen is no longer on top."""
        if not self.screen_stack or request.origin is not self.screen:
            return
        match request:
            case Open("menu"):
                self._leave(self.open_menu)
            case Open(name):
                if self.screen.id == "submenu":
                    self.pop_screen()
                self.open(name)
            case Go(step):
                self._leave(lambda: self.go(step(self.session)))
            case RunRoute(route=route, details=details):
                self.run_route(route, *details)
            case FollowAnswer(answer):
                self.follow_answer(answer)
            case ShowResult(record):
                self.go(record)
            case OpenReview(record):
                self.go(OpenEntry(self.session.features.coach.review, record))
            case Explain():
                self._explain(request)

    def open(self, name: str) -> None:
        """Open the core's screen or the entry point that has this name."""
        session = self.session
        match name:
            case "play":
                self.go(session.new_game())
            case "alone":
                self.go(session.play_alone())
            case "seats":
                from ono99_tui.tui.screens.forms import SeatsForm

                self.push_screen(SeatsForm(session))
            case "rules":
                from ono99_tui.tui.screens.forms import RulesForm

                self.push_screen(RulesForm(session.preferences))
            case "settings":
                from ono99_tui.tui.screens.forms import SettingsForm

                # The menu is made anew afterwards, as its language may have changed.
                self.push_screen(
                    SettingsForm(session.preferences, session.features.switches),
                    lambda _answer: self.open_menu(),
                )
            case _ if (entry := session.features.entry_point(name)).screen:
                self.go(OpenEntry(entry, session.player()))
            case _:
                self.run_route(_open_submenu, entry)

    async def action_quit(self) -> None:
        self._leave(self.exit)

    def _explain(self, request: Explain) -> None:
        from ono99_tui.tui.screens.help import AboutDialog, HelpDialog

        if request.rules:
            self.push_screen(HelpDialog(request.rules, request.players, request.bindings, request.about))
        else:
            self.push_screen(AboutDialog(request.about, request.bindings, self.session.settings))

    def _leave(self, then: Callable[[], None]) -> None:
        """Call `then`, but ask first if leaving the table would lose something.

        Leaving again while the question is open counts as yes.
        """
        if self.screen.id == "leaving" or not (asked := self.table and self.table.ask_before_leaving()):
            then()
            return
        from ono99_tui.tui.screens.base import Question

        question = Question(asked.heading, asked.warning, {"leave": _("Leave"), "stay": asked.stay})
        question.id = "leaving"
        self.push_screen(question, lambda answer: then() if answer == "leave" else None)


async def _open_submenu(app: Navigator, entry: EntryPoint) -> None:
    """Show the rows that are inside an entry point, with the player's progress in each."""
    from ono99_tui.tui.screens.menu import Submenu

    session, (row,) = app.session, entry.menu
    progress = await progress_lines(session, session.player())
    app.push_screen(Submenu(row, entries(session, entry.name, progress)))
