"""Where everything goes. From the top: Orla's cards, her draws, the player's draws, and their cards."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.ui.floor_plan import NOWHERE, FloorPlan
from ono99_tui.ui.floor_plan.measures import centred, hand_size, stack


class _Scale(NamedTuple):
    needs: Size
    card: Size
    her_rows: int
    lane_rows: int
    counter_width: int
    pile_card: Size


_SCALES = (
    _Scale(Size(150, 40), Size(21, 11), 10, 13, 52, Size(15, 9)),
    _Scale(Size(106, 28), Size(15, 8), 6, 9, 37, Size(11, 7)),
    _Scale(Size(76, 23), Size(11, 6), 5, 7, 22, Size(11, 5)),
)
_LEAST = Size(40, 11)


class Plan(NamedTuple):
    floor: FloorPlan
    """For the table's own widgets."""
    opponent: Region
    """Her portrait or her name, her cards, and her status."""
    her_cards: Region
    lanes: Region

    def her_card(self, slot: int) -> Region:
        x, y, width, height = self.her_cards
        step = (width + 1) // HAND_SIZE
        return Region(x + slot * step, y, step - 1, height)


@lru_cache(maxsize=4)
def plan_for(room: Size) -> Plan:
    width, height = max(room.width, _LEAST.width), max(room.height, _LEAST.height)
    fitting = (each for each in _SCALES if width >= each.needs.width and height >= each.needs.height)
    return _roomy(width, height, scale) if (scale := next(fitting, None)) else _small(width, height)


def _roomy(width: int, height: int, scale: _Scale) -> Plan:
    hand, across = hand_size(scale.card), min(width - 2, scale.needs.width + 10)
    rows = [scale.her_rows, scale.lane_rows, 1 + hand.height + 1]
    top, middle, below = stack(rows, 1, height - 1)
    opponent, her_cards = (centred(width, top, each, scale.her_rows) for each in (across, hand.width))
    counter, lanes = centred(width, middle, across, scale.lane_rows).split_vertical(scale.counter_width)
    narration, prompt = (centred(width, y, across, 1) for y in (below, below + 1 + hand.height))
    yours = centred(width, below + 1, *hand)
    felt = Region(0, 0, width, height)
    floor = FloorPlan(felt, [yours, her_cards], counter, scale.pile_card, narration, yours, prompt)
    return Plan(floor, opponent, her_cards, lanes.shrink((0, 0, 0, 1)))


def _small(width: int, height: int) -> Plan:
    """The total lies beside Orla's cards, and the prompt does the narration too."""
    rows = [3, 7, 5 if height > 20 else 3, 3] if height >= 17 else [2, 2, 3, 3]
    across = min(width, 64)
    bands = zip(stack(rows, 1, height - 1), rows, strict=True)
    top, lanes, yours, prompt = (centred(width, y, across, count) for y, count in bands)
    opponent, counter = top.split_vertical(-across // 5)
    her_cards = Region(opponent.x + 5, top.y, opponent.width - 12, top.height if top.height > 2 else 1)
    felt, yours = (
        Region(0, 0, width, height),
        centred(width, yours.y, min(across, 48) // 4 * 4 - 1, yours.height),
    )
    floor = FloorPlan(felt, [yours, her_cards], counter, Size(9, 3), NOWHERE, yours, prompt)
    return Plan(floor, opponent, her_cards, lanes)
