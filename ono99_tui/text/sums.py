"""The words of sums mode, in which the player calls each new total."""

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import ADDS
from ono99_tui.text import _
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import sum_of


def sum_question(view: View, card: Card) -> str:
    if ADDS[card]:
        return _("How much is {sum}?").format(sum=sum_of(view.total, card))
    return _("What is the total after the {card}?").format(card=card_name(card))


def mark_sum(view: View, card: Card, answer: int) -> str:
    total = view.total_after(card)
    if answer == total:
        return _("{total} is right. Well done!").format(total=total)
    if ADDS[card] and total == view.total + ADDS[card]:
        return _("Good try! {sum} makes {total}.").format(sum=sum_of(view.total, card), total=total)
    return _("Good try! After the {card}, the total is {total}.").format(card=card_name(card), total=total)
