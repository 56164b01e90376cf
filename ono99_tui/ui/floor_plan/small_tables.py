"""The plans for a window that is low, narrow, or both."""

from textual.geometry import Region, Size

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.ui.floor_plan.measures import (
    GONE,
    LEAST_SEAT,
    SMALL,
    centred,
    hand_size,
    spread,
    stack,
)
from ono99_tui.ui.floor_plan.plan import NOWHERE, FloorPlan


def wide_table(width: int, height: int, players: int) -> FloorPlan:
    """One row of seats, and below it the total and the hand side by side."""
    seat = Size(min(22, (width + 1) // players - 1), 4 if height > 13 else 3)
    band = 7 if height - seat.height > 9 else 5
    seats_y, band_y, words_y = stack([seat.height, band, 2], 1, height - 1)
    hand_width = hand_size(SMALL.card).width
    has_gone = band == GONE.height and width >= 116
    widths = [48 if width >= 100 else 36, hand_width] + ([GONE.width] if has_gone else [])
    middle_x, hand_x, *gone_x = stack(widths, 0, width)
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=[Region(x, seats_y, *seat) for x in spread(players, seat.width, 0, width)],
        middle=Region(middle_x, band_y, widths[0], band),
        pile_card=SMALL.pile_card,
        narration=Region(0, words_y, width, 1),
        hand=Region(hand_x, band_y, hand_width, band),
        prompt=Region(0, words_y + 1, width, 1),
        rail=Region(0, seats_y + 1, width, 1),
        gone=Region(gone_x[0], band_y, *GONE) if has_gone else NOWHERE,
    )


def tall_table(width: int, height: int, players: int) -> FloorPlan | None:
    """Seats above and below the total: one row each, or two rows of two if they would be too narrow."""
    across = players - 1 if players <= 4 else (players + 1) // 2
    rows = 1 if across * (LEAST_SEAT + 1) <= width + 1 else 2
    words = _rows_for_words(width)
    for seat_height, hand_height in ((4, 8), (4, 7), (3, 7), (3, 5), (2, 5)):
        heights = [rows * seat_height, 8 + words, rows * seat_height, hand_height + words]
        if sum(heights) < height:
            break
    else:
        return None
    upper, middle_y, lower, hand_y = stack(heights, 1, height - 1)
    if rows == 1:
        seat = Size(min(22, (width + 1) // across - 1), seat_height)
        own, *others = (Region(x, lower, *seat) for x in spread(players - across, seat.width, 0, width))
        seats = [
            own,
            *(Region(x, upper, *seat) for x in spread(across, seat.width, 0, width)),
            *others[::-1],
        ]
    else:
        seat = Size(min(22, (width - 4) // 2), seat_height)
        ys = [upper, upper + seat_height, lower, lower + seat_height]
        seats = _two_columns(width, seat, ys, ys[: players - len(ys)])
    hand = _narrow_hand(width, hand_y, hand_height)
    rail_y = upper + (seat_height - 1) // 2
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=seats,
        middle=centred(width, middle_y + 1, min(width - 4, SMALL.middle.width), 7),
        pile_card=SMALL.pile_card,
        narration=centred(width, middle_y + 8, width - 2, words),
        hand=hand,
        prompt=Region(0, hand.bottom, width, words),
        rail=Region(0, rail_y, width, seats[0].y + (seat_height + 1) // 2 - rail_y),
    )


def pocket_table(width: int, height: int, players: int, showdown: bool) -> FloorPlan:
    """A column of seats on each side of the total. This always fits."""
    left, right = (players + 1) // 2, players // 2
    words = _rows_for_words(width)
    # The hand gives up rows for borders round the seats, and then for a large total.
    spare = height - words - 2
    choices = [rows for above in (max(7, 3 * left), 7) for rows in (8, 7, 5) if spare - rows >= above]
    hand_height = choices[0] if choices else 3
    hand = _narrow_hand(width, height - words - hand_height, hand_height)
    prompt = Region(0, hand.bottom, width, words)
    narration = Region(0, hand.y - 1 - (spare - hand_height > max(7, 3 * left)), width, 1)
    if showdown:
        narration = prompt if narration.y <= 2 * left else narration._replace(height=words)
        hand, prompt = NOWHERE, NOWHERE if narration == prompt else prompt
    room = narration.y - 1
    seat = Size(max(LEAST_SEAT, min(18, (width - 26) // 2)), min(4, room // left))
    columns = (spread(count, seat.height, 1, room) for count in (left, right))
    middle = Size(min(width - 2 * seat.width - 2, SMALL.middle.width), min(room, 7))
    return FloorPlan(
        felt=Region(0, 0, width, height),
        seats=_two_columns(width, seat, *columns),
        middle=centred(width, 1 + (room - middle.height + 1) // 2, *middle),
        pile_card=SMALL.pile_card,
        narration=narration,
        hand=hand,
        prompt=prompt,
    )


def _two_columns(width: int, seat: Size, left: list[int], right: list[int]) -> list[Region]:
    return [Region(0, y, *seat) for y in reversed(left)] + [
        Region(width - seat.width, y, *seat) for y in right
    ]


def _narrow_hand(width: int, y: int, height: int) -> Region:
    card_width = SMALL.card.width if width >= hand_size(SMALL.card).width else 9
    return centred(width, y, HAND_SIZE * (card_width + 1) - 1, height)


def _rows_for_words(width: int) -> int:
    return 1 if width >= SMALL.needs.width else 2
