"""The exact solver, and the perfect defence that follows from it."""

from collections.abc import Iterator
from functools import cache, lru_cache

from ono99_tui.engine.cards import ADDS, DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, Step, kind

# Making one puzzle visits thousands of positions, so the search works on whole numbers. A hand is the sum
# of its cards' weights, and a pile has a card's place in `_KINDS` in each four bits, the top card lowest.
_KINDS = (NINETY_NINE, *reversed(NUMBERS), DOUBLE, HOLD, MINUS_TEN)
_WEIGHTS = (0, *(5**place for place in range(len(_KINDS))))
_PLACES = {card: 1 + _KINDS.index(kind(card)) for card in STANDARD.deck}
_LIMIT = STANDARD.limit


def wins(position: Position) -> bool:
    """Whether Orla ends with no safe card, however she defends, within the plays that are left."""
    total, hands, pile, left, (seat, _direction, owed, next_owes) = position
    if seat == YOU and not left:
        return False
    hand, other = _weight(hands[seat]), _weight(hands[1 - seat])
    return _search(total, hand, other, _packed(pile), left, seat == YOU, owed, next_owes)


def _weight(hand: Cards) -> int:
    return sum([_WEIGHTS[_PLACES[card]] for card in hand])


@lru_cache(maxsize=16)
def _packed(pile: Cards) -> int:
    return sum(_PLACES[card] << 4 * depth for depth, card in enumerate(pile))


@cache
def _options(hand: int, yours: bool) -> list[tuple[int | None, int, bool]]:
    """Likeliest first: what each kind adds (`None` for a 99), the hand left, and whether it doubles."""
    held = [
        (None if card is NINETY_NINE else ADDS[card], hand - weight, card is DOUBLE)
        for card, weight in zip(_KINDS, _WEIGHTS[1:], strict=True)
        if hand // weight % 5
    ]
    return held if yours else held[::-1]


@lru_cache(maxsize=1 << 13)
def _search(
    total: int, hand: int, other: int, pile: int, left: int, yours: bool, owed: int, then: int
) -> bool:
    drawn, pile, left = _WEIGHTS[pile & 15], pile >> 4, left - yours
    for adds, rest, doubles in _options(hand, yours):
        after, owes = _LIMIT if adds is None else total + adds, 2 if doubles else then
        if after > _LIMIT:
            continue
        if not left and yours is (owed == 2):  # the player would be on turn, with no play left
            return False
        if owed == 2:
            won = _search(after, rest + drawn, other, pile, left, yours, 1, owes)
        else:
            won = _search(after, other, rest + drawn, pile, left, not yours, owes, 1)
        if won is yours:
            return won
    return not yours


def winning_cards(position: Position) -> list[Card]:
    """One of each kind."""
    return [card for card in position.choices if wins(position.after(card))]


def plays_needed(position: Position) -> int:
    """The fewest plays that force the bust. If those that are left cannot, it is one more than those."""
    counts = range(position.left + 1)
    return next((left for left in counts if wins(position._replace(left=left))), position.left + 1)


def best_card(position: Position) -> Card:
    """Orla escapes, or else holds out longest. The player wins soonest, or else presses hardest."""
    if not position.safe:
        return min(position.hand, key=ADDS.__getitem__)

    def merit(card: Card) -> tuple[int, int]:
        after = position.after(card)
        if position.turn.seat == ORLA:
            return plays_needed(after), ADDS[card]
        return -plays_needed(after), after.total

    return max(position.choices, key=merit)


def is_over(position: Position) -> bool:
    return position.busted or (position.turn.seat == YOU and not (position.left and position.safe))


def best_line(position: Position) -> Iterator[Step]:
    """Both sides at their best, until Orla has busted or the player cannot go on."""
    while not is_over(position):
        step = position.step(position.hand.index(best_card(position)))
        yield step
        position = step.after
