"""Runs line mode: it goes from one game or entry point to the next, until the player leaves."""

import asyncio
import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ono99_tui.app.features import Destination, Features, OpenEntry, Page, TextBox
from ono99_tui.app.menu import entries, progress_lines
from ono99_tui.app.presenter import Presenter
from ono99_tui.app.remarks import ending_of
from ono99_tui.app.scores import Rivalry, rivalry_at, series_score
from ono99_tui.app.session import Notices, Session, Step
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.record import Record
from ono99_tui.host.games import Games
from ono99_tui.host.link import Link, Welcome
from ono99_tui.i18n import N_, _, translate, use_language
from ono99_tui.i18n.keyboards import number_row
from ono99_tui.line_mode import reports
from ono99_tui.line_mode.console import Commands, Console, GoTo, Quit, no_commands
from ono99_tui.line_mode.display import LineDisplay
from ono99_tui.line_mode.settings import SettingsCommands
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences, save_with_names
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import name_or_you, seat_names


class LineMode:
    """`LineMode` is the front end that plays in sentences. A feature's `lines` routes get this object."""

    def __init__(
        self, console: Console, database: Database, games: Games, features: Features, settings: Settings
    ) -> None:
        self.console = console
        preferences = Preferences(settings, self._settings_changed)
        self.session = Session(database, games, features, preferences, Notices(console.say))
        database.report_to(self.session.notices.report)
        self._player = settings.people[0]
        self.settings_commands = SettingsCommands(self.session, lambda: self.player)
        self._last_table: Commands = no_commands
        self._stars: Mapping[int, int] = {}
        self._typed = {
            entry.typed.word: (entry, entry.typed) for entry in features.entry_points() if entry.typed
        }
        console.words += [N_("new"), N_("alone"), N_("home"), *self._typed]
        console.verbs += [word for word, (_entry, typed) in self._typed.items() if typed.takes_words]
        console.extras = self._answer
        console.exits = [
            "new",
            "alone",
            *(word for word, (_entry, typed) in self._typed.items() if typed.leaves_game),
        ]
        asides = {word: partial(self._open, word) for word in self._typed.keys() - console.exits}
        console.asides = {"home": self._tell_progress, **asides}

    @property
    def player(self) -> Person:
        """Return the person whom the commands are for: the first in the latest game or in the settings."""
        person = self.session.people.get(self._player)
        return self.session.player() if person.forgotten else person

    async def run(self, first: Step | None, *, greet: bool) -> None:
        """Take the first step, and go wherever it leads until the player leaves.

        With no first step, offer the saved games, as the menu does. With `greet`, a newcomer first hears the
        features' greetings.
        """
        if greet and self.session.settings.offer_tutorial:
            self.console.say(
                *(translate(typed.greeting) for _entry, typed in self._typed.values() if typed.greeting)
            )
        step = partial(self._go, first(self.session)) if first else self.saved_or_new_game
        with contextlib.suppress(Quit):
            while True:
                try:
                    if (destination := await step()) is None:
                        return
                    step = partial(self._go, destination)
                except GoTo as leaving:
                    self.console.leave_warning = lambda: ""
                    step = partial(self._open, leaving.word)

    async def saved_or_new_game(self) -> Destination:
        """Offer each unfinished game in turn, and start a new game if the player continues none."""
        session, player = self.session, self.player
        games = session.games_to_continue(player)
        game = next(games, None)
        while game:
            question = _("Continue your game ({game})? Type yes, no for a new game, or older.")
            described = session.describe_saved(game, player)
            answer = await self.console.ask(question.format(game=described), "yes", "no", "older")
            if answer == "yes" and (destination := session.resume(game)):
                return destination
            if answer == "no":
                self.console.say(_("Your unfinished game is kept."))
                break
            if (older := next(games, None)) or answer == "yes":
                game = older
            else:
                self.console.say(_("There is no older game."))
        return session.new_game()

    def sit_down(self, link: Link) -> LineDisplay:
        """Prepare for a game that the player is about to follow, and return its display."""
        welcome = link.welcome
        label = self.session.features.mode_of(welcome.kind).table_label(welcome)
        display = LineDisplay(self.console, welcome, label, remarks=self.session.settings.remarks)
        self.console.leave_warning = lambda: (
            "" if link.save() else _("It could not be saved, so it will be lost.")
        )
        if welcome.own_seats:
            self._player = welcome.seats[welcome.own_seats[0]].person or self._player
        if any(seat.bot in CHARACTERS for seat in welcome.seats):
            display.recalling = asyncio.create_task(self._recall(welcome))
        return display

    async def _recall(self, welcome: Welcome) -> Rivalry:
        return rivalry_at(welcome.seats, welcome.own_seats, await self.session.history())

    def tell_ending(self, record: Record, games: Sequence[Summary], stars: Mapping[int, int]) -> None:
        ending = ending_of(record, games, stars, remarks=self.session.settings.remarks)
        self.console.say(*ending.lines(seat_names(record.seats, record.own_seats)))

    async def review(self, record: Record) -> None:
        await self._go(OpenEntry(self.session.features.coach.review, record))

    async def _go(self, destination: Destination) -> Destination:
        """Go to a destination, and return where that leads."""
        match destination:
            case None:
                return None
            case OpenEntry(entry=entry, details=details):
                assert entry.lines, f"{entry.name} has no lines"
                return await entry.lines(self, *details)
            case Record() as record:
                return await self._after_game(self.session.people.with_current_names(record))
            case Page() as page:
                return await self._show(page)
            case link:
                return await self._follow(link)

    async def _show(self, page: Page) -> Destination:
        """Say a page, and ask its question until an answer leads away from it."""
        if page.text_box:
            return await self._ask_for_text(page, page.text_box)
        numbered = [answer for answer in page.answers.values() if answer.then and not answer.word]
        by_number = {str(number): answer for number, answer in enumerate(numbered, 1)}
        answers = by_number | {answer.word: answer for answer in page.answers.values() if answer.word}
        self.console.say(*filter(None, [*page.text, page.to_copy]))
        self.console.say(
            *(f"{n}. {answer.label.rstrip('…')}. {answer.detail}".strip() for n, answer in by_number.items())
        )
        if page.to_copy:
            self.console.offer_to_copy(page.to_copy)
        prompt = page.prompt or f"{page.question} {_('Type a number.') if numbered else _('Type yes or no.')}"
        while True:
            typed = await (
                self.console.choose(prompt, answers) if numbered else self.console.ask(prompt, "no", *answers)
            )
            answer = answers[typed]
            destination = await answer.then(self) if answer.then else None
            if not answer.returns:
                return destination
            if onward := await self._go(destination):
                return onward

    async def _ask_for_text(self, page: Page, box: TextBox) -> Destination:
        """Ask until the box can use what is typed. An empty line or `no` cancels."""
        self.console.say(*page.text, page.question)
        route = page.answers["cancel"].then
        while (typed := await self.console.hear()) not in ("", "no"):
            if found := box.read(typed):
                return await found(self)
            if not await self.console.obey(typed):
                self.console.say(box.complaint, page.question)
        return await route(self) if route else None

    async def _open(self, word: str, rest: str = "") -> Destination:
        """Open the entry point that a typed word stands for, or start a game for `new` and `alone`."""
        if word in ("new", "alone"):
            return self.session.new_game() if word == "new" else self.session.play_alone()
        entry, typed = self._typed[word]
        return await self._go(OpenEntry(entry, self.player, *([rest] if typed.takes_words else [])))

    async def _tell_progress(self, _rest: str) -> None:
        progress = await progress_lines(self.session, self.player)
        rows = entries(self.session, "main", progress)
        self.console.say(
            f"{name_or_you(self.player.name)}.",
            *(f"{each.label}: {each.detail}" for each in rows),
            self._anywhere(),
        )

    async def _follow(self, link: Link) -> Record:
        """Play a game to its end, and return its record. If the player leaves first, save the game."""
        self.session.stop_offering_tutorial()
        display = self.sit_down(link)
        presenter, self._last_table = Presenter(link, display, self.session), display.answer
        with contextlib.closing(link):
            try:
                record, self._stars = await presenter.follow_game(), presenter.stars
                return record
            except (Quit, GoTo, asyncio.CancelledError) as leaving:
                self._last_table = no_commands
                if link.welcome.own_seats and link.save() and not presenter.lost:
                    self.console.say(
                        _("Your unfinished game is kept.")
                        if isinstance(leaving, GoTo)
                        else _("The game is saved. Run ono99-tui --plain to continue it.")
                    )
                raise

    async def _after_game(self, record: Record) -> Destination:
        """Tell how the game ended, and return where the player chooses to go next."""
        session, console = self.session, self.console
        games = await session.history()
        self.tell_ending(record, games, self._stars)
        table, self._last_table, self._stars = self._last_table, no_commands, {}
        mode = session.features.mode_of(record.kind)
        if mode.next_page and (onward := await mode.next_page(self, record)):
            return onward
        if mode.result_lines:
            await mode.result_lines(self, record)
        suggestion = session.suggest(record, games)
        console.say(*filter(None, [series_score(record, games)]))
        console.say(_("{words} For that, type go.").format(words=suggestion.words))
        console.say_once(self._anywhere())
        question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
        while (answer := await console.ask(question, "no", "yes", "review", "go", also=table)) != "no":
            if answer == "yes":
                return session.rematch(record)
            if answer == "go" and suggestion.step != "review":
                return session.follow(suggestion, record)
            await self.review(record)
        return None

    def _answer(self, command: str) -> Iterable[str] | None:
        """Answer the commands that work at every prompt: settings and help."""
        settings = self.session.settings
        match command.partition(" "):
            case "settings", "", "":
                return self.settings_commands.listed()
            case "set", " ", words:
                return self.settings_commands.set(words)
            case "commands", "", "":
                return self._commands()
            case "help", "", "":
                return [*reports.how_to_play(settings.table_rules, len(settings.seats)), *self._commands()]
        return None

    def _commands(self) -> list[str]:
        explained = [translate(typed.help) for _entry, typed in self._typed.values() if typed.help]
        return [*reports.commands(), self._anywhere(), *explained]

    def _anywhere(self) -> str:
        """Return the sentence that lists the commands that work at any time."""
        words = [
            "home",
            "settings",
            "new",
            *(["alone"] if len(self.session.settings.seated) > 1 else []),
            *(word for word, (_entry, typed) in self._typed.items() if not typed.help),
        ]
        return _("At any time: {commands}.").format(commands=", ".join(map(translate, words)))

    def _settings_changed(self, changes: Mapping[str, Any]) -> None:
        settings = self.session.settings
        if "people" in changes:
            self._player = settings.people[0]
        if "language" in changes:
            use_language(settings.language)
        self.console.number_row = number_row(settings.number_row)
        self.session.notices.report(
            save_with_names(changes, self.session.people, self.session.features.switches)
        )
