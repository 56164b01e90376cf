"""The exact solver, and the perfect defence that follows from it."""

from collections.abc import Iterator
from functools import cache

from ono99_tui.engine.cards import ADDS, DOUBLE, NINETY_NINE, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, Step


def wins(position: Position) -> bool:
    """Whether Orla ends with no safe card, however she defends, within the plays that are left."""
    total, (yours, hers), pile, left, turn = position
    limit = STANDARD.limit

    # Making one puzzle visits thousands of positions, so this works on bare values, not on `Position`.
    @cache
    def search(
        total: int, hand: Cards, other: Cards, drawn: int, left: int, yours: bool, owed: int, next_owes: int
    ) -> bool:
        if yours and not left:
            return False
        draw = pile[drawn : drawn + 1]
        for slot, card in enumerate(hand):
            after = 99 if card is NINETY_NINE else total + ADDS[card]
            if after > limit or hand.index(card) < slot:
                continue
            rest, owes = hand[:slot] + hand[slot + 1 :] + draw, 2 if card is DOUBLE else next_owes
            if owed == 2:
                won = search(after, rest, other, drawn + 1, left - yours, yours, 1, owes)
            else:
                won = search(after, other, rest, drawn + 1, left - yours, not yours, owes, 1)
            if won is yours:
                return won
        return not yours

    hand, other = (hers, yours) if turn.seat else (yours, hers)
    return search(total, hand, other, 0, left, turn.seat == YOU, turn.plays_owed, turn.next_owes)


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
        card = best_card(position)
        step = Step(position, card, position.after(card))
        yield step
        position = step.after
