"""Judges one turn: the chance of each card, the lesson that applies, and a hint that says why."""

from collections import Counter
from enum import StrEnum
from functools import cache
from math import fsum
from random import Random
from typing import Protocol, cast

from ono99_tui.app.features import Ranking
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE
from ono99_tui.engine.charms import Charm
from ono99_tui.engine.turn import next_seat
from ono99_tui.host import bots
from ono99_tui.i18n import N_, _, translate
from ono99_tui.text.charms import charm_title
from ono99_tui.text.names import card_name, percent

MISTAKE = 0.05
"""This is the least loss in survival chance that counts as a mistake. Less is within the judge's error."""
BIG_MISTAKE = 0.10
"""The tutor questions a card that loses at least this much survival chance."""


class Judge(Protocol):
    """A `Judge` estimates how good each card in a hand is."""

    def chances(self, view: View) -> dict[Card, float]:
        """Return, for each legal card, the chance of surviving the round after playing it."""


@cache
def expert() -> Judge:
    """Return the expert bot, which is the judge. It is loaded only once."""
    return cast(Judge, bots.load("expert")(Random(0)))


def alike(view: View, card: Card) -> frozenset[Card]:
    """Return the card and any other in the hand that does the same, both now and if kept for later."""
    twins = frozenset({HOLD, REVERSE, Card.ZERO}) if view.players_left == 2 else frozenset({HOLD, Card.ZERO})
    if card not in twins:
        return frozenset({card})
    passing = view.rules.passes_for(view.seat)
    return frozenset(each for each in twins & {card, *view.hand} if (each in passing) == (card in passing))


def rank(view: View) -> Ranking:
    """Rank the legal cards. Equivalent cards share their mean chance, since the net rates them unequally."""
    judged, safe = expert().chances(view), view.safe
    groups = {card: alike(view, card) for card in judged}
    chances = {card: fsum(map(judged.__getitem__, group)) / len(group) for card, group in groups.items()}
    return Ranking(dict(sorted(chances.items(), key=lambda item: (item[0] in safe, item[1]), reverse=True)))


def runner_up(view: View, ranking: Ranking) -> Card | None:
    """Return the best safe card that is not equivalent to the top-ranked one, or `None` if there is none."""
    others = set(view.safe) - alike(view, ranking.best)
    return next((card for card in ranking.chances if card in others), None)


def is_big_mistake(view: View, card: Card) -> bool:
    return rank(view).loss(card) >= BIG_MISTAKE


class Lesson(StrEnum):
    """A `Lesson` is a rule of thumb that the coach teaches.

    The easiest comes first. The values are stored with a person's progress.
    """

    NUMBERS_FIRST = "numbers-first"
    MAKE_ROOM = "make-room"
    DOUBLE_TROUBLE = "double-trouble"
    SQUEEZE = "squeeze"
    EARLY_99 = "early-99"
    BUY_TIME = "buy-time"
    STAY_LOW = "stay-low"
    SEND_IT_BACK = "send-it-back"


def lesson_for(view: View, better: Card, worse: Card) -> Lesson | None:
    """Return the lesson that explains why `better` beats `worse` here, or `None` if no lesson does."""
    if better is worse or better not in view.safe or worse not in view.safe:
        return None
    if _is_charmed(view, better) or _is_charmed(view, worse):
        return None  # The lessons are about cards as they are printed.
    if better not in NUMBERS:
        return _for_a_special_card(view, better, worse)
    if worse not in NUMBERS:
        return Lesson.NUMBERS_FIRST if view.rules.safe((worse,), view.rules.limit) else None
    if not view.rules.is_near(view.total_after(max(better, worse, key=NUMBERS.__getitem__))):
        return None
    if NUMBERS[better] > NUMBERS[worse]:
        return Lesson.SQUEEZE if lifelines(view) >= view.plays_owed else None
    return Lesson.STAY_LOW if lifelines(view) <= view.plays_owed else None


def _is_charmed(view: View, card: Card) -> bool:
    """Return whether a charm would fire on this card now, or could save it at the limit."""
    return bool(view.effect(card).fired or _saviour(view, card))


