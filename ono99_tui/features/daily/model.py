"""Reads a person's daily deals from the history: each day's result, and the streak."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta, timezone
from functools import cache
from operator import attrgetter
from typing import NamedTuple, Self

from ono99_tui.app.session import Session
from ono99_tui.engine.events import RoundEnded
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import review
from ono99_tui.features.puzzles.progress import PuzzleProgress, PuzzleResult
from ono99_tui.host.games import FinishedGames, Games
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import count_of_mistakes, ordinal, shown_name

DAILY_KIND = "daily"
_SMALL_HOURS = 6 * 3600


def day_of(game: Summary | Record) -> str:
    """Return the date of a game's deal as YYYY-MM-DD, or an empty string if its record has none."""
    return str(game.mode_data.get("day", ""))


def first_tries(person: int, games: Iterable[Summary]) -> dict[str, Summary]:
    """The game that counts for each day, by its date."""
    own = (game for game in games if game.kind == DAILY_KIND and game.people == (person,))
    return {day_of(game): game for game in sorted(own, key=attrgetter("started"), reverse=True)}


def played_on_the_day(tries: Mapping[str, Summary]) -> set[str]:
    """The days whose deal was started on that day, by the clock where the player was then.

    An old record does not say where that was. It is judged by the first record that does, or else by the
    clock here, and the small hours count as the evening before, which they were further west.
    """
    known = [game for game in tries.values() if game.utc_offset is not None]
    likely = min(known, key=attrgetter("started")).utc_offset if known else None

    def on_time(game: Summary) -> bool:
        if game.utc_offset is not None:
            return _date_at(game.started, game.utc_offset) == day_of(game)
        return any(_date_at(game.started - _SMALL_HOURS, offset) <= day_of(game) for offset in (likely, None))

    return {day for day, game in tries.items() if on_time(game)}


def days_in_a_row(person: int, games: Iterable[Summary], today: date) -> int:
    """The streak of deals played on their own day, won or lost.

    Today's may still be unplayed. After a flight to the west, tomorrow's may have been played already.
    """
    on_time = played_on_the_day(first_tries(person, games))
    recent = (today + timedelta(days=ahead) for ahead in (1, 0, -1))
    last, count = next((day for day in recent if str(day) in on_time), today), 0
    while str(last - timedelta(days=count)) in on_time:
        count += 1
    return count


def _date_at(moment: float, utc_offset: int | None) -> str:
    """With no offset, it is the date here."""
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    return str(datetime.fromtimestamp(moment, zone).date())


class Day(NamedTuple):
    date: date
    begun: bool
    place: int | None
    """Where the person finished, once the game is over."""
    on_the_day: bool
    puzzle: PuzzleResult


class Days:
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
    """From the catalogue, because `strftime` follows the system's language, and not the game's."""
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def weekdays() -> list[str]:
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def day_name(day: date, today: date) -> str:
    if day == today:
        return _("Today")
    return f"{weekdays()[day.weekday()]} {day.day} {month_name(day)}"


def how_it_went(day: Day) -> str:
    if not day.place:
        return _("begun") if day.begun else _("not played")
    outcome = _("won") if day.place == 1 else ordinal(day.place)
    words = _("{outcome}, on the day") if day.on_the_day else _("{outcome}, played later")
    return words.format(outcome=outcome)


def streak_words(streak: int) -> str:
    words = ngettext("Your streak: {count} day.", "Your streak: {count} days in a row.", streak)
    return words.format(count=streak)


def standing(_database: Database, history: FinishedGames, person: Person) -> str:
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


class DailyResult(NamedTuple):
    record: Record
    place: int
    survived: list[bool]
    """For each round that the person played, whether they survived it."""
    mistakes: int
    experts_place: int
    streak: int

    @property
    def headline(self) -> str:
        if self.place == 1:
            return _("You won the daily deal!")
        if (winner := self.record.progress.winner) is None:
            return _("The bots outlasted you.")
        return _("{name} won this one.").format(name=shown_name(self.record.seats[winner].name))

    @property
    def facts(self) -> list[str]:
        """What the line to share does not say."""
        expert = _("With your cards, the expert came {place}.").format(place=ordinal(self.experts_place))
        if self.place < self.experts_place:
            expert += f" {_('You did better!')}"
        elif self.place > self.experts_place and not self.mistakes:
            expert += f" {_('It had more luck with its draws.')}"
        return [expert, streak_words(self.streak)] if self.streak and not self._shares_streak else [expert]

    @property
    def _shares_streak(self) -> bool:
        """The streak is today's, so it does not belong in an earlier day's line."""
        return self.streak > 1 and day_of(self.record) == str(date.today())

    @property
    def line_to_share(self) -> str:
        """It names no card and no total."""
        place = _("{place} of {count}").format(place=ordinal(self.place), count=len(self.record.seats))
        parts = [
            place + " " + "".join("●" if survived else "×" for survived in self.survived),
            count_of_mistakes(self.mistakes),
            *([_("with help")] if self.record.helped else []),
            *([_("streak {count}").format(count=self.streak)] if self._shares_streak else []),
        ]
        return f"O'NO 99 {day_of(self.record)}: {', '.join(parts)}"


async def daily_result(games: Games, record: Record, history: Sequence[Summary]) -> DailyResult:
    seat = record.people[0]
    place, survived = _fate(record, seat)
    mistakes = await in_thread(lambda: review(record, seat).mistakes)
    experts_place, _rounds = _fate(await games.with_bot(record, seat, "expert"), seat)
    streak = days_in_a_row(record.own_person or 0, history, date.today())
    return DailyResult(record, place, survived, len(mistakes), experts_place, streak)


def _fate(record: Record, seat: int) -> tuple[int, list[bool]]:
    scene, survived = Scene.empty(record.rules, len(record.seats)), []
    for _game, happened in record.replay():
        for event in happened:
            scene = scene.after(event)
            if isinstance(event, RoundEnded) and scene.hands[seat]:
                survived.append(scene.loser != seat)
    return scene.standings.index(seat) + 1, survived
