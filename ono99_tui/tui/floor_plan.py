"""Works out where everything on the table goes, for any size of window and number of players."""

from itertools import combinations
from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.tui.context import MIN_SIZE


class Scale(NamedTuple):
    """A `Scale` gives the sizes of the table's parts, for windows of at least the size that it `needs`."""

    needs: Size
    seat: Size
    card: Size
    pile_card: Size
    middle: Size
    log_width: int

    def log_beside(self, window_width: int) -> int:
        """Return the width of the side log, or 0 if the table needs the room."""
        return self.log_width if window_width - self.log_width >= self.needs.width else 0

    def margin_in(self, width: int) -> int:
        """Return how many columns stay empty at each side of a table of this width."""
        return min((width - self.needs.width) // 4, width // 16)


WIDE_SEAT = Size(29, 7)
"""A wide seat has room for a portrait, with the tokens and the cards beside it."""
UPRIGHT_SEAT, GRAND_SEAT = Size(16, 8), Size(26, 13)
"""These seats have a portrait above one row for the cards. A grand seat's is twice the size."""
SIDES = {1: (0, 1, 0), 2: (0, 2, 0), 3: (1, 1, 1), 4: (1, 2, 1), 5: (1, 3, 1), 6: (2, 2, 2), 7: (2, 3, 2)}
"""This maps each number of opponents to how many sit on the left, at the top and on the right."""
SCALES = (
    Scale(Size(168, 46), WIDE_SEAT, Size(25, 13), Size(21, 11), Size(106, 17), 32),
    Scale(Size(150, 40), WIDE_SEAT, Size(21, 11), Size(15, 9), Size(84, 14), 32),
    Scale(Size(106, 27), Size(20, 4), Size(15, 8), Size(13, 7), Size(62, 9), 28),
    Scale(Size(80, 23), Size(16, 4), Size(11, 6), Size(11, 5), Size(52, 7), 28),
)
"""The scales go from largest to smallest."""
SMALL = SCALES[-1]
LEAST_SEAT = 12
"""This is the width of the narrowest seat."""
GONE = Size(15, 7)
"""This is the size of the box that counts the special cards on the discard pile."""


def hand_extent(card: Size) -> Size:
    """Return the size of a hand of such cards, with one spare row above them and one below."""
    return Size(HAND_SIZE * (card.width + 1) - 1, card.height + 2)


def gone_beside(hand: Region, x: int, room: int) -> Region:
    """Return the area of the "Gone" box, level with the hand and centred in `room` columns from `x`."""
    width = min(room, GONE.width + 4)
    return Region(x + (room - width + 1) // 2, hand.y + (hand.height - GONE.height) // 2, width, GONE.height)


def centred(room: int, y: int, width: int, height: int) -> Region:
    """Return an area of this size that starts at row `y` and is centred in `room` columns."""
    return Region((room - width) // 2, y, width, height)


def spread(count: int, size: int, start: int, room: int) -> list[int]:
    """Return where each of `count` things of one size begins, when they are spaced as `stack` does."""
    return stack([size] * count, start, room)


def stack(sizes: list[int], start: int, room: int) -> list[int]:
    """Return where each thing of these sizes begins, along a line of `room` cells from `start`.

    The gaps are even. They go around the things, or only between them if space is tight.
    """
    spare = room - sum(sizes)
    ends = spare > len(sizes) or len(sizes) < 2
    gap = spare / (len(sizes) + 1 if ends else len(sizes) - 1)
    return [start + round(gap * (index + ends)) + sum(sizes[:index]) for index in range(len(sizes))]


NOWHERE = Region()
"""This empty area stands for a part that a plan leaves out."""
_LEAST_FIGURE = 22
"""The total needs this many columns. The piles get only what is left."""


class FloorPlan(NamedTuple):
    """A `FloorPlan` gives the area of each part of the table. A part that is left out is `NOWHERE`."""

    felt: Region
    """The felt is the table's background. It covers everything but the side log."""
    seats: list[Region]
    """The seats go clockwise, starting with the one beside the hand."""
    middle: Region
    """The middle holds the total, the danger bar and the piles."""
    pile_card: Size
    narration: Region
    hand: Region
    prompt: Region
    rail: Region = NOWHERE
    """The rail is the line that joins the seats and shows the direction of play."""
    gone: Region = NOWHERE
    """This box counts the special cards on the discard pile."""
    log: Region = NOWHERE

    @property
    def title(self) -> Region:
        return Region(0, 0, self.felt.width, 1)

    @property
    def can_lift(self) -> bool:
        """Return whether the hand has a spare row above its cards, into which a selected card rises."""
        return self.hand.height > 5

    @property
    def has_key_row(self) -> bool:
        """Return whether the hand has a row below its cards for the names of their keys."""
        return self.hand.height > 7

    def card(self, slot: int) -> Region:
        """Return the area of one card of the hand, when it is not lifted."""
        step, lift = (self.hand.width + 1) // HAND_SIZE, int(self.can_lift)
        return Region(
            self.hand.x + slot * step,
            self.hand.y + lift,
            step - 1,
            self.hand.height - lift - self.has_key_row,
        )

    @property
    def total_area(self) -> Region:
        """Return the area of the total, between the piles.

        A narrow middle leaves out the draw pile, and a narrower one leaves out both piles.
        """
        x, y, width, height = self.middle
        pile = self.pile_card.width + 1
        piles = max(0, min(2, (width - _LEAST_FIGURE) // pile)) if height > 3 else 0
        below = 3 if height > 10 else 2 if height > 5 else 1
        return Region(x + pile * (piles > 0), y, width - piles * pile, height - below)

    @property
    def discards(self) -> Region:
        """Return the area of the discard pile, or `NOWHERE` if it does not fit."""
        return self._pile_at(self.middle.x) if self.total_area.x > self.middle.x else NOWHERE

    @property
    def draws(self) -> Region:
        """Return the area of the draw pile, or `NOWHERE` if it does not fit."""
        return (
            self._pile_at(self.total_area.right + 1) if self.total_area.right < self.middle.right else NOWHERE
        )

    def _pile_at(self, x: int) -> Region:
        width, height = self.pile_card.width, min(self.pile_card.height, self.middle.height)
        return Region(x, self.total_area.y + max(0, self.total_area.height - height + 1) // 2, width, height)


_LEAST_WIDE_SEAT = 26
_LEAST_NARRATION = 62
_ARROW = 3
"""An arrow between two seats needs this many cells of the rail."""


def portrait_table(window_width: int, height: int, players: int, scale: Scale) -> FloorPlan | None:
    """Return a plan with a portrait in every seat, or `None` if the table is too crowded for that."""
    log_width = scale.log_beside(window_width)
    width = window_width - log_width
    hand = centred(width, height - scale.card.height - 3, *hand_extent(scale.card))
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


_ROWS = {2: (1, 1), 3: (1, 2), 4: (1, 1), 5: (1, 2), 6: (2, 2), 7: (2, 3), 8: (3, 3)}
"""This maps each number of players to how many sit below and at the top, at a table with no hand."""


def round_table(window_width: int, height: int, players: int, scale: Scale) -> FloorPlan:
    """Return a plan with the opponents on three sides, and the hand beside its owner on the fourth."""
    log_width = scale.log_beside(window_width)
    width, seat, spare = window_width - log_width, scale.seat, height - scale.needs.height
    margin = scale.margin_in(width)
    # The top seats share the title's row, unless there is room to leave a gap below it.
    top = 2 if spare > 1 or seat.height > 4 else 0
    hand = centred(width, height - scale.card.height - 3, *hand_extent(scale.card))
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


def spectator_table(width: int, height: int, players: int) -> FloorPlan:
    """Return a plan with no hand, seats on up to four sides, and the total as large as it can be."""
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


def wide_table(width: int, height: int, players: int) -> FloorPlan:
    """Return a plan for a low window: one row of seats, above the total and the hand side by side."""
    seat = Size(min(22, (width + 1) // players - 1), 4 if height > 13 else 3)
    band = 7 if height - seat.height > 9 else 5
    seats_y, band_y, words_y = stack([seat.height, band, 2], 1, height - 1)
    hand_width = hand_extent(SMALL.card).width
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
    """Return a plan with seats above and below the total, or `None` if the window is too low.

    Each group of seats is one row, or two rows of two if the seats would otherwise be too narrow.
    """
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


def tiny_table(width: int, height: int, players: int, showdown: bool) -> FloorPlan:
    """Return the smallest plan, which has a column of seats on each side of the total and always fits."""
    left, right = (players + 1) // 2, players // 2
    words = _rows_for_words(width)
    # The hand shrinks so that the seats can have borders, or failing that so that the total can be large.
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
    """Return seats at these rows, in clockwise order: up the left edge and then down the right edge."""
    return [Region(0, y, *seat) for y in reversed(left)] + [
        Region(width - seat.width, y, *seat) for y in right
    ]


def _narrow_hand(width: int, y: int, height: int) -> Region:
    card_width = SMALL.card.width if width >= hand_extent(SMALL.card).width else 9
    return centred(width, y, hand_extent(Size(card_width, height)).width, height)


def _rows_for_words(width: int) -> int:
    """Return how many rows a sentence gets at this width."""
    return 1 if width >= SMALL.needs.width else 2


LEAST = Size(MIN_SIZE.width, MIN_SIZE.height - 1)
"""This is the smallest window, without the key bar's row."""


def floor_plan(window: Size, players: int, *, showdown: bool = False, portraits: bool = True) -> FloorPlan:
    """Return the most detailed plan that fits the window.

    At a `showdown`, when all hands lie face up, the smallest plan gives the hand's rows to the seats.
    """
    width, height = max(window.width, LEAST.width), max(window.height, LEAST.height)
    for scale in SCALES:
        if width >= scale.needs.width and height >= scale.needs.height:
            pictured = portrait_table(width, height, players, scale) if portraits else None
            return pictured or round_table(width, height, players, scale)
    if width >= max(88, players * (LEAST_SEAT + 1)) and height < 19:
        return wide_table(width, height, players)
    return tall_table(width, height, players) or tiny_table(width, height, players, showdown)


def spectator_plan(window: Size, players: int) -> FloorPlan:
    """Return the plan for a screen that only watches, such as one that a whole room looks at."""
    width, height = max(window.width, LEAST.width), max(window.height, LEAST.height)
    if width < SMALL.needs.width or height < 21:
        return tiny_table(width, height, players, showdown=True)
    return spectator_table(width, height, players)


_LEAST_FREE = Size(13, 2)


def free_areas(plan: FloorPlan, count: int) -> list[Region]:
    """Return up to `count` areas of the felt that hold nothing but the rail, the largest first."""
    parts = (plan.title, *plan.seats, plan.middle, plan.narration, plan.hand, plan.prompt, plan.gone)
    taken, found = [part for part in parts if part], list[Region]()
    while len(found) < count and (area := _largest_gap(plan.felt, [*taken, *found])):
        found.append(area)
    return found


def _largest_gap(felt: Region, taken: list[Region]) -> Region:
    """Return the largest area that overlaps nothing, if one is big enough to write in."""
    gaps = []
    for left, right in combinations(
        sorted({0, felt.width, *(x for each in taken for x in (each.x, each.right))}), 2
    ):
        y = 0
        for each in sorted(
            (each for each in taken if each.x < right and each.right > left), key=lambda each: each.y
        ):
            gaps.append(Region(left, y, right - left, each.y - y))
            y = max(y, each.bottom)
    roomy = (gap for gap in gaps if gap.width >= _LEAST_FREE.width and gap.height >= _LEAST_FREE.height)
    # Sentences need width more than height, up to a point.
    return max(roomy, key=lambda gap: min(gap.width, 40) ** 2 * gap.height, default=NOWHERE)
