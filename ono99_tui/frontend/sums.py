"""Sums mode, in which the player calls each new total: the question, the two tries, and the stars."""

from collections.abc import Mapping

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import ADDS
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator, sum_of

_TRIES = 2


class Sum:
    """A front end passes on each answer until the sum is `over`, and shows what `mark` returns."""

    def __init__(self, view: View, card: Card, stars: int) -> None:
        self.before, self.card, self.total = view.total, card, view.total_after(card)
        self.stars = stars
        """This person's stars in this game. A right answer adds one, at either try."""
        self.right = False
        self._tries = 0

    @property
    def question(self) -> str:
        if ADDS[self.card]:
            return _("How much is {sum}?").format(sum=sum_of(self.before, self.card))
        return _("What is the total after the {card}?").format(card=card_name(self.card))

    @property
    def over(self) -> bool:
        return self.right or self._tries == _TRIES

    @property
    def praise(self) -> str:
        right = _("{total} is right. Well done!").format(total=self.total)
        stars = ngettext("That is {count} star.", "That is {count} stars.", self.stars)
        return f"{right} {stars.format(count=self.stars)}"

    def mark(self, answer: int) -> str:
        self._tries += 1
        if answer == self.total:
            self.right, self.stars = True, self.stars + 1
            return self.praise
        if not self.over:
            return _("It is not {answer}. Try once more!").format(answer=answer)
        if ADDS[self.card] and self.total == self.before + ADDS[self.card]:
            words = _("Good try! {sum} makes {total}.")
            return words.format(sum=sum_of(self.before, self.card), total=self.total)
        words = _("Good try! After the {card}, the total is {total}.")
        return words.format(card=card_name(self.card), total=self.total)


def stars_earned(stars: Mapping[int, int], narrator: Narrator) -> str:
    """For the result. Nobody is told that they earned none."""
    return " ".join(
        narrator.about(
            seat,
            ngettext("Your sums earned {count} star!", "Your sums earned {count} stars!", count),
            ngettext("{name} earned {count} star!", "{name} earned {count} stars!", count),
            count=count,
        )
        for seat, count in sorted(stars.items())
        if count
    )
