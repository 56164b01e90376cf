"""What the coach says. Each reason is a fact that the player could check from their own seat."""

from collections import Counter

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.features.coach.judge import rank, runner_up
from ono99_tui.features.coach.lessons import lesson_for
from ono99_tui.frontend.coaching import Ranking
from ono99_tui.text import _
from ono99_tui.text.counts import percent
from ono99_tui.text.names import card_name

SLIGHT, CLEAR = 0.005, 0.02
"""With a lead under `SLIGHT`, cards are about as good. From `CLEAR` up, the lead is reason enough."""


def hint(view: View) -> tuple[Ranking, str]:
    return (ranking := rank(view)), hint_for(view, ranking)


def hint_for(view: View, ranking: Ranking) -> str:
    best, rival = ranking.best, runner_up(view, ranking)
    if view.rules.is_swap(view.hand):
        return _("Trade in your four 99s for four new cards.")
    if rival is None and len(set(view.safe)) > 1:
        return _("Play any safe card: here they do just the same.")
    if rival is None:
        return _("Play the {card}: nothing else in your hand is safe.").format(card=card_name(best))
    why, lead = reason(view, best, rival, lesson_for(view, best, rival)), ranking.loss(rival)
    if why is None and lead >= CLEAR:
        why = _("it survives {lead} more rounds in 100").format(lead=round(100 * lead))
    if why is None or lead < SLIGHT:
        message = _("{best} or {rival}: they are about as good.")
    else:
        message = _("{best} beats {rival}: {reason}.")
    return message.format(best=card_name(best), rival=card_name(rival), reason=why)


def reason(view: View, best: Card, rival: Card, lesson: str | None) -> str | None:
    """Something that is true of the best card, and not of its rival."""
    ours, theirs = view.turn_after(best), view.turn_after(rival)
    if view.plays_owed == 2 and theirs.seat == view.seat != ours.seat:
        return _("it passes both plays on")
    if lesson and (words := _from_lesson(view, best, rival, lesson)):
        return words
    if best in NUMBERS and rival in NUMBERS:
        return _between_numbers(view, best, rival)
    if best is Card.DOUBLE and ours.plays_owed + ours.next_owes > theirs.plays_owed + theirs.next_owes:
        return _("the next player must play two cards")
    if view.total_after(best) < min(view.total, view.total_after(rival)):
        return _("more room means more time to draw")
    if rival is Card.MINUS_TEN and view.rules.limit - view.total < 10:
        return _("the -10 would give the others room too")
    if ours.seat != theirs.seat and view.seat not in (ours.seat, theirs.seat):
        return _("the turn goes back") if best is Card.REVERSE else _("play keeps going the same way")
    if rival is Card.DOUBLE:
        return _("you keep the Double Play for later")
    if rival is Card.MINUS_TEN:
        return _("you keep the -10 to make room later")
    return _pressure(view, best, rival)


def _from_lesson(view: View, best: Card, rival: Card, lesson: str) -> str | None:
    if lesson == "squeeze":
        return _pressure(view, best, rival)
    reasons = {
        "numbers-first": _("save the {rival} for when no number fits"),
        "make-room": _("then any number fits as your second card"),
        "double-trouble": _("the next player needs two safe cards"),
        "early-99": _("jump early, with special cards to spare"),
        "buy-time": _("you have a -10 to spare, and it buys time"),
        "stay-low": _("with few special cards, you need the room"),
        "send-it-back": _("the last player needs a safe card again"),
    }
    return reasons[lesson].format(rival=card_name(rival))


def _between_numbers(view: View, best: Card, rival: Card) -> str | None:
    if NUMBERS[best] > NUMBERS[rival]:
        return _pressure(view, best, rival) or _("the {rival} is easier to fit in later").format(rival=rival)
    return _("a lower total leaves more time to draw")


def _pressure(view: View, best: Card, rival: Card) -> str | None:
    ours, theirs = (percent(_too_high(view, view.total_after(card))) for card in (best, rival))
    if view.total_after(best) <= view.total_after(rival) or ours == theirs:
        return None
    return _("{ours} of unseen cards won't fit, not {theirs}").format(ours=ours, theirs=theirs)


def _too_high(view: View, total: int) -> float:
    unseen = tuple((Counter(view.rules.deck) - Counter(view.hand + view.discards)).elements())
    return 1 - len(view.rules.safe(unseen, total)) / len(unseen)
