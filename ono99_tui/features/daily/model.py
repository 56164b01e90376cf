"""Reads a person's daily deals from the history: each day's result, and the streak."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta, timezone
from functools import cache
from operator import attrgetter
from typing import NamedTuple, Self

from ono99_tui.app.album import AlbumPart, Goal
from ono99_tui.app.session import Session
from ono99_tui.engine.record import Record
from ono99_tui.features.puzzles.progress import PuzzleProgress, PuzzleResult
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import ordinal

DAILY_KIND = "daily"
_SMALL_HOURS = 6 * 3600
"""A game with no UTC offset may count for the day before until this many seconds after midnight."""


def day_of(game: Summary | Record) -> str:
    """Return the date of a game's deal as YYYY-MM-DD, or an empty string if its record has none."""
    return str(game.mode_data.get("day", ""))


def first_tries(person: int, games: Iterable[Summary]) -> dict[str, Summary]:
    """Return the person's earliest game of each daily deal, by the deal's date. Only that game counts."""
    own = (game for game in games if game.kind == DAILY_KIND and game.people == (person,))
    return {day_of(game): game for game in sorted(own, key=attrgetter("started"), reverse=True)}


def played_on_the_day(tries: Mapping[str, Summary]) -> set[str]:
    """Return the dates whose deal was started on that same date, by the player's local time back then.

    An old record has no UTC offset. It counts if it was on time by either the offset of the earliest record
    that has one, or this computer's time zone. Its first six hours after midnight count as the evening
    before, because the player may have been further west.
    """
    known = [game for game in tries.values() if game.utc_offset is not None]
    likely = min(known, key=attrgetter("started")).utc_offset if known else None

    def on_time(game: Summary) -> bool:
        if game.utc_offset is not None:
            return _date_at(game.started, game.utc_offset) == day_of(game)
        return any(_date_at(game.started - _SMALL_HOURS, offset) <= day_of(game) for offset in (likely, None))

    return {day for day, game in tries.items() if on_time(game)}


def days_in_a_row(person: int, games: Iterable[Summary], today: date) -> int:
    """Return the person's streak: how many deals in a row they played on the deal's own day, won or lost.

    The streak may end yesterday, since today's deal may still be unplayed. It may also end tomorrow, since
    after a flight to the west that deal may have been played already.
    """
    on_time = played_on_the_day(first_tries(person, games))
    recent = (today + timedelta(days=ahead) for ahead in (1, 0, -1))
    last, count = next((day for day in recent if str(day) in on_time), today), 0
    while str(last - timedelta(days=count)) in on_time:
        count += 1
    return count


def _date_at(moment: float, utc_offset: int | None) -> str:
    """Return a timestamp's date as YYYY-MM-DD, at a UTC offset in minutes, or in local time for `None`."""
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    return str(datetime.fromtimestamp(moment, zone).date())


class Day(NamedTuple):
    """A `Day` says how one person did at one date's deal and puzzle."""

    date: date
    begun: bool
    place: int | None
    """This is the place in which the person finished. It is `None` until the game is over."""
    on_the_day: bool
    """This says whether the deal was started on its own date, as a streak requires."""
    puzzle: PuzzleResult


class Days:
    """Holds one person's streak, and gives their `Day` for any date, as in `days[date]`."""

    def __init__(
        self,
        database: Database,
        person: int,
        finished: list[Summary],
        unfinished: Iterable[Summary],
        today: date,
    ) -> None:
        self.today, self.streak = today, days_in_a_row(person, finished, today)
        self._tries = first_tries(person, unfinished) | first_tries(person, finished)
        self._on_the_day = played_on_the_day(self._tries)
        self._puzzle_on = cache(PuzzleProgress(database, person).on)

    @classmethod
    async def load(cls, session: Session, player: Person) -> Self:
        finished = await session.history()
        unfinished = session.notices.readable(session.games.unfinished())
        return cls(session.database, session.people.get(player.id).id, finished, unfinished, date.today())

    def __getitem__(self, day: date) -> Day:
        game = self._tries.get(str(day))
        return Day(
            day,
            game is not None,
            game.place if game else None,
            str(day) in self._on_the_day,
            self._puzzle_on(day),
        )


def month_name(day: date) -> str:
    """Return the name of a date's month in the game's language. `strftime` would use the system's."""
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def weekdays() -> list[str]:
    """Return the short names of the days of the week, from Monday on."""
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def day_name(day: date, today: date) -> str:
    if day == today:
        return _("Today")
    return f"{weekdays()[day.weekday()]} {day.day} {month_name(day)}"


def how_it_went(day: Day) -> str:
    """Return a few words on a day's deal, such as "not played" or "won, on the day"."""
    if not day.place:
        return _("begun") if day.begun else _("not played")
    outcome = _("won") if day.place == 1 else ordinal(day.place)
    words = _("{outcome}, on the day") if day.on_the_day else _("{outcome}, played later")
    return words.format(outcome=outcome)


def streak_words(streak: int) -> str:
    words = ngettext("Your streak: {count} day.", "Your streak: {count} days in a row.", streak)
    return words.format(count=streak)


def menu_progress(_database: Database, history: FinishedGames, person: Person) -> str:
    """Return the menu's note on today's deal and the streak, or "" if the person has finished no deal."""
    # Read only as far back as the streak goes. Its last day may be yesterday, today or tomorrow.
    for days in (8, 64, 512, sys.maxsize):
        games = history.highest_mode_data(person.id, DAILY_KIND, days)
        tries, streak = first_tries(person.id, games), days_in_a_row(person.id, games, date.today())
        if len(tries) < days or min(tries) < str(date.today() - timedelta(days=streak + 1)):
            break
    if not tries:
        return ""
    place = today.place if (today := tries.get(str(date.today()))) else None
    words = _("Deal done, {place}").format(place=ordinal(place)) if place else _("Deal waiting")
    return f"{words} · {_('streak {count}').format(count=streak)}" if streak else words


def album_part(_database: Database, games: Sequence[Summary], person: Person) -> AlbumPart:
    """Return a person's streak for the album. Keeping it going comes before any other goal."""
    tries, days = first_tries(person.id, games), days_in_a_row(person.id, games, date.today())
    goal = Goal(_("Play today's deal, to keep your streak."), _("Daily deal"), -1)
    return AlbumPart(
        _("Daily streak"),
        ngettext("{count} day", "{count} days", days).format(count=days),
        begun=bool(tries),
        goal=goal if days and str(date.today()) not in tries else None,
        figures={"daily_streak": days},
    )
