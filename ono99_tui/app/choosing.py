"""Guides one person's choice of one card, and their call of the new total in sums mode."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ono99_tui.app.features import Coach, Ranking
from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import ADDS
from ono99_tui.i18n import _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator, sum_of


class Tone(Enum):
    INVITING = auto()
    PLAIN = auto()
    ADVICE = auto()
    WARNING = auto()


class PromptText(NamedTuple):
    words: str
    tone: Tone


class TurnContext(NamedTuple):
    """What a front end knows when it is one of its people's turn."""

    view: View
    narrator: Narrator
    keys: Sequence[str]
    """The name of the key for each card."""
    coach: Coach
    tutor: bool = False
    sums: bool = False
    used_help: Callable[[], None] = lambda: None
    hints: bool = True


class CardChoice:
    """A front end passes on what the player does, and shows the attributes here."""

    def __init__(self, context: TurnContext) -> None:
        self.context, self.view = context, context.view
        self.remark = PromptText(context.narrator.prompt(context.view), Tone.INVITING)
        self.lesson = ""
        self.wanted: Card | None = None
        """The card that a lesson asks for."""
        self.ranking: Ranking | None = None
        """The coach's ranking of the cards, once it may be shown."""
        self._questioned: Card | None = None

    @property
    def last_resort(self) -> int | None:
        """With no safe card there is nothing to choose, so Enter plays the one that goes over least."""
        view = self.view
        return None if view.safe else view.hand.index(min(view.legal, key=view.total_after))

    def point_at(self, slot: int) -> None:
        self._questioned = None
        words = self.context.narrator.explain(self.view, self.view.hand[slot], totals=not self.context.sums)
        self.remark = PromptText(words, Tone.PLAIN)

    def hint(self) -> Ranking | None:
        if not self.context.hints:
            self.remark = PromptText(_("The host has turned hints off."), Tone.PLAIN)
            return None
        if not self.view.safe:
            self.remark = PromptText(_("No card is safe. Press Enter to get it over with."), Tone.ADVICE)
            return None
        self.context.used_help()
        self.ranking, words = self.context.coach.hint(self.view)
        self.remark = PromptText(words, Tone.ADVICE)
        return self.ranking

    def pick(self, slot: int) -> bool:
        """Whether to play the card. If not, `remark` says why. Picking it again confirms a doubtful card."""
        card = self.view.hand[slot]
        if self.context.tutor:
            self.context.used_help()
        if card not in self.view.legal:
            self.remark = PromptText(self.context.narrator.explain(self.view, card), Tone.WARNING)
            return False
        if card is not self._questioned and (doubt := self.doubt(card)):
            self._questioned = card
            again = _("Sure? Press {key} again.").format(key=self.context.keys[slot])
            self.remark = PromptText(f"{doubt} {again}", Tone.WARNING)
            return False
        return True

    def doubt(self, card: Card) -> str | None:
        if self.view.safe and card not in self.view.safe:
            return _("That card busts, and you have a safe one.")
        if self.context.tutor and self.context.coach.is_big_mistake(self.view, card):
            return _("The tutor sees a much better card.")
        return None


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
