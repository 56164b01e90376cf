"""The menu's first row asks about games from before a name, until that has been answered."""

from collections.abc import Sequence

from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _


def may_own_the_games(settings: Settings, games: Sequence[Summary]) -> bool:
    """Whether the first name here came from the settings file or an option, so that nobody has asked."""
    names = {identity(each) for game in games for each in game.names}
    return bool(identity(settings.first_name)) and not settings.faces and names == {""}


def standing(settings: Settings, games: Sequence[Summary]) -> str:
    return _("Were the games so far yours?") if may_own_the_games(settings, games) else ""
