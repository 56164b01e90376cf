"""Stores each person's attempts at puzzles, and works out their rating, streak and ideas from them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from functools import cache, reduce
from time import time
from typing import NamedTuple

from ono99_tui.app.album import AlbumPart, Goal
from ono99_tui.app.scores import streaks
from ono99_tui.features.puzzles.maker import code_of, read_code
from ono99_tui.features.puzzles.rating import FIRST_RATING, HARDEST, difficulty, rating_after
from ono99_tui.features.puzzles.solver import Idea, Position, best_line, idea_of
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.summary import Summary

_ATTEMPTS = """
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
_SITTINGS = """
CREATE TABLE puzzle_sitting (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    time REAL NOT NULL,
    code TEXT NOT NULL,
    source TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    idea TEXT,
    first TEXT,
    waiting INTEGER NOT NULL
);
CREATE INDEX sitting_by_code ON puzzle_sitting (person, code);
"""
"""A sitting is one time that a puzzle was set for a person. `first` is the outcome of their first attempt.

It is `waiting` until they solve the puzzle, see its solution or skip it.
"""
SCHEMA = {1: _ATTEMPTS, 2: _SITTINGS}
_BY_CODE = "puzzle_attempt INDEXED BY attempt_by_code"
"""This forces the index by code.

SQLite prefers the index by source, which reads nearly all of a person's attempts.
"""

_EARLY_ATTEMPTS = 120
"""This many of a person's latest attempts from before there were ratings give their starting rating."""
_COMES_BACK_AFTER = 3 * 86_400
"""A missed puzzle is set again after this many seconds."""


class Source(StrEnum):
    """A `Source` says why a puzzle was set. The source of a puzzle of the day is its date instead."""

    RATED = "rated"
    IDEA = "idea"
    """The person asked to practise an idea, which gives the answer half away."""
    AGAIN = "again"
    """The person missed this puzzle some days ago."""
    CODE = "code"
    LEVEL = "level"
    """The puzzle suited the person's level, in a release that had no ratings."""


_NOT_ASKED_FOR = f"source IN ('{Source.RATED}', '{Source.AGAIN}')"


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

    def then(self, outcome: Outcome) -> "PuzzleResult":
        """Return the result with one more outcome, or unchanged if it is already settled."""
        return self if self.settled else PuzzleResult((*self.outcomes, outcome))


class Sitting(NamedTuple):
    """A `Sitting` holds what a rating, a streak and the ideas need to know of one puzzle that was tried."""

    source: str
    difficulty: int
    idea: Idea | None
    first: Outcome


class IdeaScore(NamedTuple):
    """Counts the puzzles with one idea that a person found at the first try, and all the others."""

    found: int
    missed: int

    @property
    def words(self) -> str:
        if not any(self):
            return _("not met yet")
        return _("{found} of {count} at first try").format(found=self.found, count=sum(self))


