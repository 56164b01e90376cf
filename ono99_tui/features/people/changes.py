"""Renaming, merging and forgetting a person, and undoing that. Each is one transaction.

None of them moves or deletes any progress. A rename changes a name, a merge points one person at another,
and forgetting hides a person. That is why each can be undone, whatever has been played since.
"""

import json
from collections.abc import Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from ono99_tui.features.people.roster import has_progress
from ono99_tui.storage.database import Database
from ono99_tui.storage.names import tidy_name
from ono99_tui.storage.people import People, Person

SCHEMA = """
CREATE TABLE person_change (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES person,
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    left_behind INTEGER REFERENCES person,
    seated TEXT NOT NULL
);
"""


class Kind(StrEnum):
    RENAME = "rename"
    MERGE = "merge"
    FORGET = "forget"


class Change(NamedTuple):
    kind: Kind
    person: int
    old_name: str
    new_name: str = ""
    left_behind: int | None = None
    """After a merge of two who have played each other: the person who keeps those games, and the old name."""
    seated: tuple[int, ...] = ()
    """Who sat at the menu's table before the change."""


def rename(database: Database, id: int, name: str, seated: Sequence[int] = ()) -> Change:
    """Give a person another name. If someone else has that name, merge the person into them."""
    people = People(database)

    def work() -> Change:
        person, other = people.get(id), people.find(name)
        if other and other.id != person.id:
            change = Change(Kind.MERGE, person.id, person.name, other.name, _merge(database, person, other))
        else:
            people.update(person.id, name=name)
            change = Change(Kind.RENAME, person.id, person.name, tidy_name(name))
        return _note(database, change, seated)

    return database.write(work)


def forget(database: Database, id: int, seated: Sequence[int] = ()) -> Change:
    """Take a person and their progress off every list, and free their name."""
    people = People(database)

    def work() -> Change:
        person = people.get(id)
        people.update(person.id, forgotten=True)
        return _note(database, Change(Kind.FORGET, person.id, person.name), seated)

    return database.write(work)


def last_change(database: Database) -> Change | None:
    """Return the change that `undo` would take back."""

    def change(kind: str, person: int, old: str, new: str, left_behind: int | None, seated: str) -> Change:
        return Change(Kind(kind), person, old, new, left_behind, tuple(json.loads(seated)))

    columns = ", ".join(Change._fields)
    found = database.select(change, f"SELECT {columns} FROM person_change ORDER BY id DESC LIMIT 1")
    return found[0] if found else None


def undo(database: Database) -> Change | None:
    """Take back the last change, and return it.

    If someone else has taken the old name and has progress of their own, the two are not mixed: the person
    who comes back gets the name with a number after it.
    """
    people = People(database)

    def work() -> Change | None:
        if not (change := last_change(database)):
            return None
        database.execute("DELETE FROM person_change WHERE id = (SELECT max(id) FROM person_change)")
        if change.left_behind:
            people.update(change.left_behind, merged_into=change.person)
        name = change.old_name
        if (namesake := people.find(name)) and namesake.id != change.person:
            if name and has_progress(database, namesake.id):
                name = next(each for n in count(2) if not people.find(each := f"{change.old_name} {n}"))
            else:
                people.update(namesake.id, merged_into=change.person)
        people.update(change.person, name=name, merged_into=None, forgotten=False)
        return change

    return database.write(work)


def _merge(database: Database, person: Person, other: Person) -> int | None:
    """Merge a person into another. Return the id of a new person who has the games that they shared, if any.

    Nobody can have two seats in one game, so those games stay under the old name.
    """
    people = People(database)
    own, others = people.ids_of(person.id), people.ids_of(other.id)
    shared = f"person IN {own} AND game IN (SELECT game FROM seat WHERE person IN {others})"
    people.update(person.id, merged_into=other.id)
    if not database.value(f"SELECT 1 FROM seat WHERE {shared}"):
        return None
    left_behind = people.named(person.name).id
    database.execute(f"UPDATE seat SET person = ? WHERE {shared}", left_behind)
    return left_behind


def _note(database: Database, change: Change, seated: Sequence[int]) -> Change:
    database.execute(
        f"INSERT INTO person_change ({', '.join(Change._fields)}) VALUES (?, ?, ?, ?, ?, ?)",
        *change[:-1],
        json.dumps(seated),
    )
    return change._replace(seated=tuple(seated))
