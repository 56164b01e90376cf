"""Whether today's deal is done, and the streak, for the menu."""

from collections.abc import Sequence
from datetime import date

from ono99_tui.features.daily.streak import days_in_a_row, first_tries
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _
from ono99_tui.text.names import ordinal


def standing(name: str, games: Sequence[Summary]) -> str:
    if not (tries := first_tries(name, games)):
        return ""
    today = tries.get(str(date.today()))
    words = _("Deal done, {place}").format(place=ordinal(today.place)) if today else _("Deal waiting")
    streak = days_in_a_row(name, games, date.today())
    return f"{words} · {_('streak {count}').format(count=streak)}" if streak else words
