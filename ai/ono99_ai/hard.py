"""Defines the hard bot, which follows a few rules of thumb and counts the special cards."""

import random
from collections.abc import Iterable

from ono99_ai.simple import greedy_choice
from ono99_tui.engine import Card, View

_PRESSING = ("double", "99", "0", "hold", "reverse", "-10")
_BUYING_TIME = ("-10", "99", "double", "0", "hold", "reverse")


class Hard:
    """Plays like someone who has thought about it. The first rule that applies decides:

    1. Play the highest safe number, and keep the special cards.
    2. Near the limit, if the next player is likely short of special cards, press: a Double Play
       first, and never the -10 that would let them off.
    3. Otherwise buy time, with the -10 first: it brings more draws before the end.
    """

    def __init__(self, rng: random.Random) -> None:
        """Ignore `rng`, because this bot needs no random numbers."""

    def choose(self, view: View) -> Card:
        safe = view.safe
        if not safe or any(card.is_number for card in safe):
            return greedy_choice(view)
        press = view.rules.limit - view.total < 10 and _next_player_is_short(view)
        return min(safe, key=(_PRESSING if press else _BUYING_TIME).index)


def _next_player_is_short(view: View) -> bool:
    """Return whether the next player is probably short of special cards.

    They are if they have played two in this round, or if under a fifth of the unseen cards are special.
    """
    them = view.next_seat
    if _specials(card for seat, card in view.plays if seat == them) >= 2:
        return True
    deck, seen = view.rules.deck, view.hand + view.discards
    return _specials(deck) - _specials(seen) < (len(deck) - len(seen)) / 5


def _specials(cards: Iterable[Card]) -> int:
    return len([card for card in cards if not card.is_number])
