"""How far each person has got with the lessons. A lesson leaves no record, so this has a file of its own."""

import json
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from ono99_tui.storage.files import cannot_save, data_folder, read_json, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable

VERSION = 1
Scores = dict[str, int]
"""For each lesson, the most positions that were right at the first try, in one run."""


def scores_path() -> Path:
    return data_folder() / "lessons.json"


def scores_of(name: str) -> Scores | CannotOpen:
    try:
        return _read().get(identity(name), {})
    except Unreadable as why:
        return why.at(scores_path())


def note_score(name: str, lesson: str, right: int) -> CannotOpen | CannotSave | None:
    return _change(lambda people: _improve(people, name, {lesson: right}))


def move_scores(old_name: str, name: str) -> CannotOpen | CannotSave | None:
    return _change(lambda people: _improve(people, name, people.pop(identity(old_name), {})))


def move_scores_back(
    old_name: str, name: str, old_scores: Scores, scores_before: Scores
) -> CannotOpen | CannotSave | None:
    """Undo `move_scores`. A score that has been bettered since stays."""

    def edit(people: dict[str, Scores]) -> None:
        now = people.pop(identity(name), {})
        earned = {lesson: right for lesson, right in now.items() if right != old_scores.get(lesson)}
        for who, scores in ((name, earned), (name, scores_before), (old_name, old_scores)):
            _improve(people, who, scores)

    return _change(edit)


def _improve(people: dict[str, Scores], name: str, scores: Scores) -> None:
    """Only a better score counts."""
    for lesson, right in scores.items():
        if right > people.get(identity(name), {}).get(lesson, 0):
            people.setdefault(identity(name), {})[lesson] = right


def _change(edit: Callable[[dict[str, Scores]], None]) -> CannotOpen | CannotSave | None:
    """A file that cannot be read is left as it is."""
    path = scores_path()
    try:
        with locked(path):
            people = deepcopy(before := _read())
            edit(people)
            if people != before:
                write_atomically(path, json.dumps({"version": VERSION, "people": people}, indent=2).encode())
    except Unreadable as why:
        return why.at(path)
    except OSError as error:
        return cannot_save(error)
    return None


def _read() -> dict[str, Scores]:
    match read_json(scores_path(), VERSION):
        case None:
            return {}
        case {"version": 1, "people": dict(stored)} if all(map(are_scores, stored.values())):
            people: dict[str, Scores] = {}
            for name, scores in stored.items():  # two names may be one person
                _improve(people, name, scores)
            return people
    raise Unreadable(Cause.DAMAGED, "it should hold a version, and each person's scores as whole numbers")


def are_scores(scores: object) -> bool:
    return isinstance(scores, dict) and all(type(score) is int and score >= 0 for score in scores.values())
