"""What the coach says. Each reason is a fact that the player could check from their own seat."""

from collections import Counter

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import ADDS, NUMBERS
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import sum_of


def percent(chance: float) -> str:
    """Only a certainty is shown as one."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def hint(view: View, best: Card) -> str:
    return _("Play the {card}: {reason}.").format(card=card_name(best), reason=reason(view, best))


def reason(view: View, card: Card) -> str:
    rules, total = view.rules, view.total_after(card)
    kept = list(view.hand)
    kept.remove(card)
    lifelines = rules.safe(tuple(kept), rules.limit)
    numbers = [each for each in view.safe if each in NUMBERS]
    passes_turn = view.turn_after(card).seat != view.seat

    if rules.is_swap(view.hand):
        return _("four of them buy four new cards")
    if len(set(view.safe)) == 1:
        return _("nothing else in your hand is safe")
    if view.plays_owed == 2 and passes_turn:
        return _("it passes both plays on")
    if card is Card.DOUBLE:
        return _("the next player must find two safe cards")
    if card is Card.NINETY_NINE and total > view.total and lifelines:
        return ngettext(
            "you keep {count} card that is safe at 99",
            "you keep {count} cards that are safe at 99",
            len(lifelines),
        ).format(count=len(lifelines))
    if card is Card.MINUS_TEN and total < view.total:
        return _("it makes room, so there is more time to draw")
    if passes_turn and rules.limit - total < 10:
        return _("{share} of the unseen cards are too high after it").format(
            share=percent(_too_high(view, total))
        )
    if card in NUMBERS and lifelines:
        saved = min(lifelines, key=list(Card).index)
        if saved is Card.NINETY_NINE:
            return _("keep the 99, which is safe on any total")
        return _("keep the {card} for when the total is {limit}").format(
            card=card_name(saved), limit=rules.limit
        )
    if card in NUMBERS and card is max(numbers, key=NUMBERS.__getitem__):
        return _("shed your biggest safe number while it fits")
    if card in NUMBERS:
        return _("holding back your biggest number buys time to draw")
    return _("it is safe, and you draw a new card")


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


def _too_high(view: View, total: int) -> float:
    unseen = tuple((Counter(view.rules.deck) - Counter(view.hand + view.discards)).elements())
    return 1 - len(view.rules.safe(unseen, total)) / len(unseen)
