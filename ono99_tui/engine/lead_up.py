"""A made-up start of a round, for a view that comes from no game."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from ono99_tui.engine.cards import DOUBLE, HAND_SIZE, MINUS_TEN, NUMBERS, Card, Cards
from ono99_tui.engine.rules import Rules


def read_hand(hand: str | Iterable[str], rules: Rules) -> Cards:
    codes = [str(code) for code in (hand.split() if isinstance(hand, str) else hand)]
    for code in codes:
        if code not in rules.deck:
            known = " ".join(card for card in Card if card in rules.deck)
            raise ValueError(f"the {rules.name} deck has no card {code!r}: choose from {known}")
    if len(codes) != HAND_SIZE:
        raise ValueError(f"a hand has {HAND_SIZE} cards, not {len(codes)}")
    return tuple(map(Card, codes))


def lead_up(rules: Rules, hand: Cards, total: int, plays_owed: int) -> Cards:
    """Cards from the rest of the deck that lead to this turn, with no special card that is not needed."""
    if plays_owed not in (1, 2):
        raise ValueError(f"plays_owed is 1 or 2, not {plays_owed!r}")
    if not isinstance(total, int) or rules.busts(total):
        raise ValueError(f"the total is a whole number up to {rules.limit}, not {total!r}")
    if total < 0 and rules.stops_at_zero:
        raise ValueError(f"the total stops at 0 under these rules, so it cannot be {total}")
    last = (DOUBLE,) if plays_owed == 2 else ()
    rest = Counter(rules.deck)
    rest.subtract(hand + last)
    for card, count in rest.items():
        if count < 0:
            why = ", and one was played to make two plays owed" if card in last else ""
            raise ValueError(f"the {rules.name} deck has only {rules.deck.count(card)} of {card}{why}")

    # Mixed, so that the cards left unseen are a fair sample, but the same way every time.
    mixer = Random(0)
    numbers = sorted((card for card in rest.elements() if card in NUMBERS), key=lambda _card: mixer.random())
    ways: dict[int, Cards] = {0: ()}
    for card in numbers:
        ways = {reached + NUMBERS[card]: (*way, card) for reached, way in ways.items()} | ways
    for drops in range(rest[MINUS_TEN] + 1):
        if total + 10 * drops in ways:
            return ways[total + 10 * drops] + (MINUS_TEN,) * drops + last
    raise ValueError(f"the cards outside this hand cannot make a total of {total}")
