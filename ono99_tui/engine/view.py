"""What one seat may know."""

from typing import NamedTuple

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.turn import Turn, turn_after


class View(NamedTuple):
    """One seat's knowledge at one moment. It is frozen, and holds no path back to the game."""

    rules: Rules
    seat: int
    round: int
    hand: Cards
    legal: Cards
    """Empty unless it is this seat's turn."""
    total: int
    tokens: tuple[int, ...]
    out: frozenset[int]
    plays: tuple[tuple[int, Card], ...]
    discards: Cards
    draw_count: int
    turn: Turn
    move: int
    """How many plays the game has seen. A play quotes it, so that a late one can be refused."""

    @property
    def plays_owed(self) -> int:
        return self.turn.plays_owed

    @property
    def direction(self) -> int:
        return self.turn.direction

    @property
    def players_left(self) -> int:
        return len(self.tokens) - len(self.out)

    @property
    def safe(self) -> Cards:
        """The legal cards that do not bust."""
        return self.rules.safe(self.legal, self.total) if self.rules.can_bust else self.legal

    def total_after(self, card: Card) -> int:
        """The total that playing this card would make."""
        rules = self.rules
        return self.total if rules.is_swap(self.hand) else rules.total_after(self.total, card)

    def turn_after(self, card: Card) -> Turn:
        """Who would have to play after this card."""
        return turn_after(self.turn, card, len(self.tokens), self.out, self.rules.passes_double)
