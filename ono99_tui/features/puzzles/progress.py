"""What each person has tried, in `puzzles.json`. Their level and their counts are worked out from it."""

import json
from collections import defaultdict
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ono99_tui.features.puzzles.position import LEVELS
from ono99_tui.storage.files import cannot_save, data_folder, read_json, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable
from ono99_tui.storage.renames import load_renames, names_now

VERSION = 1
AT_LEVEL, BY_CODE = "level", "code"


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    HINTED = "hinted"
    SHOWN = "shown"


class Attempt(NamedTuple):
    name: str
    """As it was then. Renames apply on reading."""
    time: float
    code: str
    source: str
    """`AT_LEVEL`, `BY_CODE`, or the date of a puzzle of the day."""
    outcome: Outcome


class Result(NamedTuple):
    """How one puzzle went, up to when it was first solved or its solution was shown."""

    outcomes: tuple[Outcome, ...] = ()

    @property
    def solved(self) -> bool:
        return Outcome.SOLVED in self.outcomes

    @property
    def settled(self) -> bool:
        return self.solved or Outcome.SHOWN in self.outcomes

    @property
    def misses(self) -> int:
        return self.outcomes.count(Outcome.MISSED)

    @property
    def helped(self) -> bool:
        return Outcome.HINTED in self.outcomes

    @property
    def rise(self) -> int:
        """Up for a first try with no help, and down for a failure."""
        if self.misses or Outcome.SHOWN in self.outcomes:
            return -1
        return int(self.solved and not self.helped)

    def then(self, outcome: Outcome) -> "Result":
        return self if self.settled else Result((*self.outcomes, outcome))


class Progress:
    """One person's."""

    def __init__(self) -> None:
        self._results: dict[str, Result] = {}
        self._at_level: dict[str, None] = {}
        self._days: dict[str, str] = {}

    def add(self, attempt: Attempt) -> None:
        self._results[attempt.code] = self.result(attempt.code).then(attempt.outcome)
        if attempt.source == AT_LEVEL:
            self._at_level[attempt.code] = None
        elif attempt.source != BY_CODE:
            self._days[attempt.source] = attempt.code

    def result(self, code: str) -> Result:
        return self._results.get(code, Result())

    def on(self, day: date) -> Result:
        return self.result(self._days.get(str(day), ""))

    @property
    def solved(self) -> int:
        return sum(result.solved for result in self._results.values())

    @property
    def tried(self) -> int:
        return len(self._results)

    @property
    def is_new(self) -> bool:
        return not any(self._results[code].settled for code in self._at_level)

    @property
    def level(self) -> int:
        level = LEVELS[0]
        for code in self._at_level:
            level = max(LEVELS[0], min(level + self._results[code].rise, LEVELS[-1]))
        return level


def progress_path() -> Path:
    return data_folder() / "puzzles.json"


def everyones_progress() -> dict[str, Progress] | CannotOpen:
    """By each person's present name, as it was last typed."""
    try:
        attempts = _read()
    except Unreadable as why:
        return why.at(progress_path())
    renames = [] if isinstance(loaded := load_renames(), CannotOpen) else loaded
    names, people = dict[str, str](), defaultdict[str, Progress](Progress)
    for attempt in attempts:
        (name,) = names_now([attempt.name], attempt.time, renames)
        names[identity(name)] = name.strip()
        people[identity(name)].add(attempt)
    return {names[who]: progress for who, progress in people.items()}


def progress_of(name: str) -> Progress | CannotOpen:
    if isinstance(people := everyones_progress(), CannotOpen):
        return people
    return next((people[each] for each in people if identity(each) == identity(name)), Progress())


def solved_by_name() -> dict[str, int]:
    """For everyone who has tried a puzzle. A damaged file is reported when the puzzles are opened."""
    people = everyones_progress()
    return {} if isinstance(people, CannotOpen) else {name: each.solved for name, each in people.items()}


def progress_or_none_yet(name: str) -> Progress:
    """For a summary. A damaged file is reported when the puzzles are opened."""
    return Progress() if isinstance(progress := progress_of(name), CannotOpen) else progress


def store(attempt: Attempt) -> CannotOpen | CannotSave | None:
    """A file that cannot be read is left as it is."""
    path = progress_path()
    try:
        with locked(path):
            stored = {"version": VERSION, "attempts": [each._asdict() for each in (*_read(), attempt)]}
            write_atomically(path, json.dumps(stored).encode())
    except Unreadable as why:
        return why.at(path)
    except OSError as error:
        return cannot_save(error)
    return None


def _read() -> list[Attempt]:
    match read_json(progress_path(), VERSION):
        case None:
            return []
        case {"version": 1, "attempts": list(entries)}:
            return list(map(_attempt, entries))
    raise Unreadable(Cause.DAMAGED, "it should hold a version, and a list of attempts")


def _attempt(entry: object) -> Attempt:
    match entry:
        case {
            "name": str(name),
            "time": int(time) | float(time),
            "code": str(code),
            "source": str(source),
            "outcome": str(outcome),
        } if outcome in list(Outcome):
            return Attempt(name, time, code, source, Outcome(outcome))
    raise Unreadable(Cause.DAMAGED, "each attempt should hold name, time, code, source and outcome")
