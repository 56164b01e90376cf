"""Guides one person's choice of one card, and their call of the new total in sums mode."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ono99_tui.app.features import Coach, Ranking
from ono99_tui.engine import Card, View
from ono99_tui.i18n import _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator, change_by, no_safe_card, sum_of


class Tone(Enum):
    """A `Tone` says what kind of message a prompt is, so that a front end can style it."""

    INVITING = auto()
    PLAIN = auto()
    ADVICE = auto()
    WARNING = auto()


class PromptText(NamedTuple):
    """Holds the words that the prompt shows, and their tone."""

    words: str
    tone: Tone


class TurnKeys(NamedTuple):
    """Holds the names of the keys that a prompt may ask for. The defaults are those of line mode."""

    cards: Sequence[str] = ("1", "2", "3", "4")
    """These keys play the cards, in the order of the hand."""
    confirm: str = "Enter"


class TurnContext(NamedTuple):
    """Holds what a `CardChoice` needs to know when it is the turn of a person at this keyboard."""

    view: View
    narrator: Narrator
    keys: TurnKeys
    coach: Coach
    tutor: bool = False
    sums: bool = False
    used_help: Callable[[], None] = lambda: None
    """This is called when the player gets a hint, or picks a card while the tutor is on."""
    hints: bool = True
    hint_cost: str = ""
    """This says what a hint would cost. Unless it is empty, the player must ask twice."""


class CardChoice:
    """A `CardChoice` holds the state of one turn while a person chooses a card.

    A front end passes on what the player does, and shows this object's attributes.
    """

    def __init__(self, context: TurnContext) -> None:
        self.context, self.view = context, context.view
        self.remark = PromptText(context.narrator.prompt(context.view, context.keys.confirm), Tone.INVITING)
        self.lesson = ""
        self.wanted: Card | None = None
        """This is the card that a lesson asks for, if any."""
        self.ranking: Ranking | None = None
        """This is the coach's ranking of the cards. It is `None` until it may be shown."""
        self._questioned: Card | None = None
        self._hint_cost = context.hint_cost

    @property
    def last_resort(self) -> int | None:
        """Return the slot of the legal card that goes over least, or `None` if any card is safe.

        With no safe card there is nothing to choose, so Enter plays that one.
        """
        view = self.view
        return None if view.safe else view.hand.index(min(view.legal, key=view.total_after))

    def point_at(self, slot: int) -> None:
        """Explain the card in this slot in `remark`, and cancel any request to confirm a card."""
        self._questioned = None
        words = self.context.narrator.explain(self.view, self.view.hand[slot], totals=not self.context.sums)
        self.remark = PromptText(words, Tone.PLAIN)

    def hint(self) -> Ranking | None:
        """Put the coach's advice in `remark`, and return its ranking of the cards.

        If hints are off, no card is safe or the player must first hear the cost, say so in `remark` and
        return `None`.
        """
        if not self.context.hints:
            self.remark = PromptText(_("The host has turned hints off."), Tone.PLAIN)
            return None
        if not self.view.safe:
            self.remark = PromptText(no_safe_card(self.context.keys.confirm), Tone.ADVICE)
            return None
        if cost := self._hint_cost:
            self._hint_cost, self.remark = "", PromptText(ask_again(cost), Tone.WARNING)
            return None
        self.context.used_help()
        self.ranking, words = self.context.coach.hint(self.view)
        self.remark = PromptText(words, Tone.ADVICE)
        return self.ranking

    def pick(self, slot: int) -> bool:
        """Handle the player's pick of a slot, and return whether to play that card.

        If not, `remark` says why. Picking a doubtful card again confirms it.
        """
        card = self.view.hand[slot]
        if self.context.tutor:
            self.context.used_help()
        if card not in self.view.legal:
            self.remark = PromptText(self.context.narrator.explain(self.view, card), Tone.WARNING)
            return False
        if card is not self._questioned and (doubt := self.doubt(card)):
            self._questioned = card
            again = _("Sure? Press {key} again.").format(key=self.context.keys.cards[slot])
            self.remark = PromptText(f"{doubt} {again}", Tone.WARNING)
            return False
        return True

    def doubt(self, card: Card) -> str | None:
        """Return the reason to have the player confirm this card, or `None` if there is none."""
        if self.view.safe and card not in self.view.safe:
            return _("That card busts, and you have a safe one.")
        if self.context.tutor and self.context.coach.is_big_mistake(self.view, card):
            return _("The tutor sees a much better card.")
        return None


def ask_again(hint_cost: str) -> str:
    """Return the reply to a first request for a hint that costs something."""
    return f"{hint_cost} {_('Ask again to see it.')}"


_TRIES = 2


class Sum:
    """A `Sum` asks the player for the total after their card, in sums mode.

    A front end passes each answer to `mark` until the sum is `over`, and shows what `mark` returns.
    """

    def __init__(self, view: View, card: Card, stars: int) -> None:
        self.before, self.card, self.total = view.total, card, view.total_after(card)
        self.change = change_by(view, card)
        self.stars = stars
        """This counts the person's stars in this game. A right answer adds one, at either try."""
        self.right = False
        self._tries = 0

    @property
    def question(self) -> str:
        if self.change:
            return _("How much is {sum}?").format(sum=sum_of(self.before, self.change))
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
        """Check an answer, and return the reply: praise, a request to try again, or the solution."""
        self._tries += 1
        if answer == self.total:
            self.right, self.stars = True, self.stars + 1
            return self.praise
        if not self.over:
            return _("It is not {answer}. Try once more!").format(answer=answer)
        if self.change:
            words = _("Good try! {sum} makes {total}.")
            return words.format(sum=sum_of(self.before, self.change), total=self.total)
        words = _("Good try! After the {card}, the total is {total}.")
        return words.format(card=card_name(self.card), total=self.total)


def stars_earned(stars: Mapping[int, int], narrator: Narrator) -> str:
    """Return sentences for the result that say how many stars each seat earned, if it earned any."""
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
