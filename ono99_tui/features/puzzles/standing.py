"""The level, the count and today's puzzle, for the menu and the calendar."""

from datetime import date

from ono99_tui.features.puzzles.progress import Progress, Result
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.table.games import FinishedGames
from ono99_tui.text import _


def standing(database: Database, _history: FinishedGames, person: Person) -> str:
    if not (progress := Progress(database, person.id)).has_tried:
        return ""
    return _("Win in {level} · {count} solved").format(level=progress.level, count=progress.solved)


def standing_today(database: Database, _history: FinishedGames, person: Person) -> str:
    result = Progress(database, person.id).on(date.today())
    return day_standing(result) if result.settled else ""


def day_standing(result: Result) -> str:
    if result.solved:
        return _("Puzzle solved")
    return _("Puzzle seen") if result.settled else _("Puzzle waiting")
