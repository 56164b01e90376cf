"""Who has been renamed. Records keep the names that they were played under, and these apply on reading."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ono99_tui.storage.files import cannot_save, data_folder, read_json, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable

VERSION = 1


class Rename(NamedTuple):
    old: str
    new: str
    until: float
    """It applies to games that started up to this time, so that someone else can take the old name."""
    before: dict[str, Any]
    """What else it changed, so that it can be undone."""


def renames_path() -> Path:
    return data_folder() / "renames.json"


def load_renames() -> list[Rename] | CannotOpen:
    """Oldest first."""
    try:
        return _read()
    except Unreadable as why:
        return why.at(renames_path())


def change_renames(edit: Callable[[list[Rename]], list[Rename]]) -> CannotOpen | CannotSave | None:
    """A file that cannot be read is left as it is."""
    path = renames_path()
    try:
        with locked(path):
            stored = {"version": VERSION, "renames": [each._asdict() for each in edit(_read())]}
            write_atomically(path, json.dumps(stored, indent=2).encode())
    except Unreadable as why:
        return why.at(path)
    except OSError as error:
        return cannot_save(error)
    return None


def names_now(names: Sequence[str], started: float, renames: Sequence[Rename]) -> tuple[str, ...]:
    """What the people of a game are called today. Two who played each other are never made one."""
    now = [name if identity(name) else "" for name in names]
    for old, new, until, _before in renames:
        known = list(map(identity, now))
        would_be_twice = identity(new) in known and identity(new) != identity(old)
        if started <= until and identity(old) in known and not would_be_twice:
            now[known.index(identity(old))] = new
    return tuple(now)


def _read() -> list[Rename]:
    match read_json(renames_path(), VERSION):
        case None:
            return []
        case {"version": 1, "renames": list(entries)}:
            return list(map(_rename, entries))
    raise Unreadable(Cause.DAMAGED, "it should hold a version, and a list of renames")


def _rename(entry: object) -> Rename:
    match entry:
        case {"old": str(old), "new": str(new), "until": int(until) | float(until), "before": dict(before)}:
            return Rename(old, new, until, before)
    raise Unreadable(Cause.DAMAGED, "each rename should hold old, new, until and before")
