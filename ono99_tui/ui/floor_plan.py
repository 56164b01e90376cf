"""Where everything on the table goes, for any size of window and number of players."""

from typing import NamedTuple

from textual.geometry import Region, Size

CARD_GAP = 1
_OWN_HEIGHT = 4
"""The bottom seat needs no room for little cards: the hand lies right below it."""


class _Scale(NamedTuple):
    needs: Size
    seat: Size
    card: Size
    pile_card: Size
    pile: Size
    log_width: int


_SCALES = (
    _Scale(Size(150, 46), Size(27, 6), Size(21, 12), Size(15, 9), Size(84, 15), 38),
    _Scale(Size(90, 32), Size(20, 4), Size(15, 9), Size(11, 7), Size(60, 11), 28),
    _Scale(Size(80, 22), Size(18, 4), Size(11, 6), Size(9, 5), Size(52, 8), 28),
)

# For each number of opponents: how many sit on the left, at the top and on the right.
_SIDES = {1: (0, 1, 0), 2: (0, 2, 0), 3: (1, 1, 1), 4: (1, 2, 1), 5: (1, 3, 1), 6: (2, 2, 2), 7: (2, 3, 2)}


class FloorPlan(NamedTuple):
    felt: Region
    rail: Region
    seats: list[Region]
    """Clockwise from the bottom."""
    pile: Region
    pile_card: Size
    narration: Region
    hand: Region
    prompt: Region
    log: Region
    """Empty where there is no room for it."""


def floor_plan(window: Size, players: int) -> FloorPlan:
    smallest = _SCALES[-1]
    width, height = max(window.width, smallest.needs.width), max(window.height, smallest.needs.height)
    scale = next(each for each in _SCALES if width >= each.needs.width and height >= each.needs.height)
    log_width = scale.log_width if width - scale.log_width >= scale.needs.width else 0
    width -= log_width
    seat, spare = scale.seat, height - scale.needs.height

    def centred(y: int, size: Size) -> Region:
        return Region((width - size.width) // 2, y, *size)

    # A hand has a row above its cards, for lifting one, and a row of key labels below.
    hand_size = Size(4 * scale.card.width + 3 * CARD_GAP, scale.card.height + 2 + min(spare // 2, 1))
    top = min(spare // 2, 1)
    hand = centred(height - 1 - hand_size.height, hand_size)
    margin = (
        min((width - scale.needs.width + 2) // 4, width // 16) if scale is not smallest or width > 80 else 0
    )
    if scale is smallest:  # no room above the hand, so the bottom seat goes beside it
        own_width = min(seat.width, hand.x - margin - 1)
        own = Region(margin, hand.y + 1 + (hand.height - 2 - seat.height) // 2, own_width, seat.height)
        floor, rail_x = hand.y, margin + 3
    else:
        own = centred(hand.y - _OWN_HEIGHT, Size(seat.width, _OWN_HEIGHT))
        floor, rail_x = own.y, margin + seat.width // 2
    rail_y = top + (seat.height - 1) // 2
    rail = Region(rail_x, rail_y, width - 2 * rail_x, own.y + own.height // 2 + 1 - rail_y)

    left, across, right = _SIDES[players - 1]
    middle = Region(0, top + seat.height, width, floor - 1 - top - seat.height)
    seats = [own]
    for y in reversed(_spread(left, seat.height, middle.y, middle.height)):
        seats.append(Region(margin, y, *seat))
    for x in _spread(across, seat.width, rail.x + 1, rail.width - 2):
        seats.append(Region(x, top, *seat))
    for y in _spread(right, seat.height, middle.y, middle.height):
        seats.append(Region(width - margin - seat.width, y, *seat))
    room = width - 2 * (margin + seat.width + 1) if left else rail.width - 4
    pile_size = Size(min(room, scale.pile.width), scale.pile.height)
    pile = centred(middle.y + (middle.height - pile_size.height) // 2, pile_size)
    below_seats = max(pile.bottom, *(each.bottom for each in seats[1:]))
    return FloorPlan(
        felt=Region(0, 0, width, height),
        rail=rail,
        seats=seats,
        pile=pile,
        pile_card=scale.pile_card,
        narration=centred(below_seats, Size(rail.width - 2, 1)),
        hand=hand,
        prompt=Region(0, height - 1, width, 1),
        log=Region(width, 0, log_width, height),
    )


def _spread(count: int, size: int, start: int, room: int) -> list[int]:
    """Where `count` things of one size begin, with even gaps around them."""
    gap = (room - count * size) / (count + 1)
    return [start + round(gap * (index + 1)) + index * size for index in range(count)]
