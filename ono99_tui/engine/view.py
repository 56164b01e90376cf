"""Defines `View`, which is all that one seat may know, and makes up views for testing a bot."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HAND_SIZE, MINUS_TEN, NUMBERS, Card, Cards
from ono99_tui.engine.charms import Effect
from ono99_tui.engine.rules import STANDARD, Rules, find_rules
from ono99_tui.engine.turn import Turn, next_seat, turn_after


def read_hand(hand: str | Iterable[str], rules: Rules) -> Cards:
    """Return the cards that these codes name. Raise `ValueError` unless they are four of the deck's cards."""
    codes = [str(code) for code in (hand.split() if isinstance(hand, str) else hand)]
    for code in codes:
        if code not in rules.deck:
            known = " ".join(card for card in Card if card in rules.deck)
            raise ValueError(f"the {rules.name} deck has no card {code!r}: choose from {known}")
    if len(codes) != HAND_SIZE:
        raise ValueError(f"a hand has {HAND_SIZE} cards, not {len(codes)}")
    return tuple(map(Card, codes))


def lead_up(rules: Rules, hand: Cards, total: int, plays_owed: int) -> Cards:
    """Return plays that lead to this total and these owed plays, using only cards outside the hand.

    No special card is used unless it is needed. Raise `ValueError` if the position is impossible.
    """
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

    # Shuffling makes the cards left unseen a fair sample, and the fixed seed makes the result repeatable.
    mixer = Random(0)
    numbers = sorted((card for card in rest.elements() if card in NUMBERS), key=lambda _card: mixer.random())
    ways: dict[int, Cards] = {0: ()}
    for card in numbers:
        ways = {reached + NUMBERS[card]: (*way, card) for reached, way in ways.items()} | ways
    for drops in range(rest[MINUS_TEN] + 1):
        if total + 10 * drops in ways:
            return ways[total + 10 * drops] + (MINUS_TEN,) * drops + last
    raise ValueError(f"the cards outside this hand cannot make a total of {total}")


class View(NamedTuple):
    """Holds all that one seat may know at one moment. It is immutable, and has no reference to the game."""

    rules: Rules
    seat: int
    round: int
    hand: Cards
    legal: Cards
    """These cards may be played now. There are none unless it is this seat's turn."""
    total: int
    tokens: tuple[int, ...]
    out: frozenset[int]
    plays: tuple[tuple[int, Card], ...]
    discards: Cards
    draw_count: int
    turn: Turn
    move: int
    """This counts the plays so far. It is sent back with a play, so that a stale play can be refused."""

    @classmethod
    def of(
        cls,
        hand: str | Iterable[str],
        *,
        total: int,
        plays_owed: int = 1,
        players: int = 2,
        rules: Rules | str = STANDARD.name,
    ) -> "View":
        """Return a view of seat 0's turn in a made-up first round that reaches this total, to test a bot.

        `hand` is four codes, such as "7 hold -10 99". An impossible position raises `ValueError`.
        """
        rules = find_rules(rules)
        rules.check_players(players)
        cards = read_hand(hand, rules)
        played = lead_up(rules, cards, total, plays_owed)
        if not (legal := rules.legal(cards, total)):
            raise ValueError(
                f"no card of this hand may be played on {total}, so its seat is out and not asked"
            )
        return cls(
            rules=rules,
            seat=0,
            round=1,
            hand=cards,
            legal=legal,
            total=total,
            tokens=(rules.tokens,) * players,
            out=frozenset(),
            plays=tuple((turn % players, card) for turn, card in enumerate(played, -len(played))),
            discards=played,
            draw_count=len(rules.deck) - players * HAND_SIZE - len(played),
            turn=Turn(0, plays_owed=plays_owed),
            move=len(played),
        )

    @property
    def plays_owed(self) -> int:
        return self.turn.plays_owed

    @property
    def direction(self) -> int:
        return self.turn.direction

    @property
    def next_seat(self) -> int:
        """Return the seat that comes after this one, if play keeps its direction."""
        return next_seat(self.seat, self.turn.direction, len(self.tokens), self.out)

    @property
    def players_left(self) -> int:
        return len(self.tokens) - len(self.out)

    @property
    def safe(self) -> Cards:
        """Return the legal cards that do not bust."""
        rules = self.rules
        if rules.triggers:
            return rules.safe_for(self.seat, self.legal, self.total, self.last_card)
        return rules.safe(self.legal, self.total) if rules.can_bust else self.legal

    @property
    def last_card(self) -> Card | None:
        return self.plays[-1][1] if self.plays else None

    def effect(self, card: Card) -> Effect:
        """Return what this card would do, and which charms it would fire."""
        return self.rules.effect(self.seat, self.total, self.last_card, card)

    def total_after(self, card: Card) -> int:
        """Return the total that playing this card would make."""
        rules = self.rules
        if rules.triggers:
            return self.effect(card).total
        return self.total if rules.is_swap(self.hand) else rules.total_after(self.total, card)

    def turn_after(self, card: Card) -> Turn:
        """Return who would have to play after this card, and how often."""
        if self.rules.triggers:
            card = self.effect(card).acts_as
        return turn_after(self.turn, card, len(self.tokens), self.out, self.rules.passes_for(self.turn.seat))
