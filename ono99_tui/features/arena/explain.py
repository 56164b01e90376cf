"""`arena --explain`: the coach's reviews of the arena's games, added up by lesson."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ono99_tui.features.arena.tally import Recorded
from ono99_tui.features.coach.lessons import Lesson
from ono99_tui.features.coach.review import Decision, review

GAMES = 200
"""How many games are judged. That is enough to rank a bot's main faults, and takes seconds."""
LESSONS_SHOWN = 3


class Mistake(NamedTuple):
    game: int
    decision: Decision


class Fault(NamedTuple):
    """A bot's mistakes of one kind."""

    lesson: Lesson | None
    mistakes: int
    cost: float
    """In points a game, for one seat. A point is 1% of the chance to survive a round."""
    worst: Mistake


class Explanation(NamedTuple):
    lessons: list[Fault]
    """Costliest first."""
    no_lesson: Fault | None

    @property
    def faults(self) -> list[Fault]:
        return [*self.lessons, self.no_lesson] if self.no_lesson else self.lessons

    @property
    def shown(self) -> list[Fault]:
        """The faults for which the text report shows an example position."""
        return self._replace(lessons=self.lessons[:LESSONS_SHOWN]).faults


def explain(
    specs: Sequence[str], games: Sequence[Recorded], progress: Callable[[int], object]
) -> dict[str, Explanation]:
    """An explanation for each bot. A bot with several seats is explained once."""
    seats = Counter(specs)
    found: dict[str, dict[Lesson | None, list[Mistake]]] = {spec: defaultdict(list) for spec in seats}
    for game in games:
        for seat, spec in enumerate(game.specs):
            for decision in review(game.record, seat).mistakes:
                found[spec][decision.lesson].append(Mistake(game.number, decision))
        progress(game.number)
    return {spec: _add_up(found[spec], len(games) * seats[spec]) for spec in seats}


def cited(explanations: Mapping[str, Explanation]) -> set[int]:
    return {fault.worst.game for each in explanations.values() for fault in each.shown}


def _add_up(by_lesson: Mapping[Lesson | None, list[Mistake]], games: int) -> Explanation:
    faults = {
        lesson: Fault(
            lesson,
            len(mistakes),
            100 * sum(each.decision.loss for each in mistakes) / games,
            max(mistakes, key=lambda each: each.decision.loss),
        )
        for lesson, mistakes in by_lesson.items()
    }
    no_lesson = faults.pop(None, None)
    return Explanation(sorted(faults.values(), key=lambda fault: fault.cost, reverse=True), no_lesson)
