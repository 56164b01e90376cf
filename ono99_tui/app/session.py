"""Defines the `Session`, which decides where each choice leads, and `Notices`, which reports problems."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from ono99_tui.app.features import (
    ORDINARY_MODE,
    Destination,
    Details,
    Features,
    Level,
    Mode,
    OpenEntry,
    Suggestion,
    suggest_rematch,
)
from ono99_tui.characters.portraits import face_of
from ono99_tui.engine.record import PERSON, PRACTICE, Record, Seat
from ono99_tui.host.games import Games, Setup
from ono99_tui.host.link import Link
from ono99_tui.host.seating import take_seats
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _, ngettext
from ono99_tui.i18n.typed import printable
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences, with_current_people
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.problems import CannotOpen, CannotSave, Problem
from ono99_tui.storage.summary import Summary, including, summarise
from ono99_tui.text.names import name_or_you
from ono99_tui.text.problems import describe

T = TypeVar("T")

MOST_AT_ONCE = 3
"""One report describes at most this many problems. Any more are only counted."""
_SLOW_SECONDS = 1


class Notices:
    """Tells the player about problems and other news, through a front end's `say` function."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._said: set[object] = set()

    def say(self, words: str) -> None:
        self._say(printable(words))

    @contextmanager
    def if_slow(self, words: str) -> Iterator[None]:
        """Say these words if the `with` block keeps the player waiting."""
        apology = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self.say, words)
        try:
            yield
        finally:
            apology.cancel()

    def report(self, *problems: Problem | None) -> None:
        """Tell the player each problem that they have not been told yet. `None` is ignored."""
        with self._batch() as tell:
            for problem in filter(None, problems):
                tell(problem)

    def report_always(self, *problems: Problem | None) -> None:
        """Report why the player's request failed. Unlike `report`, it repeats a problem already told."""
        self._said.difference_update(map(_subject, filter(None, problems)))
        self.report(*problems)

    def or_report(self, thing: T | CannotOpen) -> T | None:
        """Return the thing that the player asked for.

        If it is a `CannotOpen`, report it and return `None`.
        """
        if isinstance(thing, CannotOpen):
            self.report_always(thing)
            return None
        return thing

    def readable(self, things: Iterable[T | CannotOpen]) -> Iterator[T]:
        """Yield the things that could be opened, and report the others."""
        with self._batch() as tell:
            for thing in things:
                if isinstance(thing, CannotOpen):
                    tell(thing)
                else:
                    yield thing

    @contextmanager
    def _batch(self) -> Iterator[Callable[[Problem], None]]:
        """Provide a function that tells new problems up to `MOST_AT_ONCE`. At the end, count the rest."""
        news = 0

        def tell(problem: Problem) -> None:
            nonlocal news
            if (subject := _subject(problem)) not in self._said:
                self._said.add(subject)
                news += 1
                if news <= MOST_AT_ONCE:
                    self.say(describe(problem))

        try:
            yield tell
        finally:  # The caller of `readable` may stop before the end.
            if (more := news - MOST_AT_ONCE) > 0:
                message = ngettext("There is {count} more problem.", "There are {count} more problems.", more)
                self.say(message.format(count=more))


def _subject(problem: Problem) -> object:
    """Return the key for spotting a repeated problem. All failures to save count as the same one."""
    return CannotSave if isinstance(problem, CannotSave) else problem


Step = Callable[["Session"], Destination]
"""A step is an action on the session, such as starting a game, that returns where to go next."""


