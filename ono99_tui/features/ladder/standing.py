"""Where a person stands on the ladder, for the menu."""

from ono99_tui.features.ladder.climb import KIND, climb_of
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.table.games import FinishedGames
from ono99_tui.text import _
from ono99_tui.text.names import bot_name


def standing(_database: Database, history: FinishedGames, person: Person) -> str:
    climb = climb_of(person.id, history.each_outcome(person.id, KIND))
    if climb.at_the_top:
        return _("Champion: all twelve beaten")
    if not (climb.beaten or climb.losses[climb.open_rungs[-1]]):
        return ""
    return _("Rung {number}: {name}").format(number=climb.beaten + 1, name=bot_name(climb.open_rungs[-1]))
