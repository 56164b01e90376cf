"""The plans with room for a rail, and seats all round it."""

from textual.geometry import Region, Size

from ono99_tui.ui.floor_plan.measures import (
    SCALES,
    SIDES,
    SMALL,
    WIDE_SEAT,
    Scale,
    centred,
    gone_beside,
    hand_size,
    spread,
)
from ono99_tui.ui.floor_plan.plan import NOWHERE, FloorPlan

# For each number of players at a table with no hand: how many sit below, and at the top.
_ROWS = {2: (1, 1), 3: (1, 2), 4: (1, 1), 5: (1, 2), 6: (2, 2), 7: (2, 3), 8: (3, 3)}


def round_table(window_width: int, height: int, players: int, scale: Scale) -> FloorPlan:
    """Opponents sit round three sides. The hand lies on the fourth, beside its owner."""
    log_width = scale.log_beside(window_width)
    width, seat, spare = window_width - log_width, scale.seat, height - scale.needs.height
    margin = scale.margin_in(width)
    top = 2 if spare > 1 or seat.height > 4 else 0  # in the title's row, or else well clear of it
    hand = centred(width, height - scale.card.height - 3, *hand_size(scale.card))
    beside = min(seat.width, hand.x - margin - 1)
    own = Region(margin, hand.y + (hand.height - seat.height) // 2, beside, seat.height)
    rail_x, rail_y = margin + beside // 2, top + (seat.height - 1) // 2
    rail = Region(rail_x, rail_y, width - 2 * rail_x, own.y + own.height // 2 - rail_y)

    left, across, right = SIDES[players - 1]
    below_top = top + seat.height
    side_room = hand.y - 2 - below_top
    seats = [own]
    seats += [Region(margin, y, *seat) for y in reversed(spread(left, seat.height, below_top, side_room))]
    seats += [Region(x, top, *seat) for x in spread(across, seat.width, rail.x + 1, rail.width - 2)]
    far = width - margin - seat.width
    seats += [Region(far, y, *seat) for y in spread(right, seat.height, below_top, side_room)]

    room = width - 2 * (margin + seat.width + 1) if left else rail.width - 4
    middle_y = below_top + (side_room - scale.middle.height + 1) // 2
    middle = centred(width, middle_y, min(room, scale.middle.width), scale.middle.height)
    below_seats = max(each.bottom for each in seats[1:])
    narration_y = middle.bottom + (side_room - scale.middle.height > 3)
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=seats,
        middle=middle,
        pile_card=scale.pile_card,
        narration=centred(width, narration_y, rail.width - 2 if narration_y >= below_seats else room, 1),
        hand=hand,
        prompt=Region(0, height - 1, width, 1),
        rail=rail,
        gone=gone_beside(hand, width - margin - beside, beside),
        log=Region(width, 0, log_width, height) if log_width else NOWHERE,
    )


def room_table(width: int, height: int, players: int) -> FloorPlan:
    """With no hand: seats on all four sides, and the total as large as it can be."""
    below, above = _ROWS[players]
    roomy = width >= (116 if above < 3 else 128) and height >= 29
    seat = WIDE_SEAT if roomy else Size(min(20, width // 5), 4)
    margin, top = (width - SMALL.needs.width) // 20, 2 if height > (32 if roomy else 26) else 1
    bottom = height - top - seat.height
    rail_x, rail_y = margin + seat.width // 2, top + (seat.height - 1) // 2
    rail = Region(rail_x, rail_y, width - 2 * rail_x, bottom + seat.height // 2 - rail_y + 1)
    sides = [(top + bottom) // 2] if players > below + above else []
    corners = [
        *((x, bottom) for x in reversed(spread(below, seat.width, rail.x + 1, rail.width - 2))),
        *((margin, y) for y in sides),
        *((x, top) for x in spread(above, seat.width, rail.x + 1, rail.width - 2)),
        *((width - margin - seat.width, y) for y in sides),
    ]
    room = Size(
        width - 2 * (margin + seat.width + 1) if sides else rail.width - 4, bottom - top - seat.height - 3
    )
    scale = next((each for each in SCALES if each.middle.width <= room.width), SMALL)
    size = Size(min(room.width, scale.middle.width + 12), min(room.height, scale.middle.height + 3))
    middle = centred(width, top + seat.height + 1 + (room.height - size.height) // 2, *size)
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=[Region(x, y, *seat) for x, y in corners],
        middle=middle,
        pile_card=scale.pile_card,
        narration=centred(width, middle.bottom + 1, rail.width - 2, 1),
        hand=NOWHERE,
        prompt=Region(0, height - 1, width, 1),
        rail=rail,
    )
