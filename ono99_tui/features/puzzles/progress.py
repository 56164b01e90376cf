"""Stores each person's attempts at puzzles, and works out their level from them."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date
from enum import StrEnum
from functools import reduce
from time import time
from typing import NamedTuple

from ono99_tui.features.puzzles.solver import LEVELS
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person

SCHEMA = """
CREATE TABLE puzzle_attempt (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    time REAL NOT NULL,
    code TEXT NOT NULL,
    source TEXT NOT NULL,
    outcome TEXT NOT NULL,
    counts INTEGER NOT NULL
);
CREATE INDEX attempt_by_code ON puzzle_attempt (person, code);
CREATE INDEX attempt_by_source ON puzzle_attempt (person, source);
CREATE INDEX solved_attempt ON puzzle_attempt (person, code, outcome, counts)
    WHERE outcome = 'solved' AND counts;
"""
"""An attempt `counts` unless the person had already solved that puzzle, or seen its solution."""
_BY_CODE = "puzzle_attempt INDEXED BY attempt_by_code"
"""This forces the index by code.

SQLite prefers the index by source, which reads nearly all of a person's attempts.
"""

AT_LEVEL, BY_CODE = "level", "code"
"""The `source` of an attempt is one of these, or the date of a puzzle of the day."""


class Outcome(StrEnum):
    """An `Outcome` is what one stored attempt was: a solve, a miss, a hint or a look at the solution."""

    SOLVED = "solved"
    MISSED = "missed"
    HINTED = "hinted"
    SHOWN = "shown"


class PuzzleResult(NamedTuple):
    """Holds a person's outcomes for one puzzle, up to when they first solved it or saw its solution."""

    outcomes: tuple[Outcome, ...] = ()

    @property
    def solved(self) -> bool:
        return Outcome.SOLVED in self.outcomes

    @property
    def settled(self) -> bool:
        """Return whether the puzzle was solved or its solution shown, after which no attempt counts."""
        return self.solved or Outcome.SHOWN in self.outcomes

    @property
    def misses(self) -> int:
        return self.outcomes.count(Outcome.MISSED)

    @property
    def helped(self) -> bool:
        return Outcome.HINTED in self.outcomes

    @property
    def rise(self) -> int:
        """Return how this puzzle changes the person's level.

        That is -1 after a miss or a look at the solution, 1 for a solve at the first try with no hint, and
        otherwise 0.
        """
        if self.misses or Outcome.SHOWN in self.outcomes:
            return -1
        return int(self.solved and not self.helped)

    def then(self, outcome: Outcome) -> "PuzzleResult":
        """Return the result with one more outcome, or unchanged if it is already settled."""
        return self if self.settled else PuzzleResult((*self.outcomes, outcome))


class PuzzleProgress:
    """A `PuzzleProgress` reads and stores one person's attempts at puzzles.

    It reads the database afresh each time, so it sees merges of people and changes made in other windows.
    """

    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person = database, person

    def add(self, code: str, source: str, outcome: Outcome) -> None:
        """Store an attempt."""

        def store() -> None:
            row = (self._person, time(), code, source, outcome, not self.result(code).settled)
            self._database.execute("INSERT INTO puzzle_attempt VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)

        self._database.write(store)

    def result(self, code: str) -> PuzzleResult:
        """Return how the puzzle with this code went."""
        return self._database.read(lambda: self._result(self._own, code))

    def on(self, day: date) -> PuzzleResult:
        """Return how the puzzle of that day went."""
        sql = "SELECT code FROM puzzle_attempt WHERE {} AND source = ? ORDER BY id DESC"
        return self._database.read(
            lambda: self.result(self._database.value(sql.format(self._own), str(day)) or "")
        )

    @property
    def solved(self) -> int:
        """Return how many different puzzles the person has solved."""
        sql = "SELECT count(DISTINCT code) FROM puzzle_attempt WHERE {} AND outcome = 'solved' AND counts"
        return int(self._database.value(sql.format(self._own)))

    @property
    def has_tried(self) -> bool:
        return bool(self._database.value(f"SELECT 1 FROM puzzle_attempt WHERE {self._own}"))

    @property
    def is_new(self) -> bool:
        """Return whether the person has yet to solve, or see the solution of, a puzzle at their level."""
        return self._database.read(lambda: not any(each.settled for each in self._results_at_level()))

    @property
    def level(self) -> int:
        """Return the person's level.

        It starts at the lowest, and each puzzle at their level moves it by that puzzle's `rise`.
        """

        def work_out() -> int:
            # Going back in time, `now` maps the level at that point to the level now. The level cannot leave
            # its range, so after a few puzzles every start gives the same end, and the rest need not be read.
            now = {level: level for level in LEVELS}
            for result in self._results_at_level():
                now = {level: now.get(level + result.rise, now[level]) for level in LEVELS}
                if now[LEVELS[0]] == now[LEVELS[-1]]:
                    break
            return now[LEVELS[0]]

        return self._database.read(work_out)

    @property
    def _own(self) -> str:
        """Return an SQL condition that selects this person's attempts, and those of anyone merged in."""
        return f"person IN {People(self._database).ids_of(self._person)}"

    def _result(self, own: str, code: str) -> PuzzleResult:
        sql = f"SELECT outcome FROM {_BY_CODE} WHERE {own} AND code = ? AND counts ORDER BY id"
        return reduce(PuzzleResult.then, self._database.select(Outcome, sql, code), PuzzleResult())

    def _results_at_level(self) -> Iterator[PuzzleResult]:
        """Yield the result of each puzzle that came up at their level, the latest first."""
        own = self._own
        at_level = f"{own} AND source = '{AT_LEVEL}'"
        sql = f"""SELECT code FROM puzzle_attempt AS this WHERE {at_level} AND NOT EXISTS (
            SELECT 1 FROM {_BY_CODE} WHERE {at_level} AND code = this.code AND id < this.id
        ) ORDER BY id DESC"""
        with closing(self._database.execute(sql)) as rows:
            for (code,) in rows:
                yield self._result(own, code)


def solved_counts(database: Database) -> dict[int, int]:
    """Return how many puzzles each person has solved, for everyone who has tried one."""
    people = People(database)
    tried = database.select(people.get, "SELECT person FROM puzzle_attempt GROUP BY person ORDER BY min(id)")
    return {person.id: PuzzleProgress(database, person.id).solved for person in tried}


def standing(database: Database, _history: FinishedGames, person: Person) -> str:
    """Return the person's level and number of solved puzzles for the menu, or "" if they have tried none."""
    if not (progress := PuzzleProgress(database, person.id)).has_tried:
        return ""
    return _("Win in {level} · {count} solved").format(level=progress.level, count=progress.solved)


def standing_today(database: Database, _history: FinishedGames, person: Person) -> str:
    """Return the menu's words for today's puzzle, or "" until it is solved or its solution shown."""
    result = PuzzleProgress(database, person.id).on(date.today())
    return day_standing(result) if result.settled else ""


def day_standing(result: PuzzleResult) -> str:
    """Return a label that says whether a puzzle of the day is solved, seen or still waiting."""
    if result.solved:
        return _("Puzzle solved")
    return _("Puzzle seen") if result.settled else _("Puzzle waiting")
