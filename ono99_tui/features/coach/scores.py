"""Stores each person's best score in each lesson."""

from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People

_TABLES = """
CREATE TABLE lesson_score (
    person INTEGER NOT NULL REFERENCES person,
    lesson TEXT NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (person, lesson)
) WITHOUT ROWID;
"""
SCHEMA = {1: _TABLES}

Scores = dict[str, int]
"""This maps each lesson's id to the most positions that were right at the first try, in one drill."""


def scores_of(database: Database, person: int) -> Scores:
    """Return a person's best scores, including those of everyone who was merged into them."""
    ids = People(database).ids_of(person)
    sql = f"SELECT lesson, max(best) FROM lesson_score WHERE person IN {ids} GROUP BY lesson"
    return dict(database.select(lambda lesson, best: (lesson, best), sql))


def note_score(database: Database, person: int, lesson: str, right: int) -> None:
    """Store a score, if it is better than the person's best."""

    def store() -> None:
        if right > scores_of(database, person).get(lesson, 0):
            database.execute("REPLACE INTO lesson_score VALUES (?, ?, ?)", person, lesson, right)

    database.write(store)
