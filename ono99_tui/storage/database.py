"""Opens and queries the SQLite file that holds the people and their progress. docs/files.md describes it."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

from ono99_tui.storage.files import cannot_save, data_folder
from ono99_tui.storage.problems import CannotSave, Cause, DatabaseIgnored, Unreadable

T = TypeVar("T")
Row = tuple[Any, ...]
Schema = Mapping[int, str]
"""A schema maps a version of the database to the SQL that leads to it from the version before.

Each statement ends with a semicolon and a line break.
"""

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"ON99")
_BUSY_SECONDS = 10
"""This is how long to wait for another copy of the game.

Its longest transaction is the upgrade of a large data folder.
"""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

_TABLES = """
CREATE TABLE stamp (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""
SCHEMA = {1: _TABLES}


class Database:
    """Gives access to the game's database, for any thread and any number of running games at once.

    No caller handles its errors. If the file is damaged, comes from a newer release or cannot be written, it
    is left alone, `problem` says why, and the game goes on with a database in memory until it quits.
    """

    def __init__(self, schemas: Callable[[], Iterable[Schema]]) -> None:
        """Open the database, and bring it up to `VERSION` with these schemas if it is new or older."""
        self.path = data_folder() / "progress.db"
        self.problem: CannotSave | DatabaseIgnored | None = None
        self._schemas = schemas
        self._report: Callable[[CannotSave | DatabaseIgnored], object] = lambda _problem: None
        self._lock = threading.RLock()
        self._in_memory: sqlite3.Connection | None = None
        self._transaction: sqlite3.Connection | None = None
        self._is_open = False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._move_to_memory(error)
        if not self.read(self._check):
            self.write(self._migrate)
        self._is_open = True

    def report_to(self, report: Callable[[CannotSave | DatabaseIgnored], object]) -> None:
        """Call `report` when the file can no longer be used, or at once if that is so already."""
        self._report = report
        if self.problem:
            report(self.problem)

    def read(self, work: Callable[[], T]) -> T:
        """Run `work` in a transaction, so that all its queries see the same data."""
        return self._run(work, "BEGIN")

    def write(self, work: Callable[[], T]) -> T:
        """Run `work` in a transaction that stores all of its changes or none.

        If the file fails, `work` runs a second time in memory, so it must have no other effects.
        """
        return self._run(work, "BEGIN IMMEDIATE")

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """Run one statement of the transaction that `read` or `write` has begun."""
        assert self._transaction, "there is no transaction"
        return self._transaction.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run one statement for each row, in the transaction that `write` has begun."""
        assert self._transaction, "there is no transaction"
        self._transaction.executemany(sql, rows)

    def select(self, make: Callable[..., T], sql: str, *parameters: object) -> list[T]:
        """Run a query, and return the result of calling `make` with the columns of each row.

        If `make` raises `ValueError` or `TypeError`, the database is treated as damaged.
        """

        def work() -> list[T]:
            rows = self.execute(sql, *parameters).fetchall()
            try:
                return [make(*row) for row in rows]
            except (ValueError, TypeError) as error:
                raise Unreadable(Cause.DAMAGED, error) from error

        return self.read(work)

    def value(self, sql: str, *parameters: object) -> Any:
        """Return the first column of a query's first row, or `None` if it has no rows."""
        return self.read(lambda: next(self.execute(sql, *parameters), [None])[0])

    def stamp(self, name: str) -> str | None:
        """Return what `set_stamp` last stored under this name."""
        value: str | None = self.value("SELECT value FROM stamp WHERE name = ?", name)
        return value

    def set_stamp(self, name: str, value: str) -> None:
        """Remember the state in which a file or folder was read, so that it is not read again unchanged."""
        self.write(lambda: self.execute("REPLACE INTO stamp VALUES (?, ?)", name, value))

    def _run(self, work: Callable[[], T], begin: str) -> T:
        """Run `work` in the open transaction or a new one, and fall back to memory if the file fails."""
        with self._lock:
            if self._transaction:
                return work()
            if not self._in_memory:
                try:
                    # Opening the file for each transaction is quick, and a backup may have replaced it.
                    with closing(self._connect()) as connection:
                        return self._transact(connection, work, begin)
                except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                    raise  # the fault is in the game, and not in the file
                except (sqlite3.DatabaseError, Unreadable) as error:
                    self._move_to_memory(error)
            assert self._in_memory
            try:
                return self._transact(self._in_memory, work, begin)
            except Unreadable as why:  # the copy holds a damaged row
                self._move_to_memory(why)
                return self._transact(self._in_memory, work, begin)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)

    def _transact(self, connection: sqlite3.Connection, work: Callable[[], T], begin: str) -> T:
        self._transaction = connection
        try:
            with connection:  # it commits, or rolls back
                connection.execute(begin)
                if (version := self.value("PRAGMA user_version")) > VERSION:
                    raise Unreadable(Cause.NEWER, version)
                if version < VERSION and self._is_open:
                    self._migrate()  # The file has been moved away or restored while the game runs.
                return work()
        finally:
            self._transaction = None

    def _check(self) -> bool:
        """Return whether the tables are up to date. Raise if the file is damaged, before writing in it."""
        if not self.value("SELECT count(*) FROM sqlite_master"):
            return False
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise Unreadable(Cause.DAMAGED, "it is another program's database")
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise Unreadable(Cause.DAMAGED, "database disk image is malformed")
        return bool(self.value("PRAGMA user_version") == VERSION)

    def _migrate(self) -> None:
        """Create or change the tables, one version at a time. Another window may have done that already."""
        schemas = [SCHEMA, *self._schemas()]
        for version in range(self.value("PRAGMA user_version") + 1, VERSION + 1):
            # `executescript` would end the transaction.
            for statement in "".join(schema.get(version, "") for schema in schemas).split(";\n"):
                self.execute(statement)
        self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.execute(f"PRAGMA user_version = {VERSION}")

    def _move_to_memory(self, error: Exception) -> None:
        """Switch to a database in memory, and report the problem.

        It starts as a copy of the file if the file only refuses changes, and otherwise it starts empty.
        """
        self.problem = self._problem_of(error)
        self._in_memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        if isinstance(self.problem, CannotSave):
            with suppress(sqlite3.Error), closing(self._connect()) as file:
                # Take the read lock first, because `backup` would wait for it without end.
                file.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master")
                file.backup(self._in_memory)
        self._transact(self._in_memory, self._migrate, "BEGIN")
        self._report(self.problem)

    def _problem_of(self, error: Exception) -> CannotSave | DatabaseIgnored:
        if isinstance(error, OSError):
            return cannot_save(error)
        if isinstance(error, Unreadable):
            return DatabaseIgnored(error.at(self.path))
        # An error with no code is Python's own, for text that it cannot decode.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            return DatabaseIgnored(Unreadable(Cause.DAMAGED, error).at(self.path))
        if code == sqlite3.SQLITE_CANTOPEN and self.path.exists():
            return DatabaseIgnored(Unreadable(Cause.SYSTEM, error).at(self.path))
        return CannotSave(self.path.parent, str(error))