def _saviour(view: View, card: Card) -> Charm | None:
    """Return the charm that can make this number safe at the limit, if there is one."""
    rules = view.rules
    fired = card in NUMBERS and rules.effect(view.seat, rules.limit, HOLD, card).fired
    return fired[0] if fired else None


def lifelines(view: View) -> int:
    """Return how many cards in the hand are safe even at the limit. A 99 that cannot be played is not."""
    return len(view.rules.safe_for(view.seat, view.hand, view.rules.limit, HOLD))


def _for_a_special_card(view: View, card: Card, worse: Card) -> Lesson | None:
    """Return the lesson that explains why the special `card` beats `worse`, or `None` if no lesson does."""
    near, turn = view.rules.is_near(view.total), view.turn_after(card)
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
    """Return how many plays the next player owes after this card. An earlier Double Play can make that 2."""
    turn = view.turn_after(card)
    return turn.next_owes if turn.seat == view.seat else turn.plays_owed


_WORDS = {
    Lesson.NUMBERS_FIRST: (
        N_("Numbers first"),
        N_("Does a number fit? Play it, and save your special cards for {limit}."),
    ),
    Lesson.MAKE_ROOM: (
        N_("Make room"),
        N_("Two to play near {limit}? Play the -10 first, so that a number fits next."),
    ),
    Lesson.DOUBLE_TROUBLE: (
        N_("Double trouble"),
        N_("Near {limit}, a Double Play makes the next player find two safe cards."),
    ),
    Lesson.SQUEEZE: (
        N_("Squeeze them"),
        N_("Close to {limit} with a special card to fall back on? Go high."),
    ),
    Lesson.EARLY_99: (
        N_("The early 99"),
        N_("Holding a 99 and two more special cards? Jump to 99 early."),
    ),
    Lesson.BUY_TIME: (
        N_("Buy time"),
        N_("Two -10s and no number to play? Spend one, for more time to draw."),
    ),
    Lesson.STAY_LOW: (
        N_("Stay low"),
        N_("Close to {limit} and short of special cards? Leave yourself some room."),
    ),
    Lesson.SEND_IT_BACK: (
        N_("Send it back"),
        N_("Near {limit}, a Reverse makes the last player find another safe card."),
    ),
}
"""This gives each lesson's title and sentence."""


def lesson_title(lesson: Lesson) -> str:
    """Return the lesson's translated title, which is at most 22 cells wide."""
    return translate(_WORDS[lesson][0])


def lesson_sentence(lesson: Lesson, rules: Rules) -> str:
    """Return the lesson's translated advice, which is at most 72 cells wide."""
    return translate(_WORDS[lesson][1]).format(limit=rules.limit)


SLIGHT, CLEAR = 0.005, 0.02
"""These are leads in chance. Under `SLIGHT` two cards are about as good, and `CLEAR` is reason enough."""


def hint(view: View) -> tuple[Ranking, str]:
    """Return the ranking of the cards, and a sentence that says which to play and why."""
    return (ranking := rank(view)), hint_for(view, ranking)


def hint_for(view: View, ranking: Ranking) -> str:
    """Return a sentence that says which card to play and why, given the ranking."""
    best, rival = ranking.best, runner_up(view, ranking)
    if view.rules.is_swap(view.hand):
        return _("Trade in your four 99s for four new cards.")
    if rival is None and len(set(view.safe)) > 1:
        return _("Play any safe card: here they do just the same.")
    if rival is None:
        return _("Play the {card}: nothing else in your hand is safe.").format(card=card_name(best))
    why, lead = reason(view, best, rival, lesson_for(view, best, rival)), ranking.loss(rival)
    if why is None and lead >= CLEAR:
        why = _("your chance to survive is {lead} points higher").format(lead=round(100 * lead))
    if why is None or lead < SLIGHT:
        message = _("{best} or {rival}: they are about as good.")
    else:
        message = _("{best} beats {rival}: {reason}.")
    return message.format(best=card_name(best), rival=card_name(rival), reason=why)


