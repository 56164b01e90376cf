"""A position with every card face up. A puzzle is one that the player can be sure to win."""

from typing import NamedTuple

from ono99_tui.engine.cards import HOLD, REVERSE, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.turn import Turn, turn_after

YOU, ORLA = 0, 1
LEVELS = range(2, 7)
"""A level is the number of plays that its puzzles take."""
_NOBODY_OUT = frozenset[int]()


def kind(card: Card) -> Card:
    """Between two players a Reverse is a Hold."""
    return HOLD if card is REVERSE else card


def next_turn(turn: Turn, card: Card) -> Turn:
    return turn_after(turn, card, 2, _NOBODY_OUT, STANDARD.passes_double)


class Position(NamedTuple):
    total: int
    hands: tuple[Cards, Cards]
    pile: Cards
    """The cards that are shown, top first."""
    left: int
    """How many cards the player may still play."""
    turn: Turn = Turn(YOU)

    @property
    def hand(self) -> Cards:
        """Of whoever is to play."""
        return self.hands[self.turn.seat]

    @property
    def safe(self) -> Cards:
        return STANDARD.safe(self.hand, self.total)

    @property
    def choices(self) -> list[Card]:
        """One safe card of each kind."""
        return list({kind(card): card for card in self.safe}.values())

    @property
    def busted(self) -> bool:
        return STANDARD.busts(self.total)

    def step(self, slot: int) -> "Step":
        return Step(self, slot, self.after(self.hand[slot], slot))

    def after(self, card: Card, slot: int | None = None) -> "Position":
        """The drawn card takes the slot of the played one. `slot` tells equal cards apart."""
        total, (yours, hers), pile, left, turn = self
        hand = hers if turn.seat else yours
        slot = hand.index(card) if slot is None else slot
        total = STANDARD.total_after(total, card)
        drawn = () if total > STANDARD.limit else pile[:1]
        hand = hand[:slot] + drawn + hand[slot + 1 :]
        hands = (yours, hand) if turn.seat else (hand, hers)
        return Position(total, hands, pile[len(drawn) :], left - (turn.seat == YOU), next_turn(turn, card))

    def drawers(self, first: Card | None = None) -> list[int]:
        """Who draws each card of the pile, if `first` is played now and no Double Play after it."""
        seats, turn = [], self.turn
        for index in range(len(self.pile)):
            seats.append(turn.seat)
            turn = next_turn(turn, first if first and not index else HOLD)
        return seats


class Step(NamedTuple):
    before: Position
    slot: int
    after: Position

    @property
    def card(self) -> Card:
        return self.before.hand[self.slot]

    @property
    def seat(self) -> int:
        return self.before.turn.seat

    @property
    def drawn(self) -> Card | None:
        return self.before.pile[0] if self.before.pile != self.after.pile else None


def cards_to_show(plays: int, doubles: int) -> int:
    """How deep the pile can matter: a draw for each play until the last, and one more for a Double Play."""
    return 2 * plays - 1 + doubles
