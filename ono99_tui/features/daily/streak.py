"""A person's daily deals, read from the history."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta, timezone
from operator import attrgetter

from ono99_tui.storage.summary import Summary

KIND = "daily"
_SMALL_HOURS = 6 * 3600


def first_tries(person: int, games: Iterable[Summary]) -> dict[str, Summary]:
    """The game that counts for each day, by its date."""
    own = (game for game in games if game.kind == KIND and game.people == (person,))
    return {game.day: game for game in sorted(own, key=attrgetter("started"), reverse=True)}


def played_on_the_day(tries: Mapping[str, Summary]) -> set[str]:
    """The days whose deal was started on that day, by the clock where the player was then.

    An old record does not say where that was. It is judged by the first record that does, or else by the
    clock here, and the small hours count as the evening before, which they were further west.
    """
    known = [game for game in tries.values() if game.utc_offset is not None]
    likely = min(known, key=attrgetter("started")).utc_offset if known else None

    def on_time(game: Summary) -> bool:
        if game.utc_offset is not None:
            return _date_at(game.started, game.utc_offset) == game.day
        return any(_date_at(game.started - _SMALL_HOURS, offset) <= game.day for offset in (likely, None))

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
