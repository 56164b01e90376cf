"""Whether today's deal is done, and the streak, for the menu."""

import sys
from datetime import date, timedelta

from ono99_tui.features.daily.streak import KIND, days_in_a_row, first_tries
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.table.games import FinishedGames
from ono99_tui.text import _
from ono99_tui.text.names import ordinal


def standing(_database: Database, history: FinishedGames, person: Person) -> str:
    # Read only as far back as the streak goes. Its last day may be yesterday, today or tomorrow.
    for days in (8, 64, 512, sys.maxsize):
        games = history.latest_days(person.id, KIND, days)
        tries, streak = first_tries(person.id, games), days_in_a_row(person.id, games, date.today())
        if len(tries) < days or min(tries) < str(date.today() - timedelta(days=streak + 1)):
            break
    if not tries:
        return ""
    place = today.place if (today := tries.get(str(date.today()))) else None
    words = _("Deal done, {place}").format(place=ordinal(place)) if place else _("Deal waiting")
    return f"{words} · {_('streak {count}').format(count=streak)}" if streak else words
