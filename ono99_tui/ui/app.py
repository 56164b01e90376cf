"""The app: it answers each request of a screen with the next screen."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from textual import on

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front.club import Club
from ono99_tui.front.gathering import Hosting
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.settings import Settings
from ono99_tui.table.link import Link
from ono99_tui.text import _
from ono99_tui.ui import requests, routes, screens
from ono99_tui.ui.stage import Stage

if TYPE_CHECKING:
    from ono99_tui.ui.routes.together import Together


class Ono99App(Stage):
    CSS_PATH = "app.tcss"
    TITLE = "O'NO 99"

    def __init__(
        self,
        club: Club,
        settings: Settings,
        start: Callable[["Ono99App"], object],
        *,
        problems: Sequence[Problem] = (),
        ascii_only: bool = False,
    ) -> None:
        super().__init__(club, settings, ascii_only=ascii_only)
        self._start, self._problems = start, problems
        self._together: Together | None = None

    @property
    def together(self) -> "Together":
        self._together = self._together or routes.together.Together(self)
        return self._together

    def on_mount(self) -> None:
        self._start(self)
        self.notices.report(*self._problems)
        for complaint in self.keymap_complaints:
            self.notices.say(complaint)

    async def on_unmount(self) -> None:
        self.leave_table()
        self.save_settings()
        if self._together:
            await self._together.left()

    @on(requests.Request)
    def answer(self, request: requests.Request) -> None:
        if not self.screen_stack or request.origin is not self.screen:
            return
        if self._together and self._together.answer(request):
            return
        match request:
            case requests.Open("menu"):
                self._unless_it_loses_a_game(self.open_menu)
            case requests.Open(place):
                if self.screen.id == "more":
                    self.pop_screen()
                self.open(place)
            case requests.Join(typed, watch):
                self.together.join(typed, self.preferences.settings.first_name, watch=watch)
            case requests.Resume(game) if game.kind == Kind.HOSTED:
                self.together.host_again(game)
            case requests.Resume(game):
                if link := self.notices.opened(self.club.resume(game)):
                    self.play(link)
            case requests.Rematch(last):
                self._unless_it_loses_a_game(lambda: self.play(self.club.rematch(last)))
            case requests.Climb(name, opponent):
                self._start_playing(self.club.ladder_match(name, opponent))
            case requests.PlayDeal(record):
                self.play(self.club.same_deal(record))
            case requests.GameOver(feed, record):
                company = self._together.company if self._together else None
                self.go(routes.after_game.game_over, feed, record, company)
            case requests.Follow(suggestion, last):
                self._unless_it_loses_a_game(lambda: self.go(routes.after_game.follow, suggestion, last))
            case requests.Study(name, None):
                routes.studying.list_lessons(self, name)
            case requests.Study(name, chapter) if chapter:
                self.go(routes.studying.study, name, chapter)
            case requests.Practise(run):
                routes.studying.practise(self, run)
            case requests.Replay(record):
                self.replay(record)
            case requests.Review(record):
                self.push_screen(screens.review.ReviewDialog(record))
            case requests.Retry(record, mistake):
                retry = screens.retry.RetryScreen(self.club, record, mistake, self.preferences, self.notices)
                self.push_screen(retry)
            case requests.Explain(rules, bindings):
                self.push_screen(screens.help.HelpDialog(rules, bindings))

    def open(self, place: requests.Place) -> None:
        preferences, settings = self.preferences, self.preferences.settings
        match place:
            case "menu":
                self.open_menu()
            case "play":
                self._start_playing(self.club.new_game(settings))
            case "learn":
                link = self.club.tutorial(settings.first_name)
                self.show(screens.tutorial.TutorialScreen(link, preferences, self.notices))
            case "host":
                self.together.host(settings, Hosting())
            case "join":
                self.push_screen(screens.join.JoinDialog(preferences))
            case "more":
                self.push_screen(screens.more.MoreDialog(settings))
            case "seats":
                self.push_screen(screens.seats.SeatsForm(preferences))
            case "rules":
                self.push_screen(screens.rules.RulesForm(preferences))
            case "settings":  # the menu is made anew afterwards, as its language may have changed
                self.push_screen(screens.settings.SettingsForm(preferences), lambda _answer: self.open_menu())
            case "help":
                bindings = screens.game.GameScreen.all_bindings()
                self.push_screen(screens.help.HelpDialog(settings.table_rules, bindings))
            case "lessons":
                routes.studying.list_lessons(self, settings.first_name)
            case "ladder":
                self.go(routes.looking_back.ladder, settings.first_name)
            case "daily":
                self.go(routes.daily.deal, settings.first_name, date.today())
            case "claim":
                routes.looking_back.ask_to_claim(self, settings.first_name)
            case "games":
                self.go(routes.looking_back.games)
            case "statistics":
                self.go(routes.looking_back.statistics, settings.first_name)

    def start_at(self, place: requests.Place, day: date | None = None) -> None:
        self.open_menu()
        if day:
            self.go(routes.daily.deal, self.preferences.settings.first_name, day)
        else:
            self.open(place)

    def replay(self, record: Record) -> None:
        """With no screen below it, closing the replay ends the app."""
        alone = len(self.screen_stack) == 1
        replay = screens.replay.ReplayScreen(record, self.preferences)
        self.push_screen(replay, lambda _answer: self.exit() if alone else None)

    def _start_playing(self, link: Link) -> None:
        if self.preferences.settings.offer_tutorial:
            self.preferences.change(offer_tutorial=False)
        self.play(link)

    def leave_table(self) -> None:
        if self._together:
            self._together.leave()
        super().leave_table()

    async def action_quit(self) -> None:
        self._unless_it_loses_a_game(self.exit)

    def _unless_it_loses_a_game(self, leave: Callable[[], None]) -> None:
        """Ask first if friends are left behind, or a game could not be saved. Asking again is a yes."""
        if self.screen.id == "leaving":
            leave()
        elif self._together and (warning := self._together.warning()):
            self._ask_before(leave, _("Leave the table?"), warning, stay=_("Stay"))
        elif self.link and not self.link.save():
            warning = _("It could not be saved, so it will be lost.")
            self._ask_before(leave, _("Leave this game?"), warning, stay=_("Play on"))
        else:
            leave()

    def _ask_before(self, leave: Callable[[], None], heading: str, warning: str, stay: str) -> None:
        question = screens.dialog.Question(heading, warning, {"leave": _("Leave"), "stay": stay})
        question.id = "leaving"
        self.push_screen(question, lambda answer: leave() if answer == "leave" else None)
