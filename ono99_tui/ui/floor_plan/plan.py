"""A place for each thing on the table."""

from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.engine.cards import HAND_SIZE

NOWHERE = Region()
_LEAST_FIGURE = 22


class FloorPlan(NamedTuple):
    felt: Region
    seats: list[Region]
    """Clockwise from the one beside the hand."""
    middle: Region
    """The total, the danger bar and the piles."""
    pile_card: Size
    narration: Region
    hand: Region
    prompt: Region
    rail: Region = NOWHERE
    gone: Region = NOWHERE
    log: Region = NOWHERE

    @property
    def title(self) -> Region:
        return Region(0, 0, self.felt.width, 1)

    @property
    def can_lift(self) -> bool:
        """Whether the hand has a spare row above its cards."""
        return self.hand.height > 5

    @property
    def has_key_row(self) -> bool:
        """Whether the hand has a row for the keys, below its cards."""
        return self.hand.height > 7

    def card(self, slot: int) -> Region:
        step, lift = (self.hand.width + 1) // HAND_SIZE, int(self.can_lift)
        return Region(
            self.hand.x + slot * step,
            self.hand.y + lift,
            step - 1,
            self.hand.height - lift - self.has_key_row,
        )

    @property
    def total_area(self) -> Region:
        """The area of the total, between the piles. A narrow middle drops the draw pile, and then both."""
        x, y, width, height = self.middle
        pile = self.pile_card.width + 1
        piles = max(0, min(2, (width - _LEAST_FIGURE) // pile)) if height > 3 else 0
        below = 3 if height > 10 else 2 if height > 5 else 1
        return Region(x + pile * (piles > 0), y, width - piles * pile, height - below)

    @property
    def discards(self) -> Region:
        return self._pile_at(self.middle.x) if self.total_area.x > self.middle.x else NOWHERE

    @property
    def draws(self) -> Region:
        return (
            self._pile_at(self.total_area.right + 1) if self.total_area.right < self.middle.right else NOWHERE
        )

    def _pile_at(self, x: int) -> Region:
        width, height = self.pile_card.width, min(self.pile_card.height, self.middle.height)
        return Region(x, self.total_area.y + max(0, self.total_area.height - height + 1) // 2, width, height)
