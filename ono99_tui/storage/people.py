"""Stores the people who play here.

Everything refers to a person by id, so a name can change freely.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ono99_tui.engine.record import Record, Seat
from ono99_tui.i18n.typed import name_key, tidy_name
from ono99_tui.storage.database import Database

_TABLES = """
CREATE TABLE person (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    face TEXT,
    tutor INTEGER,
    sums INTEGER,
    merged_into INTEGER REFERENCES person,
    forgotten INTEGER NOT NULL DEFAULT 0,
    name_in_settings TEXT
);
CREATE UNIQUE INDEX person_by_name ON person (name_key) WHERE merged_into IS NULL AND NOT forgotten;
CREATE TABLE seat (
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    person INTEGER REFERENCES person,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
"""
SCHEMA = {1: _TABLES}

_COLUMNS = "id, name, face, tutor, sums, forgotten"
_last_seen: dict[int, "Person"] = {}
"""This has everyone whom this process has looked up, in case the file is replaced by one without them."""


class Person(NamedTuple):
    """Holds a person as they were when looked up. Keep the id, and look the rest up again to show it."""

    id: int
    name: str
    """The name is empty for the person who has given none."""
    face: str | None = None
    """This is the id of the person's face, or `None` until they choose one."""
    tutor: bool | None = None
    sums: bool | None = None
    """This and `tutor` are `None` if the general setting applies."""
    forgotten: bool = False

    @property
    def seat(self) -> Seat:
        return Seat(self.name, person=self.id)


class People:
    """Finds and changes people, and knows who sat in each game."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Person]:
        """Return everyone who has not been merged or forgotten, in the order in which they were added."""
        return self._select("merged_into IS NULL AND NOT forgotten ORDER BY id")

    def get(self, id: int) -> Person:
        """Return the person with this id, or the person whom they have been merged into."""
        found = self._select(
            """merged_into IS NULL AND id IN (
                WITH RECURSIVE later (id) AS (
                    SELECT ? UNION SELECT merged_into FROM person JOIN later USING (id))
                SELECT id FROM later)""",
            id,
        )
        if not found and id in _last_seen and not self._select("id = ?", id):
            self._database.write(lambda: self._add_again(_last_seen[id]))
            return self.get(id)
        return found[0] if found else Person(id, "", forgotten=True)

    def get_each(self, ids: Iterable[int]) -> list[Person]:
        return self._database.read(lambda: [self.get(id) for id in ids])

    def find(self, name: str) -> Person | None:
        """Return the person whose name looks like this one, if there is one."""
        found = self._select("name_key = ? AND merged_into IS NULL AND NOT forgotten", name_key(name))
        return found[0] if found else None

    def named(self, name: str) -> Person:
        """Return the person whose name looks like this one, and add them if they are new."""
        return self.find(name) or self._database.write(lambda: self.find(name) or self._add(name))

    def ids_of(self, id: int) -> str:
        """Return every id that a person's progress is stored under, as a list for SQL's `IN`."""
        ids = self._database.read(
            lambda: self._database.select(
                str,
                """WITH RECURSIVE earlier (id) AS (
                    SELECT ? UNION SELECT person.id FROM person JOIN earlier ON merged_into = earlier.id)
                SELECT id FROM earlier""",
                self.get(id).id,
            )
        )
        return f"({', '.join(ids)})"

    def update(self, id: int, **columns: object) -> None:
        """Store new values, such as `face="cap"`, in a person's row."""
        if isinstance(name := columns.get("name"), str):
            columns |= {"name": tidy_name(name), "name_key": name_key(name)}
        sql = f"UPDATE person SET {', '.join(f'{column} = ?' for column in columns)} WHERE id = ?"
        self._database.write(lambda: self._database.execute(sql, *columns.values(), id))

    def current(self, ids: Sequence[int | None]) -> list[Person | None]:
        """Return the current `Person` for each id in one game's seats.

        The entry is `None` for a missing id, for a forgotten person, and for a person's second seat.
        """
        people = self._database.read(lambda: [None if id is None else self.get(id) for id in ids])
        first = [person and people.index(person) == index for index, person in enumerate(people)]
        return [
            person if person and is_first and not person.forgotten else None
            for person, is_first in zip(people, first, strict=True)
        ]

    def ids_in_game(self, key: str, seats: Sequence[Seat]) -> list[int | None]:
        """Return the ids of the people in a game's own seats. `key` is from `summary.game_key`.

        The first time that a game is seen, its people are stored: by the ids in `seats`, or else by name.
        """
        database = self._database

        def stored() -> list[int | None]:
            return database.select(
                lambda id: id, "SELECT person FROM seat WHERE game = ? ORDER BY number", key
            )

        def store() -> list[int | None]:
            ids = [seat.person or self.named(seat.name).id for seat in seats]
            rows = [(key, n, id if ids.index(id) == n else None) for n, id in enumerate(ids)]
            database.execute_many("INSERT OR IGNORE INTO seat VALUES (?, ?, ?)", rows)
            return stored()

        return (stored() or database.write(store)) if seats else []

    def with_current_names(self, record: Record) -> Record:
        """Return the record with the names and ids that its people have now."""
        people = self.current([seat.person for seat in record.seats])
        seats = (
            person.seat if person else seat._replace(person=None)
            for seat, person in zip(record.seats, people, strict=True)
        )
        return replace(record, seats=tuple(seats))

    def in_settings(self, name: str) -> Person:
        """Return whom a name in the settings file stands for, even if they have been renamed since."""
        id = self._database.value("SELECT id FROM person WHERE name_in_settings = ?", tidy_name(name))
        return self.named(name) if id is None else self._row(id)

    def note_settings(self, names: Iterable[tuple[str, int]]) -> None:
        """Remember whom each name in the settings file stands for.

        The file and the database cannot change in one transaction. With this, a rename is complete as soon
        as the database has it, even if the game is killed before it writes the file, or cannot write it.
        """
        database, wanted = self._database, {id: tidy_name(name) for name, id in names}

        def store() -> None:
            database.execute("UPDATE person SET name_in_settings = NULL")
            for id, name in wanted.items():
                self.update(id, name_in_settings=name)

        noted = database.select(
            lambda *row: row, "SELECT id, name_in_settings FROM person WHERE name_in_settings NOT NULL"
        )
        if dict(noted) != wanted:
            database.write(store)

    def _row(self, id: int) -> Person:
        return self._select("id = ?", id)[0]

    def _add(self, name: str) -> Person:
        # Ids rise by random steps, so that a restored backup cannot give a running game's id to someone else.
        id = (self._database.value("SELECT max(id) FROM person") or 0) + 1 + int.from_bytes(os.urandom(3))
        sql = "INSERT INTO person (id, name, name_key) VALUES (?, ?, ?)"
        self._database.execute(sql, id, tidy_name(name), name_key(name))
        return self._row(id)

    def _add_again(self, person: Person) -> None:
        """Put back someone who is playing now, after an older or a new file has replaced the database."""
        namesake = self.find(person.name)
        self._database.execute(
            f"INSERT OR IGNORE INTO person ({_COLUMNS}, name_key, merged_into) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *person,
            name_key(person.name),
            namesake.id if namesake else None,
        )

    def _select(self, condition: str, *parameters: object) -> list[Person]:
        return self._database.select(_person, f"SELECT {_COLUMNS} FROM person WHERE {condition}", *parameters)


def _person(
    id: int, name: str, face: str | None, tutor: int | None, sums: int | None, forgotten: int
) -> Person:
    tutor, sums = (None if choice is None else bool(choice) for choice in (tutor, sums))
    _last_seen[id] = person = Person(id, name, face, tutor, sums, bool(forgotten))
    return person


def player_of(record: Record) -> Person:
    """Return the first person on this device in a record. Their id is 0 if the seat counts for nobody."""
    seat = record.seats[record.own_seats[0]]
    return Person(seat.person or 0, seat.name)
