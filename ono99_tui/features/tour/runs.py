"""Stores everyone's runs. It keeps what happened, so that a later release can change the balance."""

from collections import Counter
from datetime import datetime

import msgspec

from ono99_tui.features.tour.model import STAKES, TABLES, Leg, Run, Stage
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.text.names import count_of_tokens

SCHEMA = """
CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES person,
    started TEXT NOT NULL,
    seed TEXT NOT NULL,
    stake INTEGER NOT NULL CHECK (stake >= 1),
    tokens INTEGER NOT NULL CHECK (tokens >= 0),
    bag TEXT NOT NULL,
    legs TEXT NOT NULL,
    abandoned INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    ended INTEGER NOT NULL
);
CREATE INDEX run_by_result ON run (person, stake, wins);
CREATE INDEX run_by_start ON run (started);
CREATE INDEX unfinished_run ON run (person) WHERE NOT ended;
"""

_COLUMNS = ", ".join(Run._fields)


class Runs:
    """Reads and stores one person's runs, including those of anyone who was merged into them."""

    def __init__(self, database: Database, person: int) -> None:
        self._database, self.person = database, person

    def unfinished(self) -> Run | None:
        """Return the run to continue, if any. If merging people left two, return the one with more wins."""
        return self._latest("NOT ended")

    def started_at(self, time: str) -> Run | None:
        """Return the run that started at this time, which is in ISO 8601."""
        return self._latest("started = ?", time)

    def most_wins(self, stake: int) -> int | None:
        """Return the most tables that one run at this stake has won, or `None` if there has been no run."""
        wins: int | None = self._database.value(
            f"SELECT max(wins) FROM run WHERE {self._own} AND stake = ?", stake
        )
        return wins

    def top_stake(self) -> int:
        """Return the highest stake that is open. Clearing one opens the next."""
        cleared = self._database.read(lambda: [stake for stake in STAKES if self.most_wins(stake) == TABLES])
        return min(max(cleared, default=0) + 1, len(STAKES))

    def save_step(self, before: Run, after: Run) -> Run:
        """Store the step from `before` to `after`, and return the run as it now stands.

        If another window has taken this step already, or has begun a run of its own, store nothing and return
        that window's run.
        """

        def store() -> Run:
            stored = self._latest("id = ?", before.id) if before.id else self.unfinished()
            if stored and stored != before:
                return stored
            return store_run(self._database, after._replace(id=stored and stored.id))

        return self._database.write(store)

    @property
    def _own(self) -> str:
        """Return the SQL condition that selects this person's runs."""
        return f"person IN {People(self._database).ids_of(self.person)}"

    def _latest(self, condition: str, *parameters: object) -> Run | None:
        """Return the person's run that meets an SQL condition. Prefer the most wins, and then the newest."""
        # The plus stops SQLite from choosing the index `run_by_result` for this ordering.
        furthest = "ORDER BY +wins DESC, id DESC LIMIT 1"
        sql = f"SELECT {_COLUMNS} FROM run WHERE {self._own} AND {condition} {furthest}"
        return next(iter(self._database.select(_run, sql, *parameters)), None)


def store_run(database: Database, run: Run) -> Run:
    """Write a run in the current transaction, and return it with its id."""
    bag, legs = (msgspec.json.encode(each).decode() for each in (run.bag, run.legs))
    row = (
        run.person,
        run.started.isoformat(),
        str(run.seed),
        run.stake,
        run.tokens,
        bag,
        legs,
        run.abandoned,
    )
    sql = f"REPLACE INTO run ({_COLUMNS}, wins, ended) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return run._replace(id=database.execute(sql, *row, run.id, run.wins, run.stage is Stage.OVER).lastrowid)


def cleared_counts(database: Database) -> Counter[int]:
    """Return how many runs each person has cleared, for everyone who has begun one."""
    people, counts = People(database), Counter[int]()
    sql = "SELECT person, sum(wins = ?) FROM run GROUP BY person ORDER BY min(id)"
    for person, cleared in database.select(lambda *row: row, sql, TABLES):
        counts[people.get(person).id] += cleared
    return counts


def _run(
    person: int,
    started: str,
    seed: str,
    stake: int,
    tokens: int,
    bag: str,
    legs: str,
    abandoned: int,
    id: int,
) -> Run:
    """Build a `Run` from the columns of its database row."""
    return Run(
        person,
        datetime.fromisoformat(started),
        int(seed),
        stake,
        tokens,
        msgspec.json.decode(bag, type=tuple[str, ...]),
        msgspec.json.decode(legs, type=tuple[Leg, ...]),
        bool(abandoned),
        id,
    )


def standing(database: Database, _history: FinishedGames, person: Person) -> str:
    """Return the menu's note on a person's tour: their unfinished run, or their best at their top stake."""
    runs = Runs(database, person.id)
    if run := runs.unfinished():
        return _("Table {table} of 8, with {tokens}").format(
            table=run.wins + 1, tokens=count_of_tokens(run.tokens)
        )
    stake = runs.top_stake()
    if (best := runs.most_wins(stake)) is None and stake == 1:
        return ""
    if best == TABLES:
        return _("Every stake cleared")
    return (
        _("Stake {stake}: your best is {count} of 8").format(stake=stake, count=best)
        if best
        else _("Stake {stake} is waiting").format(stake=stake)
    )
