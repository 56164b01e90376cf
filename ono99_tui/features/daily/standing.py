"""Whether today's deal is done, and the streak, for the menu."""

from collections.abc import Sequence
from datetime import date

from ono99_tui.features.daily.streak import days_in_a_row, first_tries
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _
from ono99_tui.text.names import ordinal


def standing(settings: Settings, games: Sequence[Summary]) -> str:
    name = settings.first_name
    if not (tries := first_tries(name, games)):
        return ""
    place = today.place if (today := tries.get(str(date.today()))) else None
    words = _("Deal done, {place}").format(place=ordinal(place)) if place else _("Deal waiting")
    streak = days_in_a_row(name, games, date.today())
    return f"{words} · {_('streak {count}').format(count=streak)}" if streak else words
