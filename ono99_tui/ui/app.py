"""The app: it makes each screen, hands it what it needs, and answers its requests."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import on
from textual.screen import Screen
from textual.timer import Timer

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.settings import THEMES, Settings
from ono99_tui.storage.settings_file import save_settings
from ono99_tui.table.link import Link
from ono99_tui.text import _
from ono99_tui.text.keyboards import number_row
from ono99_tui.text.language import use_language
from ono99_tui.ui import requests
from ono99_tui.ui.palette import textual_theme
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.terminal import TerminalApp

if TYPE_CHECKING:
    from datetime import date

    from ono99_tui.front.gathering import Hosting
    from ono99_tui.front.lessons import Run
    from ono99_tui.front.outlook import Suggestion
    from ono99_tui.table.lobby import ShutOut
    from ono99_tui.ui.looking_back import LookingBack
    from ono99_tui.ui.together import Together


class Ono99App(TerminalApp):
    """Screens are imported when they are first opened, which keeps the first frame early."""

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
        super().__init__(settings, ascii_only=ascii_only)
        self.club = club
        if self.animation_level != "full":  # TEXTUAL_ANIMATIONS asks this of every Textual app
            settings = replace(settings, reduced_motion=True)
        self.preferences = Preferences(settings, self._settings_changed)
        self._notices = Notices(partial(self.notify, severity="warning", timeout=12, markup=False))
        self._start, self._problems = start, problems
        self._link: Link | None = None
        self._together: Together | None = None
        self.shut_out: ShutOut | None = None
        """Why the app ended, if it started at a table that it could not reach or open."""
        self._unsaved_settings: dict[str, Any] = {}
        self._save_soon: Timer | None = None
        for name in THEMES:
            self.register_theme(textual_theme(name, self.colour_depth))
        # Setting `theme` the usual way would have every style sheet parsed twice before the first frame.
        self.set_reactive(Ono99App.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self._start(self)
        self._notices.report(*self._problems)
        for complaint in self.keymap_complaints:
            self._notices.say(complaint)

    async def on_unmount(self) -> None:
        self._leave_table()
        self._save_settings()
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
                self._unless_it_loses_a_game(partial(self.open, "menu"))
            case requests.Open(place):
                if self.screen.id == "more":
                    self.pop_screen()
                self.open(place)
            case requests.Join(typed, watch):
                self.join(typed, self.preferences.settings.first_name, watch=watch)
            case requests.Resume(game) if game.kind == Kind.HOSTED:
                self._with_friends().host_again(game)
            case requests.Resume(game):
                if link := self._notices.opened(self.club.resume(game)):
                    self.play(link)
            case requests.Rematch(last):
                self._unless_it_loses_a_game(lambda: self.play(self.club.rematch(last)))
            case requests.Climb(name, opponent):
                self.play(self.club.ladder_match(name, opponent))
            case requests.Study(name, None):
                self._list_lessons(name)
            case requests.Study(name, chapter) if chapter:
                self._look_back().lesson(name, chapter, self._practise)
            case requests.Practise(run):
                self._practise(run)
            case requests.GameOver(feed, record):
                self._look_back().game_over(feed, record, self._together.company if self._together else None)
            case requests.Follow(suggestion, last):
                self._unless_it_loses_a_game(partial(self._follow, suggestion, last))
            case requests.PlayDeal(record):
                self.play(self.club.same_deal(record))
            case requests.Replay(record):
                self.replay(record)
            case requests.Review(record):
                from ono99_tui.ui.screens.review import ReviewDialog

                self.push_screen(ReviewDialog(record))
            case requests.Retry(record, mistake):
                from ono99_tui.front.retry import Retry
                from ono99_tui.ui.screens.retry import RetryScreen

                retry = Retry(self.club, record, mistake)
                self.push_screen(RetryScreen(retry, self.preferences, self._notices))
            case requests.Explain(rules, bindings):
                from ono99_tui.ui.screens.help import HelpDialog

                self.push_screen(HelpDialog(rules, bindings))

    def open(self, place: requests.Place) -> None:
        preferences, settings, notices = self.preferences, self.preferences.settings, self._notices
        match place:
            case "menu":
                self._leave_table()  # first, so that the menu finds that game free to continue
                from ono99_tui.ui.screens.menu import MenuScreen

                self._show(MenuScreen(preferences, next(notices.readable(self.club.unfinished()), None)))
            case "play":
                if settings.offer_tutorial:
                    preferences.change(offer_tutorial=False)
                self.play(self.club.new_game(settings))
            case "host":
                from ono99_tui.front.gathering import Hosting

                self.host(settings, Hosting())
            case "join":
                from ono99_tui.ui.screens.join import JoinDialog

                self.push_screen(JoinDialog(preferences))
            case "learn":
                from ono99_tui.ui.screens.tutorial import TutorialScreen

                self._show(TutorialScreen(self.club.tutorial(settings.first_name), preferences, notices))
            case "seats":
                from ono99_tui.ui.screens.seats import SeatsForm

                self.push_screen(SeatsForm(preferences))
            case "rules":
                from ono99_tui.ui.screens.rules import RulesForm

                self.push_screen(RulesForm(preferences))
            case "settings":  # the menu is made anew afterwards, as its language may have changed
                from ono99_tui.ui.screens.settings import SettingsForm

                self.push_screen(SettingsForm(preferences), lambda _answer: self.open("menu"))
            case "more":
                from ono99_tui.ui.screens.more import MoreDialog

                self.push_screen(MoreDialog(settings))
            case "ladder":
                self._look_back().ladder(settings.first_name)
            case "lessons":
                self._list_lessons(settings.first_name)
            case "daily":
                self._look_back().daily(settings.first_name)
            case "games":
                self._look_back().games()
            case "statistics":
                self._look_back().statistics(settings.first_name)
            case "help":
                from ono99_tui.ui.screens.game import GameScreen
                from ono99_tui.ui.screens.help import HelpDialog

                self.push_screen(HelpDialog(settings.table_rules, GameScreen.all_bindings()))

    def start_at(self, place: requests.Place, day: "date | None" = None) -> None:
        self.open("menu")
        if day:
            self._look_back().daily(self.preferences.settings.first_name, day)
        else:
            self.open(place)

    def _list_lessons(self, name: str) -> None:
        from ono99_tui.front.lessons import chapters
        from ono99_tui.storage.lesson_scores import scores_of
        from ono99_tui.ui.screens.lessons import LessonsDialog

        self.open("menu")
        self.push_screen(LessonsDialog(name, chapters(self._notices.opened(scores_of(name)) or {})))

    def _practise(self, run: "Run") -> None:
        from ono99_tui.ui.screens.lessons import ExerciseScreen

        if exercise := run.exercise:
            link = self.club.retry(exercise.record, exercise.view)
            self._show(ExerciseScreen(link, run, self.preferences, self._notices))
        else:
            self._list_lessons(run.name)

    def _follow(self, suggestion: "Suggestion", last: Record) -> None:
        name = last.seats[last.own_seats[0]].name if last.own_seats else ""
        match suggestion.step:
            case "rematch":
                self.play(self.club.rematch(last))
            case "level":
                self.preferences.change(seats=self.preferences.settings.seats_at(suggestion.level))
                self.play(self.club.at_level(last, suggestion.level))
            case "ladder" | "summit":
                self._look_back().ladder(name, summit=suggestion.step == "summit")
            case "daily":
                self._look_back().daily(name)

    def _look_back(self) -> "LookingBack":
        from ono99_tui.ui.looking_back import LookingBack

        return LookingBack(
            self, self.club, self.preferences, self._notices, self.play, partial(self.open, "menu")
        )

    def host(self, table: Settings, asked: "Hosting") -> None:
        self._with_friends().host(table, asked)

    def join(self, link: str, name: str, *, watch: bool) -> None:
        self._with_friends().join(link, name, watch=watch)

    def _with_friends(self) -> "Together":
        from ono99_tui.ui.together import Together, Ways

        ways = Ways(self._show, partial(self.open, "menu"), self._give_up)
        self._together = self._together or Together(self, self.club, self.preferences, self._notices, ways)
        return self._together

    def _give_up(self, why: "ShutOut") -> None:
        self.shut_out = why
        self.exit()

    def play(self, link: Link) -> None:
        self._leave_table()
        self._link = link
        from ono99_tui.ui.screens.game import GameScreen

        self._show(GameScreen(link, self.preferences, self._notices))

    def replay(self, record: Record) -> None:
        """With no screen below it, closing the replay ends the app."""
        alone = len(self.screen_stack) == 1
        from ono99_tui.ui.screens.replay import ReplayScreen

        replay = ReplayScreen(record, self.preferences)
        self.push_screen(replay, lambda _answer: self.exit() if alone else None)

    async def action_quit(self) -> None:
        self._unless_it_loses_a_game(self.exit)

    def _unless_it_loses_a_game(self, leave: Callable[[], None]) -> None:
        """Ask first if a game could not be saved, or friends are left behind. Asking again is a yes."""
        words = self._together.warning() if self._together else ""
        if self.screen.id == "leaving" or not (words or (self._link and not self._link.save())):
            leave()
            return
        heading, stay = (_("Leave the table?"), _("Stay")) if words else (_("Leave this game?"), _("Play on"))
        words = words or _("It could not be saved, so it will be lost.")
        from ono99_tui.ui.screens.dialog import Question

        question = Question(heading, words, {"leave": _("Leave"), "stay": stay})
        question.id = "leaving"
        self.push_screen(question, lambda answer: leave() if answer == "leave" else None)

    def _leave_table(self) -> None:
        if self._together:
            self._together.leave()
        if self._link:
            self._link.close()
            self._link = None

    def _show(self, screen: Screen[Any]) -> None:
        """Make this the only screen."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _settings_changed(self, changes: Mapping[str, Any]) -> None:
        self.theme = self.preferences.settings.theme
        self.number_row = number_row(self.preferences.settings.number_row)
        if "language" in changes:
            use_language(changes["language"])
        self._unsaved_settings |= changes
        if self._save_soon is None:  # not at every key of a name
            self._save_soon = self.set_timer(0.3, self._save_settings)

    def _save_settings(self) -> None:
        unsaved, self._unsaved_settings, self._save_soon = self._unsaved_settings, {}, None
        if unsaved:
            self._notices.report(save_settings(unsaved))
