"""Where a person stands on the ladder, for the menu."""

from collections.abc import Sequence

from ono99_tui.features.ladder.climb import climb_of
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _
from ono99_tui.text.names import bot_name


def standing(settings: Settings, games: Sequence[Summary]) -> str:
    climb = climb_of(settings.first_name, games)
    if climb.at_the_top:
        return _("Champion: all twelve beaten")
    if not (climb.beaten or climb.losses[climb.open_rungs[-1]]):
        return ""
    return _("Rung {number}: {name}").format(number=climb.beaten + 1, name=bot_name(climb.open_rungs[-1]))
