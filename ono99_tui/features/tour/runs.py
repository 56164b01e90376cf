"""Stores everyone's runs. It keeps what happened, so that a later release can change the balance."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from ono99_tui.app.album import AlbumPart, Goal, Star
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.charms import CHARMS
from ono99_tui.features.tour.model import CHARM_OF, STAKES, TABLES, Leg, Run, Stage
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.charms import charm_title
from ono99_tui.text.names import count_of_tokens

_TABLE = """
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
# Every run from before version 2 counts, so that nobody loses a stake that they have opened.
_VERSION_2 = """
ALTER TABLE run ADD COLUMN seeded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE run ADD COLUMN counts INTEGER NOT NULL DEFAULT 1;
ALTER TABLE run ADD COLUMN first_charm TEXT;
DROP INDEX run_by_result;
CREATE INDEX run_by_result ON run (person, counts, stake, wins);
"""
SCHEMA = {1: _TABLE, 2: _VERSION_2}

_COLUMNS = ", ".join(Run._fields)


class Runs:
    """Reads and stores one person's runs, including those of anyone who was merged into them."""

    def __init__(self, database: Database, person: int) -> None:
        self._database, self.person = database, person

    def unfinished(self) -> Run | None:
        """Return the run to continue, if any. If merging people left two, return the one with more wins."""
        return self._latest("NOT ended")

    def all(self) -> list[Run]:
        return self._database.select(_run, f"SELECT {_COLUMNS} FROM run WHERE {self._own} ORDER BY id")

    def started_at(self, time: str) -> Run | None:
        """Return the run that started at this time, which is in ISO 8601."""
        return self._latest("started = ?", time)

    def most_wins(self, stake: int) -> int | None:
        """Return the most tables won in a run that counts at this stake, or `None` if there is none."""
        wins: int | None = self._database.value(
            f"SELECT max(wins) FROM run WHERE {self._own} AND counts = 1 AND stake = ?", stake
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
        run.seeded,
        run.counts,
        run.first_charm,
    )
    sql = f"REPLACE INTO run ({_COLUMNS}, wins, ended) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return run._replace(id=database.execute(sql, *row, run.id, run.wins, run.stage is Stage.OVER).lastrowid)


def _run(
    person: int,
    started: str,
    seed: str,
    stake: int,
    tokens: int,
    bag: str,
    legs: str,
    abandoned: int,
    seeded: int,
    counts: int,
    first_charm: str | None,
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
        bool(seeded),
        bool(counts),
        first_charm,
        id,
    )


def menu_progress(database: Database, _history: FinishedGames, person: Person) -> str:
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


class Trophies(NamedTuple):
    """Holds what a person has won from the characters on the tour. Each set has their bot ids."""

    beaten: set[str]
    """The person has beaten these at home, and so has found their charms."""
    cleared_with: set[str]
    """The person has cleared the tour with the charms of these in the bag."""


def trophies_of(runs: Sequence[Run]) -> Trophies:
    """Return what these runs have won. A table counts unless it had help, or its run had a chosen seed.

    A run from before version 2 of the database always counts, even if it had help.
    """
    beaten = {
        leg.opponent
        for run in runs
        for leg in run.legs
        if leg.won and (run.counts or not (run.seeded or leg.helped))
    }
    bags = {thing for run in runs if run.cleared and run.counts for thing in run.bag}
    return Trophies(beaten, {bot for bot, charm in CHARM_OF.items() if charm in bags})


def album_part(database: Database, _games: Sequence[Summary], person: Person) -> AlbumPart:
    """Return a person's runs for the album, with two stars for each character."""
    stored = Runs(database, person.id)
    runs, stake = stored.all(), stored.top_stake()
    cleared, (beaten, cleared_with) = sum(run.cleared for run in runs), trophies_of(runs)
    found = ", ".join(charm_title(CHARMS[CHARM_OF[bot]]) for bot in CAST if bot in beaten)
    words = ngettext("{count} run, {cleared} cleared", "{count} runs, {cleared} cleared", len(runs))
    goal = _("Clear the tour.") if stake == 1 else _("Clear the tour at stake {stake}.").format(stake=stake)
    best = stored.most_wins(stake) or 0
    done = (stake - 1 + best / TABLES) / len(STAKES)
    return AlbumPart(
        _("Tour"),
        words.format(count=len(runs), cleared=cleared),
        begun=bool(runs),
        goal=Goal(goal, _("Tour"), done) if best < TABLES else None,
        stars={
            bot: [
                Star(_("beaten on the tour"), bot in beaten),
                Star(_("cleared with their charm"), bot in cleared_with),
            ]
            for bot in CAST
        },
        details=[_("Charms found: {charms}.").format(charms=found)] if found else [],
        figures={"tours": cleared},
    )
