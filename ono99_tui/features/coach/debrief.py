"""A review as both front ends tell it: which mistakes, in what words, and what may not be said yet."""

from collections import Counter
from dataclasses import dataclass

from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import Decision, Review, review
from ono99_tui.features.coach.words import lesson_sentence, lesson_title
from ono99_tui.text import _, counts
from ono99_tui.text.counts import percent
from ono99_tui.text.names import card_name, seat_names

LETTERS = "ABCDE"


@dataclass
class Mistake:
    letter: str
    decision: Decision
    answered: bool = False
    """Whether the player has retried it or asked for the answer. Until then the better card is hidden."""

    @property
    def where(self) -> str:
        view = self.decision.view
        if view.plays_owed == 2:
            return _("Round {round}, at {total}, with two to play.").format(
                round=view.round, total=view.total
            )
        return _("Round {round}, at {total}.").format(round=view.round, total=view.total)

    @property
    def played(self) -> str:
        return _("You played the {card}.").format(card=card_name(self.decision.played))

    @property
    def teaching(self) -> str:
        if not self.answered:
            return _("Another card was better. Can you find it?")
        return lesson_in(self.decision) or comparison(self.decision)


class Debrief:
    """One person's review. Its `mistakes` are the costliest few, in the order that they were made."""

    def __init__(self, record: Record, seat: int) -> None:
        self.review = review(record, seat)
        costliest = sorted(self.review.mistakes[: len(LETTERS)], key=lambda each: each.view.move)
        self.mistakes = [Mistake(letter, each) for letter, each in zip(LETTERS, costliest, strict=False)]
        name = seat_names(record.seats, record.own_seats)[seat]
        self.title = _("Review for {name}").format(name=name) if len(record.own_seats) > 1 else _("Review")

    @property
    def luck(self) -> str:
        return _luck(self.review)

    @property
    def count(self) -> str:
        count, listed = len(self.review.mistakes), len(self.mistakes)
        if not count:
            return _("No mistakes: every choice was as good as the coach's, or close.")
        if count > listed:
            return _("{listed} of {count} mistakes").format(listed=listed, count=count)
        return counts.mistakes(count)

    @property
    def habit(self) -> str:
        """A sentence on the most repeated lesson, if any. It is named once a case of it is answered."""
        listed = {each.decision.lesson for each in self.mistakes}
        lessons = (each.lesson for each in self.review.mistakes)
        for lesson, count in Counter(each for each in lessons if each and each in listed).most_common(1):
            if count > 1:
                cases = [each for each in self.mistakes if each.decision.lesson is lesson]
                words = _("One lesson came up {count} times, as in {letters}.")
                if any(each.answered for each in cases):
                    words = _('"{lesson}" came up {count} times, as in {letters}.')
                letters = ", ".join(each.letter for each in cases)
                return words.format(lesson=lesson_title(lesson), count=count, letters=letters)
        return ""


def lesson_in(decision: Decision) -> str:
    """The sentence of this decision's lesson, or empty if no lesson applies."""
    return lesson_sentence(decision.lesson, decision.view.rules) if decision.lesson else ""


def comparison(decision: Decision) -> str:
    _view, played, ranking = decision
    return _("The {best} gave {better} to survive, the {played} only {chance}.").format(
        best=card_name(ranking.best),
        better=percent(ranking.chances[ranking.best]),
        played=card_name(played),
        chance=percent(ranking.chances[played]),
    )


def _luck(review: Review) -> str:
    """A sentence on luck and choices. Mistakes are costly once they lose half of the starting chance."""
    costly = review.play < -review.even_share / 2
    if review.won and costly:
        return _("You won, but you needed a lot of luck.")
    if review.won and review.mistakes:
        return _("You won, with a few slips and some luck.")
    if review.won:
        return _("You won with good choices and some luck.")
    if review.luck >= 0:
        return _("Luck was not against you: better choices could have won this.")
    if costly:
        return _("You lost partly by bad luck, and partly by your choices.")
    if review.mistakes:
        return _("You lost mostly by bad luck, and only a little by your choices.")
    return _("You chose well, and lost by bad luck.")