def reason(view: View, best: Card, rival: Card, lesson: Lesson | None) -> str | None:
    """Return a phrase that is true of the best card and not of its rival, or `None` if none is found."""
    ours, theirs = view.turn_after(best), view.turn_after(rival)
    if view.plays_owed == 2 and theirs.seat == view.seat != ours.seat:
        return _("it passes both plays on")
    if _is_charmed(view, best) or _is_charmed(view, rival):
        return _from_charms(view, best, rival)
    if lesson and (words := _from_lesson(view, best, rival, lesson)):
        return words
    if best in NUMBERS and rival in NUMBERS:
        return _between_numbers(view, best, rival)
    if best is DOUBLE and ours.plays_owed + ours.next_owes > theirs.plays_owed + theirs.next_owes:
        return _("the next player must play two cards")
    if view.total_after(best) < min(view.total, view.total_after(rival)):
        return _("more room means more time to draw")
    if rival is MINUS_TEN and view.rules.is_near(view.total):
        return _("the -10 would give the others room too")
    if ours.seat != theirs.seat and view.seat not in (ours.seat, theirs.seat):
        return _("the turn goes back") if best is REVERSE else _("play keeps going the same way")
    if rival is DOUBLE:
        return _("you keep the Double Play for later")
    if rival is MINUS_TEN:
        return _("you keep the -10 to make room later")
    return _pressure(view, best, rival)


def _from_charms(view: View, best: Card, rival: Card) -> str | None:
    """Return the reason that a charm gives for playing `best` rather than `rival`."""
    ours, theirs = view.effect(best), view.effect(rival)
    if ours.fetches and not theirs.fetches:
        return _("{charm} draws you a special card").format(charm=charm_title(ours.fired[-1]))
    if (saviour := _saviour(view, rival)) and not _saviour(view, best):
        return _("with {charm}, the {rival} can save you later").format(
            charm=charm_title(saviour), rival=rival
        )
    if ours.fired and best in NUMBERS and rival not in NUMBERS:
        return _("{charm} lets you keep the {rival}").format(
            charm=charm_title(ours.fired[0]), rival=card_name(rival)
        )
    return None


def _from_lesson(view: View, best: Card, rival: Card, lesson: Lesson) -> str | None:
    """Return the reason that the lesson gives for playing `best` rather than `rival`."""
    if lesson is Lesson.SQUEEZE:
        return _pressure(view, best, rival)
    reasons = {
        Lesson.NUMBERS_FIRST: _("save the {rival} for when no number fits"),
        Lesson.MAKE_ROOM: _("then any number fits as your second card"),
        Lesson.DOUBLE_TROUBLE: _("the next player needs two safe cards"),
        Lesson.EARLY_99: _("jump early, with special cards to spare"),
        Lesson.BUY_TIME: _("you have a -10 to spare, and it buys time"),
        Lesson.STAY_LOW: _("with few special cards, you need the room"),
        Lesson.SEND_IT_BACK: _("the last player needs a safe card again"),
    }
    return reasons[lesson].format(rival=card_name(rival))


def _between_numbers(view: View, best: Card, rival: Card) -> str | None:
    """Return the reason for playing one number card rather than another."""
    if NUMBERS[best] > NUMBERS[rival]:
        return _pressure(view, best, rival) or _("the {rival} is easier to fit in later").format(rival=rival)
    return _("a lower total leaves more time to draw")


def _pressure(view: View, best: Card, rival: Card) -> str | None:
    """Return a phrase that compares how many unseen cards would bust after `best` and after `rival`.

    Return `None` if `best` leaves no higher total, or if the two percentages are the same.
    """
    ours, theirs = (percent(_too_high(view, card)) for card in (best, rival))
    if view.total_after(best) <= view.total_after(rival) or ours == theirs:
        return None
    return _("more of their cards bust: {ours}, not {theirs}").format(ours=ours, theirs=theirs)


def _too_high(view: View, card: Card) -> float:
    """Return the share of the unseen cards that would bust the next seat after this card."""
    unseen = tuple((Counter(view.rules.deck) - Counter(view.hand + view.discards)).elements())
    them = next_seat(view.seat, view.turn_after(card).direction, len(view.tokens), view.out)
    return 1 - len(view.rules.safe_for(them, unseen, view.total_after(card), card)) / len(unseen)
