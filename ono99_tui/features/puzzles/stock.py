"""Keeps puzzles that were made ahead of time, so that the next one is there at once."""

import asyncio
import random
from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from pathlib import Path

import msgspec

from ono99_tui.features.puzzles.maker import Search, code_of, read_code, search, search_day, search_idea
from ono99_tui.features.puzzles.rating import difficulty, plays_for
from ono99_tui.features.puzzles.solver import Idea, Position
from ono99_tui.storage.files import data_folder, read_bytes, write_atomically
from ono99_tui.storage.problems import Unreadable

_DAYS_AHEAD = 8
_MOST_SPARES = 40
_NEAR, _NEAR_PER_TRY = 60, 40
"""A puzzle suits if its difficulty is within `_NEAR` of the wanted one.

Each puzzle that is made during the search widens that margin by `_NEAR_PER_TRY`.
"""


class _File(msgspec.Struct):
    """Defines `puzzles-ahead.json`."""

    days: dict[date, str] = {}
    """This maps a date to the code of that day's puzzle."""
    spares: dict[str, int] = {}
    """This maps the code of each puzzle that nobody has had yet to its difficulty."""


class Stock:
    """A `Stock` gives puzzles, and makes those that it lacks.

    Its file is only a cache. If that is lost, damaged or cannot be written, a puzzle takes a moment longer.
    """

    def __init__(self) -> None:
        self._file = _File()
        with suppress(Unreadable, ValueError, RecursionError):
            self._file = msgspec.json.decode(read_bytes(_path()), type=_File)
        self._seed, self._numbers = random.getrandbits(64), count()
        self._reach: dict[int, int] = {}
        """This says, for each difficulty that was looked for, how far from it a puzzle had to be allowed."""

    async def of_the_day(self, day: date) -> Position:
        return read_code(self._file.days.get(day, "")) or await _finish(search_day(day))

    async def near(self, wanted: int) -> Position:
        """Take a new puzzle of about this difficulty."""
        while True:
            code = await self._find(wanted)
            del self._file.spares[code], self._reach[wanted]
            self._save()
            if puzzle := read_code(code):
                return puzzle

    async def with_idea(self, idea: Idea, wanted: int) -> Position:
        """Make a new puzzle with this idea, with as many plays as suit the wanted difficulty."""
        return await _finish(search_idea(idea, plays_for(wanted), f"{self._seed} {next(self._numbers)}"))

    async def fill(self, *wanted: int) -> None:
        """Make sure of a puzzle near each of these difficulties, and of today's and the coming week's."""
        file, days = self._file, [date.today() + timedelta(ahead) for ahead in range(_DAYS_AHEAD)]
        try:
            for each in wanted:
                await self._find(each)
            file.spares = dict(list(file.spares.items())[-_MOST_SPARES:])
            file.days = {day: file.days[day] for day in days if day in file.days}
            for day in days:
                if day not in file.days:
                    file.days[day] = code_of(await _finish(search_day(day)))
        finally:  # The player may leave before all are made.
            self._save()

    async def _find(self, wanted: int) -> str:
        """Return the code of the spare puzzle that is nearest to a difficulty. Make more until one suits."""
        near = self._reach.get(wanted, _NEAR)
        while True:
            distances = {code: abs(each - wanted) for code, each in self._file.spares.items()}
            if distances and distances[code := min(distances, key=distances.__getitem__)] <= near:
                self._reach[wanted] = near
                return code
            puzzle = await _finish(search(plays_for(wanted), self._seed, next(self._numbers)))
            self._file.spares[code_of(puzzle)] = difficulty(puzzle)
            near += _NEAR_PER_TRY

    def _save(self) -> None:
        with suppress(OSError):
            write_atomically(_path(), msgspec.json.encode(self._file))


async def _finish(search: Search) -> Position:
    """Run a search, and let the event loop run after each position that it tries.

    A thread would hold the interpreter's lock for far longer at a time.
    """
    while not (puzzle := next(search)):
        await asyncio.sleep(0)
    return puzzle


def _path() -> Path:
    return data_folder() / "puzzles-ahead.json"
