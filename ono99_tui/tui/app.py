"""Defines the Textual app, which carries out the requests that screens post."""

from collections.abc import Callable, Sequence

from textual import on
from textual.binding import Binding

from ono99_tui.app.features import Features, OpenEntry
from ono99_tui.app.menu import MenuEntry, entries
from ono99_tui.engine import Rules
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
            case Explain(rules, players_left, bindings):
                self._explain(rules, players_left, bindings)

    def open(self, name: str) -> None:
        """Open the core's screen or the entry point that has this name."""
        session, settings = self.session, self.session.settings
        match name:
            case "menu":
                self.open_menu()
            case "play":
                self.go(session.new_game())
            case "alone":
                self.go(session.play_alone())
            case "learning":
                rules = MenuEntry("help", "r", _("How to play"), _("The rules on one screen."))
                self._open_submenu(_("Learn"), [*entries(session, "learn"), rules])
            case "your games":
                self._open_submenu(_("Your games"), entries(session, "games"))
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
            case "help":
                from ono99_tui.tui.screens.game import GameScreen

                self._explain(settings.table_rules, len(settings.seats), GameScreen.all_bindings())
            case _:
                self.go(OpenEntry(session.features.entry_point(name), session.player()))

    async def action_quit(self) -> None:
        self._leave(self.exit)

    def _open_submenu(self, heading: str, choices: Sequence[MenuEntry]) -> None:
        from ono99_tui.tui.screens.menu import Submenu

        self.push_screen(Submenu(heading, choices))

    def _explain(self, rules: Rules, players_left: int, bindings: Sequence[Binding]) -> None:
        from ono99_tui.tui.screens.dialogs import HelpDialog

        self.push_screen(HelpDialog(rules, players_left, bindings))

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
