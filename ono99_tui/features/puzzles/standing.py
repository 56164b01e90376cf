"""The level, the count and today's puzzle, for the menu and the calendar."""

from collections.abc import Sequence
from datetime import date

from ono99_tui.features.puzzles.progress import Result, progress_or_none_yet
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _


def standing(settings: Settings, _games: Sequence[Summary]) -> str:
    if not (progress := progress_or_none_yet(settings.first_name)).tried:
        return ""
    return _("Win in {level} · {count} solved").format(level=progress.level, count=progress.solved)


def standing_today(settings: Settings, _games: Sequence[Summary]) -> str:
    result = progress_or_none_yet(settings.first_name).on(date.today())
    return day_standing(result) if result.settled else ""


def day_standing(result: Result) -> str:
    if result.solved:
        return _("Puzzle solved")
    return _("Puzzle seen") if result.settled else _("Puzzle waiting")
