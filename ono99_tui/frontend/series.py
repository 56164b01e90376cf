"""The score of a game and its rematches. It is counted here alone, from the history."""

from collections import Counter
from collections.abc import Sequence

from ono99_tui.engine.record import Record
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator


def series_wins(record: Record, games: Sequence[Summary]) -> Counter[int]:
    """By seat, this game included. It is empty for a game that is no rematch."""
    if record.series is None:
        return Counter()
    this = summarise("", record)
    earlier = (
        game
        for game in games
        if (game.series, game.names, game.bots) == (this.series, this.names, this.bots)
        and game.identity != this.identity
    )
    return Counter(game.winning_seat for game in (*earlier, this) if game.winning_seat >= 0)


def series_words(wins: Counter[int], narrator: Narrator) -> str:
    seats = sorted({*wins, *narrator.own_seats}, key=lambda seat: (-wins[seat], seat))
    score = ", ".join(f"{narrator.names[seat]} ({wins[seat]})" for seat in seats)
    return _("This series: {score}").format(score=score) if wins else ""


def series_score(record: Record, games: Sequence[Summary]) -> str:
    return series_words(series_wins(record, games), Narrator(record.seats, record.own_seats))
