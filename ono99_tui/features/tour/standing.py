"""Where a person stands on the tour, for the menu."""

from ono99_tui.features.tour.stored_runs import Runs
from ono99_tui.features.tour.tables import TABLES
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.table.games import FinishedGames
from ono99_tui.text import _, counts


def standing(database: Database, _history: FinishedGames, person: Person) -> str:
    runs = Runs(database, person.id)
    if run := runs.unfinished():
        return _("Table {table} of 8, with {tokens}").format(
            table=run.wins + 1, tokens=counts.tokens(run.tokens)
        )
    stake = runs.top_stake()
    if (best := runs.most_wins(stake)) is None and stake == 1:
        return ""
    if best == TABLES:
        return _("Every stake cleared")
    return (
        _("Stake {stake}: your best is {count} of 8").format(stake=stake, count=best)
        if best
        else _("Stake {stake} is waiting").format(stake=stake)
    )
