"""A person's daily deals, read from the history."""

from collections.abc import Iterable
from datetime import date, timedelta
from operator import attrgetter

from ono99_tui.storage.summary import Summary

KIND = "daily"


def first_tries(name: str, games: Iterable[Summary]) -> dict[str, Summary]:
    """The game that counts for each day, by its date."""
    own = (game for game in games if game.kind == KIND and game.played_alone_by(name))
    return {game.day: game for game in sorted(own, key=attrgetter("started"), reverse=True)}


def days_in_a_row(name: str, games: Iterable[Summary], today: date) -> int:
    """The streak of deals played on their own day, won or lost. Today's may still be unplayed."""
    on_time = {
        day for day, game in first_tries(name, games).items() if day == str(date.fromtimestamp(game.started))
    }
    last, count = today if str(today) in on_time else today - timedelta(days=1), 0
    while str(last - timedelta(days=count)) in on_time:
        count += 1
    return count
