"""Where everything on the table goes, for any size of window and number of players."""

from textual.geometry import Size

from ono99_tui.ui.floor_plan.measures import LEAST_SEAT, SCALES, SMALL
from ono99_tui.ui.floor_plan.plan import NOWHERE, FloorPlan
from ono99_tui.ui.floor_plan.portrait_tables import portrait_table
from ono99_tui.ui.floor_plan.round_tables import room_table, round_table
from ono99_tui.ui.floor_plan.small_tables import pocket_table, tall_table, wide_table

__all__ = ["NOWHERE", "FloorPlan", "floor_plan", "plan_without_hand"]

_LEAST = Size(40, 11)


def floor_plan(window: Size, players: int, *, showdown: bool = False, portraits: bool = True) -> FloorPlan:
    """The fullest plan that fits. At a `showdown`, the smallest plan gives the hand's rows to the seats."""
    width, height = max(window.width, _LEAST.width), max(window.height, _LEAST.height)
    for scale in SCALES:
        if width >= scale.needs.width and height >= scale.needs.height:
            pictured = portrait_table(width, height, players, scale) if portraits else None
            return pictured or round_table(width, height, players, scale)
    if width >= max(88, players * (LEAST_SEAT + 1)) and height < 19:
        return wide_table(width, height, players)
    return tall_table(width, height, players) or pocket_table(width, height, players, showdown)


def plan_without_hand(window: Size, players: int) -> FloorPlan:
    """The plan for a screen that only watches, such as one that a whole room looks at."""
    width, height = max(window.width, _LEAST.width), max(window.height, _LEAST.height)
    if width < SMALL.needs.width or height < 21:
        return pocket_table(width, height, players, showdown=True)
    return room_table(width, height, players)
