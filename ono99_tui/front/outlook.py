"""After a game: the score of its series, and one good thing to do next."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.seats import LADDER, LEVELS
from ono99_tui.storage.daily import first_tries
from ono99_tui.storage.ladder import climb_of, climbs
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.text import _
from ono99_tui.text.names import bot_name, seat_names


class Suggestion(NamedTuple):
    step: Literal["rematch", "review", "ladder", "summit", "daily", "level"]
    words: str
    label: str
    """For a button."""
    level: str = ""


def series_score(record: Record, games: Sequence[Summary]) -> str:
    """Empty for a game that is no rematch."""
    if record.series is None:
        return ""
    this = summarise("", record)
    earlier = (
        game
        for game in games
        if (game.series, game.names, game.bots) == (this.series, this.names, this.bots)
        and game.identity != this.identity
    )
    wins = Counter(game.winning_seat for game in (*earlier, this) if game.winning_seat >= 0)
    return series_words(wins, seat_names(record.seats, record.own_seats), record.own_seats)


def series_words(wins: Counter[int], names: Sequence[str], own_seats: Sequence[int]) -> str:
    seats = sorted({*wins, *own_seats}, key=lambda seat: (-wins[seat], seat))
    return _("This series: {score}").format(
        score=", ".join(f"{names[seat]} ({wins[seat]})" for seat in seats)
    )


def suggest(record: Record, games: Sequence[Summary]) -> Suggestion:
    this = summarise("", record)
    rematch = Suggestion("rematch", _("Another game? A rematch keeps the score."), _("Rematch"))
    if len(this.names) != 1 or not this.bots:
        return rematch
    if record.kind is Kind.LADDER and this.bots[0] in LADDER:
        return _on_the_ladder(this, games)
    name = this.names[0]
    if change := _another_level(this, games):
        return change
    if not this.won and record.kind is not Kind.DAILY:
        return Suggestion("review", _("See where the game turned, and try those cards again."), _("Review"))
    climb = climb_of(name, games)
    if str(date.today()) not in first_tries(name, [*games, this]) and climb.beaten:
        return Suggestion(
            "daily", _("Today's deal is waiting: the same cards for everyone."), _("Daily deal")
        )
    if not climb.at_the_top:
        words = _("{name} is waiting for you on the ladder.").format(name=bot_name(LADDER[climb.beaten]))
        return Suggestion("ladder", words, _("Ladder"))
    return rematch


def _on_the_ladder(this: Summary, games: Sequence[Summary]) -> Suggestion:
    rung = LADDER.index(this.bots[0])
    if not climbs(this):
        words = (
            _("A win with help does not climb. Now try without!") if this.won else _("Beat {name} to climb.")
        )
        return Suggestion("rematch", words.format(name=bot_name(this.bots[0])), _("Rematch"))
    if rung == len(LADDER) - 1:
        return Suggestion("summit", _("There is nobody left to beat!"), _("To the top"))
    climb = climb_of(this.names[0], [*games, this])
    words = _("Next on the ladder: {name}.").format(name=bot_name(climb.open_rungs[-1]))
    return Suggestion("ladder", words, _("Climb on"))


def _another_level(this: Summary, games: Sequence[Summary]) -> Suggestion | None:
    """Up after two wins in a row, and down after five losses: luck alone loses three games of four."""
    if this.level not in LEVELS or this.kind != Kind.ORDINARY:
        return None
    alike = [
        game.won
        for game in (*(game for game in games if game.identity != this.identity), this)
        if (game.level, game.kind) == (this.level, this.kind) and game.played_alone_by(this.names[0])
    ]
    index = LEVELS.index(this.level)
    if alike[-2:] == [True] * 2 and this.level != LEVELS[-1]:
        level, words = LEVELS[index + 1], _("Two wins in a row! Ready for {level}?")
    elif alike[-5:] == [False] * 5 and this.level != LEVELS[0]:
        level, words = LEVELS[index - 1], _("A hard run. How about a game at {level}?")
    else:
        return None
    name = bot_name(level)
    return Suggestion("level", words.format(level=name), _("Play {level}").format(level=name), level)
