from itertools import combinations, product

import pytest
from textual.geometry import Region, Size

from ono99_tui.tui.floor_plan import floor_plan, spectator_plan
from ono99_tui.tui.widgets.seat import token_area

WIDTHS = [*range(40, 125, 7), 51, 52, 79, 80, 87, 88, 105, 106, 149, 150, 167, 168, 182, 200, 320]
HEIGHTS = [*range(11, 34), 39, 40, 45, 46, 60, 90]


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(("showdown", "portraits"), [(False, True), (True, False)])
def test_nothing_is_clipped_or_overlaps_at_any_size(players, showdown, portraits):
    for size in (Size(width, height) for width in WIDTHS for height in HEIGHTS):
        plan = floor_plan(size, players, showdown=showdown, portraits=portraits)
        things = [*plan.seats, plan.middle, plan.narration, plan.hand, plan.prompt, plan.gone, plan.log]
        things = [each for each in things if each]
        assert len(plan.seats) == players
        assert plan.felt.width + plan.log.width == size.width
        assert all(Region(0, 0, *size).contains_region(each) for each in things), size
        assert not any(a.intersection(b).area for a, b in combinations(things, 2)), size
        assert all(seat.width >= 12 and seat.contains_region(token_area(seat, 5)) for seat in plan.seats), (
            size
        )
        assert plan.total_area.height >= 3 and plan.total_area.width >= 12, size
        assert not showdown or plan.seats[0].height > 1, "a seat needs a row for its cards"


@pytest.mark.parametrize(("size", "most"), [(Size(80, 23), 4), (Size(120, 29), 6)])
def test_every_seat_has_room_for_a_portrait(size, most):
    for players in range(2, most + 1):
        assert all(seat.width >= 15 and seat.height >= 6 for seat in floor_plan(size, players).seats)


def test_a_room_sees_six_portraits_at_120_by_30():
    assert all(seat.height == 7 for seat in spectator_plan(Size(120, 29), 6).seats)


def test_fewer_opponents_get_larger_seats():
    few, many = (floor_plan(Size(120, 29), players).seats[1] for players in (3, 6))
    assert few.area > many.area


def test_larger_cards_come_before_a_side_log():
    plan = floor_plan(Size(120, 29), 4)
    assert (plan.card(0).size, bool(plan.log)) == ((15, 8), False)


def test_a_table_without_a_hand_has_room_for_everything():
    for width, height, players in product(WIDTHS[::2], HEIGHTS, range(2, 9)):
        plan = spectator_plan(Size(width, height), players)
        parts = [part for part in (*plan.seats, plan.middle, plan.narration, plan.prompt) if part]
        assert len(plan.seats) == players and not plan.hand
        assert all(plan.felt.contains_region(part) for part in parts), (width, height, players)
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), (width, height, players)
