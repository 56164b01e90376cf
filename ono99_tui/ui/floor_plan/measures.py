"""How large things are at each scale, and how to space them evenly."""

from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.engine.cards import HAND_SIZE


class Scale(NamedTuple):
    needs: Size
    seat: Size
    card: Size
    pile_card: Size
    middle: Size
    log_width: int

    def log_beside(self, window_width: int) -> int:
        """The width of the side log, or 0 if the table needs the room."""
        return self.log_width if window_width - self.log_width >= self.needs.width else 0

    def margin_in(self, width: int) -> int:
        return min((width - self.needs.width) // 4, width // 16)


WIDE_SEAT = Size(29, 7)
"""A portrait, with the tokens and the cards beside it."""
UPRIGHT_SEAT, GRAND_SEAT = Size(16, 8), Size(26, 13)
"""A portrait, or one of twice the size, above one row for the cards."""
SIDES = {1: (0, 1, 0), 2: (0, 2, 0), 3: (1, 1, 1), 4: (1, 2, 1), 5: (1, 3, 1), 6: (2, 2, 2), 7: (2, 3, 2)}
"""For each number of opponents: how many sit on the left, at the top and on the right."""
SCALES = (
    Scale(Size(168, 46), WIDE_SEAT, Size(25, 13), Size(21, 11), Size(106, 17), 32),
    Scale(Size(150, 40), WIDE_SEAT, Size(21, 11), Size(15, 9), Size(84, 14), 32),
    Scale(Size(106, 27), Size(20, 4), Size(15, 8), Size(13, 7), Size(62, 9), 28),
    Scale(Size(80, 23), Size(16, 4), Size(11, 6), Size(11, 5), Size(52, 7), 28),
)
SMALL = SCALES[-1]
LEAST_SEAT = 12
GONE = Size(15, 7)


def hand_size(card: Size) -> Size:
    return Size(HAND_SIZE * (card.width + 1) - 1, card.height + 2)


def gone_beside(hand: Region, x: int, room: int) -> Region:
    width = min(room, GONE.width + 4)
    return Region(x + (room - width + 1) // 2, hand.y + (hand.height - GONE.height) // 2, width, GONE.height)


def centred(room: int, y: int, width: int, height: int) -> Region:
    return Region((room - width) // 2, y, width, height)


def spread(count: int, size: int, start: int, room: int) -> list[int]:
    return stack([size] * count, start, room)


def stack(sizes: list[int], start: int, room: int) -> list[int]:
    """Where things of these sizes begin, with even gaps around them, or only between them if it is tight."""
    spare = room - sum(sizes)
    ends = spare > len(sizes) or len(sizes) < 2
    gap = spare / (len(sizes) + 1 if ends else len(sizes) - 1)
    return [start + round(gap * (index + ends)) + sum(sizes[:index]) for index in range(len(sizes))]
