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


SCALES = (
    Scale(Size(168, 46), Size(29, 7), Size(25, 13), Size(21, 11), Size(106, 17), 32),
    Scale(Size(150, 40), Size(29, 7), Size(21, 11), Size(15, 9), Size(84, 14), 32),
    Scale(Size(106, 27), Size(20, 4), Size(15, 8), Size(13, 7), Size(62, 9), 28),
    Scale(Size(80, 23), Size(16, 4), Size(11, 6), Size(11, 5), Size(52, 7), 28),
)
SMALL = SCALES[-1]
LEAST_SEAT = 12
GONE = Size(15, 7)


def hand_size(card: Size) -> Size:
    return Size(HAND_SIZE * (card.width + 1) - 1, card.height + 2)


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
