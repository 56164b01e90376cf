"""Looking back on one player's game."""

from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.judge import MISTAKE, Judge, rank
from ono99_tui.features.coach.lessons import Lesson, lesson_for
from ono99_tui.features.coach.odds import win_chance
from ono99_tui.frontend.coaching import Ranking


class Decision(NamedTuple):
    view: View
    played: Card
    ranking: Ranking

    @property
    def loss(self) -> float:
        """The survival chance given up, compared with the best card. It is 0 if no card is safe."""
        return self.ranking.loss(self.played)

    @property
    def lesson(self) -> Lesson | None:
        return lesson_for(self.view, self.ranking.best, self.played) if self.loss >= MISTAKE else None

    def win_chance(self, card: Card) -> float:
        return win_chance(self.view, self.ranking.chances[card])


class Review(NamedTuple):
    decisions: list[Decision]
    even_share: float
    won: bool

    @property
    def mistakes(self) -> list[Decision]:
        """Costliest first."""
        found = [decision for decision in self.decisions if decision.loss >= MISTAKE]
        return sorted(found, key=lambda decision: decision.loss, reverse=True)

    @property
    def swing(self) -> list[float]:
        """The chance of winning the game: at the start, after each choice, and at the end."""
        return [self.even_share, *(each.win_chance(each.played) for each in self.decisions), float(self.won)]

    @property
    def play(self) -> float:
        """What the mistakes did to the chance of winning: 0 or less."""
        return sum(
            each.win_chance(each.played) - each.win_chance(each.ranking.best) for each in self.mistakes
        )

    @property
    def luck(self) -> float:
        """The part of the result that mistakes do not explain: the cards, and how the others played."""
        return self.won - self.even_share - self.play


def review(record: Record, seat: int, judge: Judge | None = None) -> Review:
    decisions = [
        Decision(view, card, rank(view, judge))
        for view, card in record.turns_of(seat)
        if view.move not in record.stand_in_moves
    ]
    return Review(decisions, 1 / len(record.seats), record.progress.winner == seat)


def mistakes_by_move(record: Record) -> dict[int, Decision]:
    """The people's mistakes, or every seat's in a game of bots alone, in the order of play."""
    seats = record.people or range(len(record.seats))
    found = {each.view.move: each for seat in seats for each in review(record, seat).mistakes}
    return dict(sorted(found.items()))
