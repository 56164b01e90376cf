"""Puzzles that are made before they are wanted. They are kept in a file, so the next visit has them too."""

import asyncio
import json
import random
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from ono99_tui.features.puzzles.codes import code_of, read_code
from ono99_tui.features.puzzles.maker import search, search_day
from ono99_tui.features.puzzles.position import LEVELS, Position
from ono99_tui.storage.files import data_folder, read_bytes, write_atomically
from ono99_tui.storage.problems import Unreadable

_DAYS_AHEAD = 8


class Stock:
    """A cache: if its file is lost, damaged or cannot be written, a puzzle only takes a moment longer."""

    def __init__(self) -> None:
        self._codes = _read()
        """By level or date."""
        self._seed, self._made = random.getrandbits(64), dict.fromkeys(LEVELS, 0)

    async def take(self, wanted: int | date) -> Position:
        """A new puzzle of that level, or the puzzle of that day."""
        puzzle = read_code(self._codes.get(str(wanted), "")) or await self._make(wanted)
        if isinstance(wanted, int):
            self._codes.pop(str(wanted), None)
            self._save()
        return puzzle

    async def fill(self, level: int) -> None:
        """One of each level, the nearest first, and the coming week's."""
        days = [date.today() + timedelta(ahead) for ahead in range(_DAYS_AHEAD)]
        wanted: list[int | date] = [*sorted(LEVELS, key=lambda each: abs(each - level)), *days]
        self._codes = {key: self._codes[key] for key in map(str, wanted) if key in self._codes}
        try:
            for each in wanted:
                if str(each) not in self._codes:
                    self._codes[str(each)] = code_of(await self._make(each))
        finally:  # the player may leave first
            self._save()

    async def _make(self, wanted: int | date) -> Position:
        """It gives way after each position. A thread would hold the interpreter's lock for far longer."""
        if isinstance(wanted, date):
            tries = search_day(wanted)
        else:
            tries = search(wanted, self._seed, self._made[wanted])
            self._made[wanted] += 1
        while not (puzzle := next(tries)):
            await asyncio.sleep(0)
        return puzzle

    def _save(self) -> None:
        with suppress(OSError):
            write_atomically(_path(), json.dumps({"version": 1, "codes": self._codes}).encode())


def _path() -> Path:
    return data_folder() / "puzzles-ahead.json"


def _read() -> dict[str, str]:
    with suppress(Unreadable, ValueError, RecursionError):
        match json.loads(read_bytes(_path())):
            case {"version": 1, "codes": dict(codes)}:
                return {key: str(code) for key, code in codes.items()}
    return {}
