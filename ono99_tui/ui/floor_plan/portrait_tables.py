"""The round table with a portrait in every seat. The fewer the players, the larger their seats."""

from textual.geometry import Region, Size

from ono99_tui.ui.floor_plan.measures import (
    GRAND_SEAT,
    SIDES,
    UPRIGHT_SEAT,
    WIDE_SEAT,
    Scale,
    centred,
    gone_beside,
    hand_size,
    spread,
)
from ono99_tui.ui.floor_plan.plan import NOWHERE, FloorPlan

_LEAST_WIDE_SEAT = 26
_LEAST_NARRATION = 62
_ARROW = 3
"""The cells of rail that an arrow between two seats needs."""


def portrait_table(window_width: int, height: int, players: int, scale: Scale) -> FloorPlan | None:
    """`None` if the table is too crowded for portraits."""
    log_width = scale.log_beside(window_width)
    width = window_width - log_width
    hand = centred(width, height - scale.card.height - 3, *hand_size(scale.card))
    beside = hand.x - 1
    roomy = beside >= _LEAST_WIDE_SEAT
    seat = WIDE_SEAT if roomy else UPRIGHT_SEAT
    own_size = Size(min(beside, seat.width), seat.height)
    margin = min(scale.margin_in(width), beside - own_size.width)
    own = Region(margin, hand.y + (hand.height - own_size.height) // 2, *own_size)

    # One or two opponents have the sides to themselves, from top to bottom.
    grand = roomy and players <= 3 and hand.y >= GRAND_SEAT.height + 4
    side = GRAND_SEAT if grand else own_size if roomy else seat
    left, across, right = (players - 2, 0, 1) if grand or players == 3 else SIDES[players - 1]

    above_middle = hand.y - scale.middle.height - 1
    top_height = min(WIDE_SEAT.height, above_middle) if across else 1
    top = min(2, above_middle - top_height)
    rail_x, rail_y = margin + own.width // 2, top + (top_height - 1) // 2
    rail = Region(rail_x, rail_y, width - 2 * rail_x, own.y + own.height // 2 - rail_y)
    top_width = min(WIDE_SEAT.width, (rail.width - 2) // max(across, 1) - _ARROW)
    tops = [
        Region(x, top, top_width, top_height) for x in spread(across, top_width, rail.x + 1, rail.width - 2)
    ]

    below_top = top + top_height
    side_y = below_top if tops and tops[0].x <= margin + side.width else rail_y + 1
    side_room = hand.y - 1 - side_y
    if top_width < _LEAST_WIDE_SEAT or right * side.height > side_room:
        return None
    lefts = [Region(margin, y, *side) for y in reversed(spread(left, side.height, side_y, side_room))]
    rights = [
        Region(width - margin - side.width, y, *side) for y in spread(right, side.height, side_y, side_room)
    ]

    room = width - 2 * (margin + side.width + 1) if right else rail.width - 4
    spare = above_middle - below_top
    middle = centred(width, below_top + spare // 2, min(room, scale.middle.width), scale.middle.height)
    narration_y, below_seats = middle.bottom + (spare > 2), max(each.bottom for each in tops + rights)
    if room < _LEAST_NARRATION:
        narration_y = max(narration_y, below_seats)
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=[own, *lefts, *tops, *rights],
        middle=middle,
        pile_card=scale.pile_card,
        narration=centred(width, narration_y, rail.width - 2 if narration_y >= below_seats else room, 1),
        hand=hand,
        prompt=Region(0, height - 1, width, 1),
        rail=rail,
        gone=gone_beside(hand, width - margin - own.width, own.width),
        log=Region(width, 0, log_width, height) if log_width else NOWHERE,
    )