class Session(NamedTuple):
    """A `Session` is one run of the program: its settings, its database and its games."""

    database: Database
    games: Games
    features: Features
    preferences: Preferences
    notices: Notices

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def people(self) -> People:
        return People(self.database)

    def refresh_people(self) -> None:
        """Update the settings for anyone who has been merged or forgotten, here or in another window."""
        self.preferences.settings = with_current_people(self.settings, self.people)

    def seated(self) -> list[Person]:
        """Return the people who have a seat in the settings, as they are now."""
        self.refresh_people()
        return self.people.get_each(self.settings.seated)

    def player(self) -> Person:
        """Return the first person in the settings, whom the menu and its modes are for."""
        return next(iter(self.seated()), None) or self.people.get(self.settings.people[0])

    def person_at(self, seat: Seat) -> Person:
        """Return the person in one of this device's seats. If the seat matches nobody stored, the id is 0."""
        person = self.people.get(seat.person) if seat.person else self.people.find(seat.name)
        return person or Person(0, seat.name)

    def face_at(self, seat: Seat) -> str:
        return face_of(self.person_at(seat))

    def start(self, mode: Mode[Details], *details: Details.args, **named: Details.kwargs) -> Link:
        """Start a game of this mode, and return a link to it. The details go to the mode's `deal`."""
        return self.games.start(self._setup(mode, *details, **named))

    def start_once(
        self,
        is_it: Callable[[Summary], bool],
        mode: Mode[Details],
        *details: Details.args,
        **named: Details.kwargs,
    ) -> Link | None:
        """Continue or start a game that allows one try. `is_it` recognises it among the unfinished games.

        If it cannot be opened, as when another window has it, say so and return `None`.
        """
        return self.notices.or_report(self.games.start_once(self._setup(mode, *details, **named), is_it))

    def _setup(self, mode: Mode[Details], *details: Details.args, **named: Details.kwargs) -> Setup:
        self.stop_offering_tutorial()
        setup = mode.deal(*details, **named)
        return setup if setup.kind == PRACTICE else setup._replace(kind=mode.kind)

    def new_game(self) -> Link:
        people = self.seated()
        return self.start(ORDINARY_MODE, self.settings, people)

    def play_alone(self) -> Link:
        """Give the other people's seats to bots in the settings, and start a game."""
        player = self.player()
        self.preferences.change(**self.settings.changes_to_seat([player.id]))
        return self.new_game()

    def games_to_continue(self, player: Person) -> Iterator[Summary]:
        """Yield the unfinished games that no window has open: first the player's, and then other people's."""
        others = []
        for game in self.notices.readable(self.games.unfinished()):
            # A game whose people have all been forgotten is not offered.
            if not game.in_use and (any(game.people) or not game.people):
                if game.belongs_to(player.id):
                    yield game
                else:
                    others.append(game)
        yield from others

    def describe_saved(self, game: Summary, player: Person) -> str:
        """Return a few words on an unfinished game. If it is not the player's, they say whose it is."""
        words = self.features.mode_of(game.kind).describe_saved(game)
        return words if game.belongs_to(player.id) else f"{', '.join(map(name_or_you, game.names))}: {words}"

    def rematch(self, last: Record) -> Link:
        return self.games.start(self.features.mode_of(last.kind).rematch(last))

    def resume(self, game: Summary) -> Destination:
        """Continue a saved game, at its mode's entry point if it has one. Return `None` if it cannot open."""
        if entry := self.features.mode_of(game.kind).resume:
            return OpenEntry(entry, game)
        return self.notices.or_report(self.games.resume(game))

    def suggest(self, record: Record, games: Sequence[Summary]) -> Suggestion:
        """Return what to do after a game. The game's mode is asked first, and then each mode's `invite`.

        The default is a rematch. It is the only suggestion unless the game had a bot, and exactly one known
        person at this keyboard.
        """
        rematch = suggest_rematch(_("Another game? A rematch keeps the score."))
        if not record.own_person or len(record.own_seats) != 1 or len(record.people) == len(record.seats):
            return rematch
        if own := self.features.mode_of(record.kind).suggest(record, games):
            return own
        with_this = including(games, summarise("", record))
        person = self.people.get(record.own_person)
        invitations = (mode.invite(person, with_this) for mode in self.features.modes())
        return next(filter(None, invitations), rematch)

    def follow(self, suggestion: Suggestion, last: Record) -> Destination:
        """Carry out a suggestion that was made after the game `last`, and return where it leads."""
        match suggestion.step:
            case "rematch":
                return self.rematch(last)
            case "review":
                return OpenEntry(self.features.coach.review, last)
            case Level(level):
                self.preferences.change(seats=self.settings.seats_at(level))
                line_up = Settings(seats=tuple(seat.bot or PERSON for seat in last.seats)).seats_at(level)
                return self.games.start(
                    Setup(last.rules, take_seats(line_up, [last.seats[last.own_seats[0]]]))
                )
            case entry:
                return entry

    def stop_offering_tutorial(self) -> None:
        if self.settings.offer_tutorial:
            self.preferences.change(offer_tutorial=False)

    async def history(self) -> list[Summary]:
        """Return the finished games, oldest first. A long history with no index can take a minute to read."""
        with self.notices.if_slow(_("Reading your games. That is slow only the first time.")):
            return list(self.notices.readable(await in_thread(self.games.finished)))


class FrontEnd(Protocol):
    """This is what both front ends have in common. A route that shows nothing itself needs no more."""

    session: Session
