"""What comes before and after a game in line mode: continuing, the ladder, the daily deal, and what next."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from functools import partial

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front import daily
from ono99_tui.front.club import Club
from ono99_tui.front.gathering import Hosting, OwnGathering
from ono99_tui.front.notices import Notices
from ono99_tui.front.outlook import Suggestion, series_score, suggest
from ono99_tui.front.past import after_claiming, climbed_without_a_name, finished_games
from ono99_tui.front.presenter import Presenter
from ono99_tui.plain import reports
from ono99_tui.plain.console import Commands, Console, GoTo, Quit, no_commands
from ono99_tui.plain.display import LineDisplay
from ono99_tui.plain.friends import LineGuest
from ono99_tui.plain.hosting import LineHost
from ono99_tui.plain.ladder import choose_rung
from ono99_tui.plain.lessons import study
from ono99_tui.plain.review import LineReview
from ono99_tui.plain.settings import Preferences
from ono99_tui.plain.statistics import statistics
from ono99_tui.plain.tutorial import learn
from ono99_tui.storage.ladder import climb_of
from ono99_tui.storage.settings import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.table.link import Link
from ono99_tui.text import _, ladder
from ono99_tui.text.tables import describe_saved

PLACES = ("new", "ladder", "daily", "learn", "lessons", "friends")
"""Typed at any prompt, each of these leaves it for `LineMode._visit`."""


class LineMode:
    def __init__(self, console: Console, notices: Notices, club: Club, settings: Settings) -> None:
        self._console, self._notices, self._club = console, notices, club
        self._preferences = Preferences(settings, console, notices)
        self._last_table: Commands = no_commands
        console.extras, console.places = self._answer, PLACES

    @property
    def _settings(self) -> Settings:
        return self._preferences.settings

    async def play(self, first_game: Callable[[], Link] | None = None) -> None:
        """With no first game, offer the saved ones, as the menu does."""

        async def start() -> Link | None:
            return first_game() if first_game else await self._saved_or_new_game()

        await self._run(start)

    async def go_to(self, place: str, day: date | None = None) -> None:
        await self._run(
            partial(self._game_at, place, self._settings.first_name, day)
            if day
            else partial(self._visit, place)
        )

    async def host(self, table: Settings, asked: Hosting) -> None:
        await self._run(partial(self._host, table, asked), offer_tutorial=False)

    async def join(self, link: str, name: str, *, watch: bool) -> None:
        async def visit() -> None:
            gathering = await self._club.join(link, name, watch=watch)
            await LineGuest(self._console, self._notices, self._club, self._preferences, gathering).attend()

        await self._run(visit, offer_tutorial=False)

    async def _host(self, table: Settings, asked: Hosting) -> None:
        gathering = await self._club.host(table, asked)
        await self._as_host(gathering).open(table, asked.people)

    def _as_host(self, gathering: OwnGathering) -> LineHost:
        return LineHost(self._console, self._notices, self._club, self._preferences, gathering)

    async def _run(
        self, start: Callable[[], Awaitable[Link | Record | None]], *, offer_tutorial: bool = True
    ) -> None:
        if offer_tutorial and self._settings.offer_tutorial:
            self._console.say(_("New here? Type learn for one guided round."))
        with contextlib.suppress(Quit):
            while True:
                try:
                    return await self._play_on(await start())
                except GoTo as leaving:
                    self._console.safe_to_quit = lambda: True
                    start = partial(self._visit, leaving.place)

    async def _visit(self, place: str) -> Link | Record | None:
        name = self._preferences.player
        match place:
            case "new":
                return self._club.new_game(self._settings)
            case "friends":
                await self._host(self._settings, Hosting())
                return None
            case "lessons":
                await study(self._console, self._notices, self._club, self._settings, name)
                return None
            case "learn":
                await learn(self._console, self._club.tutorial(name), self._settings, self._notices)
                self._preferences.change(offer_tutorial=False)
                return await self._saved_or_new_game()
        return await self._game_at(place, name)

    def _answer(self, command: str) -> Iterable[str] | None:
        """The commands that need more than a table."""
        match command.partition(" "):
            case "stats", "", "":
                return statistics(self._history(), self._club, self._notices, self._preferences.player)
            case "settings", "", "":
                return self._preferences.listed()
            case "set", " ", words:
                return self._preferences.set(words)
            case "mine", "", "":
                return [self._claim()]
            case "commands", "", "":
                return _commands()
            case "help", "", "":
                return [*reports.how_to_play(self._settings.table_rules), *_commands()]
        return None

    def _claim(self) -> str:
        if not self._settings.first_name.strip():
            return _("First give your name, as in: set name Ann.")
        return after_claiming(*self._club.claim(self._settings.first_name), self._notices)

    def _history(self) -> list[Summary]:
        """For a command, which must answer before the next line is read."""
        return list(self._notices.readable(self._club.finished()))

    async def _play_on(self, game: Link | Record | None) -> None:
        """A record is a game that is already over."""
        while game:
            record = game if isinstance(game, Record) else await self._follow(game)
            game = await self._what_next(record)

    async def _saved_or_new_game(self) -> Link | None:
        for game in self._notices.readable(self._club.unfinished()):
            question = _("Continue your game ({game})? Type yes, no for a new game, or older.")
            answer = await self._console.ask(question.format(game=describe_saved(game)), "yes", "no", "older")
            if answer == "yes" and game.kind == Kind.HOSTED:
                if gathering := self._notices.opened(await self._club.host_again(game, self._settings)):
                    await self._as_host(gathering).attend()
                    return None
            elif answer == "yes" and (link := self._notices.opened(self._club.resume(game))):
                return link
            if answer == "no":
                self._console.say(_("Your unfinished game is kept."))
                break
        return self._club.new_game(self._settings)

    async def _game_at(self, place: str, name: str, day: date | None = None) -> Link | Record | None:
        games = await finished_games(self._club, self._notices)
        if place == "daily":
            return daily.take_up(self._club, self._notices, games, name, day or date.today())
        climb = climb_of(name, games)
        if climbed_without_a_name(climb, games):
            self._console.say(_("Did you climb before you had a name? Then type mine, and ladder again."))
        opponent = await choose_rung(self._console, climb, tutor=self._settings.for_person(name).tutor)
        return self._club.ladder_match(name, opponent)

    async def _follow(self, link: Link) -> Record:
        display = LineDisplay(self._console, link.welcome, remarks=self._settings.remarks)
        presenter = Presenter(link, display, lambda: self._settings, self._notices)
        self._console.safe_to_quit, self._last_table = link.save, display.answer
        if own_seats := link.welcome.own_seats:
            self._preferences.player = link.welcome.seats[own_seats[0]].name
        with contextlib.closing(link):
            try:
                return await presenter.follow_game()
            except (Quit, GoTo, asyncio.CancelledError):
                if link.save() and not presenter.lost:
                    self._console.say(_("The game is saved. Run ono99-tui --plain to continue it."))
                raise

    async def _what_next(self, record: Record) -> Link | Record | None:
        games, say = await finished_games(self._club, self._notices), self._console.say
        suggestion = suggest(record, games)
        if record.kind is Kind.DAILY:
            result = await daily.daily_result(self._club, record, games)
            say(result.headline, *result.facts, _("One line for a friend. It gives no card away."))
            say(result.line_to_share)
            self._console.copy(result.line_to_share)
        if suggestion.step == "summit":
            say(_("You are the champion!"), *ladder.summit(climb_of(record.own_name, games)))
        say(
            *filter(None, [series_score(record, games)]),
            _("{words} For that, type go.").format(words=suggestion.words),
        )
        self._console.say_once(_anywhere())
        question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
        while (
            answer := await self._console.ask(question, "no", "yes", "review", "go", also=self._last_table)
        ) != "no":
            if answer == "yes":
                return self._club.rematch(record)
            if answer == "go" and suggestion.step != "review":
                return await self._take(suggestion, record)
            await LineReview(self._console, self._notices, self._club, self._settings).go_through(record)
        return None

    async def _take(self, suggestion: Suggestion, record: Record) -> Link | Record | None:
        if suggestion.step == "rematch":
            return self._club.rematch(record)
        if suggestion.step == "level":
            self._preferences.change(seats=self._settings.seats_at(suggestion.level))
            return self._club.at_level(record, suggestion.level)
        return await self._game_at(suggestion.step, record.own_name)


def _commands() -> list[str]:
    return [*reports.commands(), _anywhere(), _("To claim the games played without a name, type mine.")]


def _anywhere() -> str:
    return _(
        "At any time: stats, settings, new, ladder, daily, lessons, friends, or learn for one guided round."
    )
