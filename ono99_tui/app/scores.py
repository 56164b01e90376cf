"""Counts scores from the history: a person's against each character, and a series of rematches."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.record import Record, Seat
from ono99_tui.i18n import _
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.text.narrator import Narrator


class Score(NamedTuple):
    """Holds a person's wins and losses against one character, in the games that both sat in.

    A game that a third player won counts for neither.
    """

    wins: int = 0
    losses: int = 0

    def words(self, name: str) -> str:
        if not any(self):
            return _("No score against {name} yet.").format(name=name)
        if self.wins > self.losses:
            message = _("You lead {name} {more}-{fewer}.")
        elif self.wins < self.losses:
            message = _("{name} leads {more}-{fewer}.")
        else:
            message = _("You and {name} are level, {more}-{fewer}.")
        return message.format(name=name, more=max(self), fewer=min(self))


class Rivalry(NamedTuple):
    """Holds what the characters remember of one person. The empty one is a stranger's."""

    meetings: Mapping[str, int] = {}
    """This maps each bot to the number of games that it has finished with the person."""
    scores: Mapping[str, Score] = {}

    def score(self, bot: str) -> Score:
        return self.scores.get(bot, Score())


STRANGER = Rivalry()


def rivalry_of(person: int, games: Iterable[Summary]) -> Rivalry:
    """Count a person's meetings and score with each character.

    Practice games, and games in which a seat had a kit, count as meetings but not for the score.
    """
    meetings, wins, losses = Counter[str](), Counter[str](), Counter[str]()
    for game in games:
        if (index := game.index_of(person)) is None:
            continue
        for bot in CHARACTERS.keys() & game.bots:
            meetings[bot] += 1
            if game.even and not game.practice:
                wins[bot] += game.winner == index
                losses[bot] += game.winning_bot == bot
    return Rivalry(meetings, {bot: Score(wins[bot], losses[bot]) for bot in meetings})


def rivalry_at(seats: Sequence[Seat], own_seats: Sequence[int], games: Iterable[Summary]) -> Rivalry:
    """Return the rivalry of the person at this keyboard.

    Onlookers, and people who share a keyboard, have no single score. For them only the meetings count.
    """
    if len(own_seats) == 1:
        return rivalry_of(seats[own_seats[0]].person or 0, games)
    return Rivalry(Counter(bot for game in games for bot in game.bots))


def scores_in_words(rivalry: Rivalry, seats: Sequence[Seat]) -> str:
    """Return a sentence for each character at the table against whom there is a score."""
    scores = [(rivalry.score(seat.bot), seat.name) for seat in seats if seat.bot]
    return " ".join(score.words(name) for score, name in scores if any(score))


def series_wins(record: Record, games: Sequence[Summary]) -> Counter[int]:
    """Count each seat's wins in the series, this game included. The count is empty if it is no rematch."""
    if record.series is None:
        return Counter()
    this = summarise("", record)
    # This is keyed by game, since two people who share a history each store a copy of a game between them.
    winners = {
        (game.started, game.seed): game.winning_seat
        for game in (*games, this)
        if (game.series, game.players, game.bots) == (this.series, this.players, this.bots)
    }
    return Counter(seat for seat in winners.values() if seat >= 0)


def series_words(wins: Counter[int], narrator: Narrator) -> str:
    """Return the score of a series as text. It names every person, and the bots that have won."""
    seats = sorted({*wins, *narrator.people}, key=lambda seat: (-wins[seat], seat))
    score = ", ".join(f"{narrator.names[seat]} ({wins[seat]})" for seat in seats)
    return _("This series: {score}").format(score=score) if wins else ""


def series_score(record: Record, games: Sequence[Summary]) -> str:
    """Return the score of this game's series as text, or an empty string if it is not a rematch."""
    return series_words(series_wins(record, games), Narrator(record.seats, record.own_seats))


def streaks(wins: Iterable[bool]) -> tuple[int, int]:
    """Return the current number of wins in a row, and the highest there has been."""
    runs = [len(list(run)) * won for won, run in groupby(wins)] or [0]
    return runs[-1], max(runs)
