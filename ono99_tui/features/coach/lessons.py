"""The few things that most mistakes come down to."""

from enum import StrEnum

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import DOUBLE, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE

NEAR = 10
"""With less room than this, some numbers no longer fit."""


class Lesson(StrEnum):
    """Easiest first. The values are stored with a person's progress."""

    NUMBERS_FIRST = "numbers-first"
    MAKE_ROOM = "make-room"
    DOUBLE_TROUBLE = "double-trouble"
    SQUEEZE = "squeeze"
    EARLY_99 = "early-99"
    BUY_TIME = "buy-time"
    STAY_LOW = "stay-low"
    SEND_IT_BACK = "send-it-back"


def lesson_for(view: View, better: Card, worse: Card) -> Lesson | None:
    """Why one card beats the other, if a lesson is true here."""
    if better is worse or better not in view.safe or worse not in view.safe:
        return None
    if better not in NUMBERS:
        return _for_a_special_card(view, better, worse)
    if worse not in NUMBERS:
        return Lesson.NUMBERS_FIRST if view.rules.safe((worse,), view.rules.limit) else None
    if view.rules.limit - view.total_after(max(better, worse, key=NUMBERS.__getitem__)) >= NEAR:
        return None
    if NUMBERS[better] > NUMBERS[worse]:
        return Lesson.SQUEEZE if lifelines(view) >= view.plays_owed else None
    return Lesson.STAY_LOW if lifelines(view) <= view.plays_owed else None


def lifelines(view: View) -> int:
    """How many cards in the hand are safe even at the limit. A dead 99 is not."""
    return len(view.rules.safe(view.hand, view.rules.limit))


def _for_a_special_card(view: View, card: Card, worse: Card) -> Lesson | None:
    near, turn = view.rules.limit - view.total < NEAR, view.turn_after(card)
    if card is MINUS_TEN and view.plays_owed == 2:
        can_pass = any(each in view.rules.passes_for(view.seat) for each in view.hand)
        return Lesson.MAKE_ROOM if near and not can_pass else None
    if card is MINUS_TEN:
        spare = view.hand.count(MINUS_TEN) > 1 and view.total_after(card) < view.total
        return Lesson.BUY_TIME if spare and not any(each in NUMBERS for each in view.safe) else None
    if card is NINETY_NINE and not near and lifelines(view) > 2:
        return Lesson.EARLY_99
    if card is DOUBLE and near:
        return Lesson.DOUBLE_TROUBLE if _next_player_owes(view, worse) == 1 else None
    if card is REVERSE and near and view.plays and view.plays[-1][0] == turn.seat != view.seat:
        return Lesson.SEND_IT_BACK if turn.direction != view.direction else None
    return None


def _next_player_owes(view: View, card: Card) -> int:
    """The plays that the next player owes after this card. An earlier Double Play can make that 2."""
    turn = view.turn_after(card)
    return turn.next_owes if turn.seat == view.seat else turn.plays_owed