class PuzzleProgress:
    """A `PuzzleProgress` reads and stores one person's attempts at puzzles.

    It reads the database afresh each time, so it sees merges of people and changes made in other windows.
    """

    def __init__(self, database: Database, person: int) -> None:
        self._database, self._person = database, person

    def begin(self, puzzle: Position, source: str) -> None:
        """Store a new sitting if the person has never met this puzzle, or gets it as a second chance."""
        code, facts = code_of(puzzle), _facts(puzzle)

        def store() -> None:
            if source == Source.AGAIN or not self.has_met(code):
                row = (self._person, time(), code, source, facts[0], facts[1] and facts[1].name)
                self._database.execute(
                    "INSERT INTO puzzle_sitting VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, 1)", *row
                )

        self._database.write(store)

    def has_met(self, code: str) -> bool:
        """Return whether the person has ever opened the puzzle with this code."""
        sql = f"SELECT 1 FROM puzzle_sitting WHERE {self._own} AND code = ?"
        return bool(self._database.value(sql, code) or self.result(code).outcomes)

    def second_chance(self, code: str) -> PuzzleResult:
        """Return how a puzzle that has come back has gone since it did."""
        sql = (
            f"SELECT first FROM puzzle_sitting WHERE {self._own} AND code = ? AND waiting AND first NOT NULL"
        )
        return PuzzleResult(tuple(self._database.select(Outcome, sql, code)))

    def skip(self, code: str) -> None:
        """Stop a puzzle from waiting. That costs nothing."""
        sql = "UPDATE puzzle_sitting SET waiting = 0 WHERE {} AND code = ?"
        self._database.write(lambda: self._database.execute(sql.format(self._own), code))

    def add(self, code: str, source: str, outcome: Outcome) -> None:
        """Store an attempt."""

        def store() -> None:
            row = (self._person, time(), code, source, outcome, not self.result(code).settled)
            self._database.execute("INSERT INTO puzzle_attempt VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)
            self._database.execute(
                f"""UPDATE puzzle_sitting SET first = ifnull(first, ?), waiting = ?, time = ?
                WHERE {self._own} AND code = ? AND waiting""",
                outcome,
                not PuzzleResult((outcome,)).settled,
                time(),
                code,
            )

        self._database.write(store)

    def result(self, code: str) -> PuzzleResult:
        """Return how the puzzle with this code went."""
        sql = f"SELECT outcome FROM {_BY_CODE} WHERE {self._own} AND code = ? AND counts ORDER BY id"
        return reduce(PuzzleResult.then, self._database.select(Outcome, sql, code), PuzzleResult())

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
        """Return whether the game has yet to set this person their first puzzle."""
        sql = f"SELECT 1 FROM puzzle_sitting WHERE {self._own} AND {_NOT_ASKED_FOR}"
        return not (self._database.value(sql) or self._early_sittings())

    def waiting(self, idea: Idea | None = None) -> tuple[Position, Source] | None:
        """Return the unsolved puzzle that waits for the person, with its source.

        With `idea`, look only among the puzzles that were set for practising that idea.
        """
        which = f"source = '{Source.IDEA}' AND idea = '{idea.name}'" if idea else _NOT_ASKED_FOR
        sql = f"SELECT code, source FROM puzzle_sitting WHERE {self._own} AND waiting AND {which} LIMIT 1"
        for code, source in self._database.select(lambda code, source: (code, Source(source)), sql):
            if puzzle := read_code(code):
                return puzzle, source
        return None

    @property
    def due(self) -> Position | None:
        """Return a missed puzzle whose time has come. Two such puzzles never follow each other."""
        own = self._own
        last = f"SELECT source FROM puzzle_sitting WHERE {own} ORDER BY id DESC LIMIT 1"
        sql = f"""SELECT code FROM puzzle_sitting AS this
            WHERE {own} AND first IN ('missed', 'shown') AND time < ? AND ({last}) != '{Source.AGAIN}'
            AND NOT EXISTS (SELECT 1 FROM puzzle_sitting WHERE {own} AND code = this.code AND id > this.id)
            ORDER BY id LIMIT 1"""
        return read_code(self._database.value(sql, time() - _COMES_BACK_AFTER) or "")

    @property
    def rating(self) -> int:
        """Return the person's rating.

        Only the first try at a rated puzzle moves it, and not if that try had a hint.
        """
        return rating_after(
            (each.difficulty, each.first is Outcome.SOLVED)
            for each in self._sittings()
            if each.source in (Source.RATED, Source.LEVEL) and each.first is not Outcome.HINTED
        )

    @property
    def streaks(self) -> tuple[int, int]:
        """Return how many puzzles in a row the person has solved at the first try: now, and at best."""
        return streaks(each.first is Outcome.SOLVED for each in self._sittings())

    @property
    def ideas(self) -> dict[Idea, IdeaScore]:
        """Return how the person has done at each idea."""
        counts = Counter((each.idea, each.first is Outcome.SOLVED) for each in self._sittings())
        return {idea: IdeaScore(counts[idea, True], counts[idea, False]) for idea in Idea}

    def _sittings(self) -> list[Sitting]:
        """Return every puzzle that the person has tried, oldest first."""

        def sitting(source: str, difficulty: int, idea: str | None, first: str) -> Sitting:
            return Sitting(source, int(difficulty), Idea.__members__.get(idea or ""), Outcome(first))

        sql = f"""SELECT source, difficulty, idea, first FROM puzzle_sitting
            WHERE {self._own} AND first NOT NULL ORDER BY id"""
        return [*self._early_sittings(), *self._database.select(sitting, sql)]

    def _early_sittings(self) -> list[Sitting]:
        """Return the latest puzzles from before there were ratings, of which only the attempts are stored."""
        sql = f"""SELECT code, outcome FROM puzzle_attempt INDEXED BY attempt_by_source
            WHERE {self._own} AND source = '{Source.LEVEL}' AND counts
            ORDER BY id DESC LIMIT {_EARLY_ATTEMPTS}"""
        firsts = dict(self._database.select(lambda code, outcome: (code, Outcome(outcome)), sql))
        known = ((_facts_of_code(code), first) for code, first in reversed(firsts.items()))
        return [Sitting(Source.LEVEL, *facts, first) for facts, first in known if facts]

    @property
    def _own(self) -> str:
        """Return an SQL condition that selects this person's attempts, and those of anyone merged in."""
        return f"person IN {People(self._database).ids_of(self._person)}"


def _facts(puzzle: Position) -> tuple[int, Idea | None]:
    """Return a puzzle's difficulty, and the idea of its solution."""
    return difficulty(puzzle), idea_of(list(best_line(puzzle)))


@cache
def _facts_of_code(code: str) -> tuple[int, Idea | None] | None:
    return _facts(puzzle) if (puzzle := read_code(code)) else None


def album_part(database: Database, _games: Sequence[Summary], person: Person) -> AlbumPart:
    """Return a person's rating and ideas for the album."""
    progress = PuzzleProgress(database, person.id)
    ideas, rating, solved = progress.ideas, progress.rating, progress.solved
    found = sum(score.found > 0 for score in ideas.values())
    words = (
        _("Find all eight ideas in the puzzles.") if found < len(ideas) else _("Raise your puzzle rating.")
    )
    done = (found / len(ideas) + max(0, rating - FIRST_RATING) / (HARDEST - FIRST_RATING)) / 2
    return AlbumPart(
        _("Puzzles"),
        _("rating {rating}, {count} solved").format(rating=rating, count=solved),
        begun=progress.has_tried,
        goal=Goal(words, _("Puzzles"), done) if done < 1 else None,
        figures={"puzzles": solved, "puzzle_rating": rating},
        details=[f"{idea.title}: {score.words}." for idea, score in ideas.items() if any(score)],
    )


def menu_progress(database: Database, _history: FinishedGames, person: Person) -> str:
    """Return the person's rating for the menu, or "" if they have tried none."""
    if not (progress := PuzzleProgress(database, person.id)).has_tried:
        return ""
    return _("Puzzle rating {rating}").format(rating=progress.rating)


def menu_progress_today(database: Database, _history: FinishedGames, person: Person) -> str:
    """Return the menu's words for today's puzzle, or "" for someone who has never tried a puzzle."""
    progress = PuzzleProgress(database, person.id)
    return day_progress(progress.on(date.today())) if progress.has_tried else ""


def day_progress(result: PuzzleResult) -> str:
    """Return a label that says whether a puzzle of the day is solved, seen, begun or still waiting."""
    if result.solved:
        return _("Puzzle solved")
    if result.settled:
        return _("Puzzle seen")
    return _("Puzzle begun") if result.outcomes else _("Puzzle waiting")
