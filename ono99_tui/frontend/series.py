"""The score of a game and its rematches. It is counted here alone, from the history."""

from collections import Counter
from collections.abc import Sequence

from ono99_tui.engine.record import Record
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator


def series_wins(record: Record, games: Sequence[Summary]) -> Counter[int]:
    """The wins of each seat in the series, this game included. Empty if this game is not a rematch."""
    if record.series is None:
        return Counter()
    this = summarise("", record)
    # Keyed by game, since two people who share a history each store a copy of a game between them.
    winners = {
        (game.started, game.seed): game.winning_seat
        for game in (*games, this)
        if (game.series, game.players, game.bots) == (this.series, this.players, this.bots)
    }
    return Counter(seat for seat in winners.values() if seat >= 0)


def series_words(wins: Counter[int], narrator: Narrator) -> str:
    """It names every person, and the bots that have won."""
    seats = sorted({*wins, *narrator.people}, key=lambda seat: (-wins[seat], seat))
    score = ", ".join(f"{narrator.names[seat]} ({wins[seat]})" for seat in seats)
    return _("This series: {score}").format(score=score) if wins else ""


def series_score(record: Record, games: Sequence[Summary]) -> str:
    return series_words(series_wins(record, games), Narrator(record.seats, record.own_seats))
