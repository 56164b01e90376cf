from itertools import combinations

import pytest
from textual.geometry import Region, Size

from ono99_tui.ui.floor_plan import floor_plan


@pytest.mark.parametrize("players", range(2, 9))
def test_nothing_is_clipped_or_overlaps_at_any_size(players):
    for width in [*range(80, 125), *range(125, 320, 7)]:
        for height in [*range(22, 50), 60, 90]:
            plan = floor_plan(Size(width, height), players)
            things = [*plan.seats, plan.pile, plan.narration, plan.hand, plan.prompt, plan.log]
            assert len(plan.seats) == players
            assert plan.felt.width + plan.log.width == width
            assert all(Region(0, 0, width, height).contains_region(each) for each in things), (width, height)
            assert not any(a.intersection(b).area for a, b in combinations(things, 2)), (width, height)
            assert min(seat.width for seat in plan.seats) >= 15, (width, height)
