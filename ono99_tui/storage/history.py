"""Looks up the finished games. Their records are files, and the database keeps a summary of each for speed.

People may add, rename and delete records, so the summaries are brought up to date before they are used.
"""

import json
import os
import time
import zlib
from collections.abc import Sequence
from functools import cache, partial
from hashlib import blake2b
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, get_origin

from ono99_tui.engine.record import Seat
from ono99_tui.storage import saves
from ono99_tui.storage.database import Database
from ono99_tui.storage.files import history_folder, read_bytes, records_in, unreadable
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.problems import CannotOpen, Cause, Unreadable
from ono99_tui.storage.record_file import from_bytes
from ono99_tui.storage.summary import Summary, summarise

_TABLES = """
CREATE TABLE game (
    file BLOB PRIMARY KEY,
    stamp INTEGER,
    digest TEXT NOT NULL,
    key TEXT NOT NULL,
    alone INTEGER REFERENCES person,
    kind BLOB NOT NULL,
    mode_data TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    started REAL NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX game_by_file ON game (file, stamp);
CREATE INDEX game_by_digest ON game (digest);
CREATE INDEX game_by_start ON game (started);
CREATE INDEX game_by_mode_data ON game (alone, kind, mode_data);
CREATE INDEX game_by_outcome ON game (alone, kind, outcome);
"""
SCHEMA = {1: _TABLES}

_LAYOUT = zlib.crc32(repr((1, Summary._fields)).encode())
"""This is part of every stamp and digest, so that all summaries are made again when their fields change.

Raise the 1 to force that.
"""
_CLOCK_TICK = 2.0
"""Two changes within this many seconds can get the same timestamps on the coarsest file systems."""
_FILES_AT_ONCE = 200
"""One transaction stores at most this many summaries, so a long history never keeps the database locked."""
_TUPLES = [
    column for column, kind in enumerate(Summary.__annotations__.values()) if get_origin(kind) is tuple
]


class _Changed(NamedTuple):
    """Describes a record whose file is new, or has changed since it was summarised."""

    stamp: int | None
    digest: str
    summary: Summary


class History:
    """Answers queries about finished games, and keeps their summaries in step with the history folder."""

    def __init__(self, database: Database) -> None:
        self._database, self._people = database, People(database)

    def all(self) -> list[Summary | CannotOpen]:
        """Return every finished game once, oldest first, and then the files that cannot be used."""
        problems = self._read_files()
        return [*self._select("true"), *sorted(problems, key=attrgetter("path"))]

    def catch_up(self) -> None:
        """Read the files again if one has been added, renamed or deleted. Call it before the queries below.

        It is quick because it looks only at the folders. So unlike `all`, it misses a file that was edited.
        """
        unfiled = saves.finished_in_saves()
        if unfiled or not (now := _folder_stamp()) or now != self._database.stamp("history"):
            self._read_files()

    def started_at(self, time: float) -> list[Summary]:
        """Return the games that started at this Unix time."""
        return self._select("started = ?", time)

    def has_played_alone(self, person: int) -> bool:
        """Return whether a person has finished a game as the only one at the keyboard."""
        return bool(self._database.value(f"SELECT 1 FROM game WHERE alone IN {self._people.ids_of(person)}"))

    def each_outcome(self, person: int, kind: str) -> list[Summary]:
        """Return one of a person's games of this kind for each distinct outcome.

        An outcome is the opponents, the winner and whether help was used.

        Only games in which they were alone at the keyboard count.
        """
        alone = f"alone IN {self._people.ids_of(person)} AND kind = ?"
        return self._select(
            f"rowid IN (SELECT rowid FROM game WHERE {alone} GROUP BY alone, outcome)", _bytes(kind)
        )

    def highest_mode_data(self, person: int, kind: str, count: int) -> list[Summary]:
        """Return the games of this kind that have the `count` highest values of `mode_data`, sorted as text.

        Only games in which the person was alone at the keyboard count.
        """
        alone = f"alone IN {self._people.ids_of(person)} AND kind = ?1"
        highest = f"SELECT DISTINCT mode_data FROM game WHERE {alone} ORDER BY mode_data DESC LIMIT ?2"
        return self._select(f"{alone} AND mode_data IN ({highest})", _bytes(kind), count)

    def forget_seats(self, key: str) -> None:
        """Forget who sat in an unfinished game that was deleted, unless there is a finished copy of it."""
        sql = "DELETE FROM seat WHERE game = ?1 AND NOT EXISTS (SELECT 1 FROM game WHERE key = ?1)"
        self._database.write(lambda: self._database.execute(sql, key))

    def _select(self, condition: str, *parameters: object) -> list[Summary]:
        """Return the games that meet an SQL condition, oldest first, with people's current names."""

        @cache
        def present(seats: str | None) -> list[Person | None]:
            by_number = sorted(json.loads(f"[{seats or ''}]"))
            return self._people.current([id for _number, id in by_number])

        def summary(file: bytes, text: str, seats: str | None) -> Summary:
            return _summary(file, text).with_people(present(seats))

        seats = """SELECT group_concat(printf('[%d,%s]', number, ifnull(person, 'null')))
            FROM seat WHERE game = key"""
        sql = f"SELECT file, summary, ({seats}) FROM game WHERE {condition}"
        return _without_copies(self._database.select(summary, sql, *parameters))

    def _read_files(self) -> list[CannotOpen]:
        """Bring the summaries in line with the files, and return the files that cannot be used."""
        database, problems = self._database, list[CannotOpen]()
        unfiled = saves.finished_in_saves()  # first, because looking at the saves may file a game
        folder_stamp = None if unfiled else _folder_stamp()
        files: dict[bytes, os.DirEntry[str] | Path] = {os.fsencode(path): path for path in unfiled}
        try:
            files |= {os.fsencode(entry.name): entry for entry in records_in(history_folder())}
        except Unreadable as why:
            problems.append(why.at(history_folder()))
        gone = dict(database.select(lambda *row: row, "SELECT file, stamp FROM game"))
        remaining = iter(sorted(files.items()))  # so that new people are added in the order of their games
        while batch := list(islice(remaining, _FILES_AT_ONCE)):
            changed = []
            for name, file in batch:
                try:
                    if (stamp := _stamp(file)) is None or stamp != gone.get(name):
                        changed.append(self._read(os.fsdecode(name), stamp))
                    gone.pop(name, None)
                except Unreadable as why:
                    if os.path.lexists(file):  # or else another window has just moved it
                        problems.append(why.at(Path(file)))
            if changed:
                database.write(partial(self._store, changed))
        if gone:
            rows = [(name,) for name in gone]
            database.write(lambda: database.execute_many("DELETE FROM game WHERE file = ?", rows))
        if database.stamp("history") != (folder_stamp or ""):
            database.set_stamp("history", folder_stamp or "")
        return problems

    def _read(self, name: str, stamp: int | None) -> _Changed:
        """Summarise a file. It is replayed only if no file with the same bytes has been summarised."""
        data = read_bytes(history_folder() / name)
        digest = blake2b(data, digest_size=8, salt=_LAYOUT.to_bytes(4)).hexdigest()
        known = self._database.select(_summary, "SELECT file, summary FROM game WHERE digest = ?", digest)
        game = known[0]._replace(file=name) if known else summarise(name, from_bytes(data))
        if not game.decided:
            raise Unreadable(Cause.UNFINISHED)
        return _Changed(stamp, digest, game)

    def _store(self, changed: Sequence[_Changed]) -> None:
        for stamp, digest, game in changed:
            ids = self._people.ids_in_game(game.key, [Seat(name) for name in game.names])
            outcome = ascii((game.bots, game.players, game.even, game.winning_seat, game.helped_people))
            self._database.execute(
                "REPLACE INTO game VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                os.fsencode(game.file),
                stamp,
                digest,
                game.key,
                ids[0] if len(ids) == 1 else None,
                _bytes(game.kind),
                json.dumps(game.mode_data),
                zlib.crc32(outcome.encode()),
                game.started,
                json.dumps(game[1:], separators=(",", ":")),
            )


def _summary(file: bytes, text: str) -> Summary:
    facts = [os.fsdecode(file), *json.loads(text)]
    for column in _TUPLES:
        facts[column] = tuple(facts[column])
    return Summary._make(facts)


def _bytes(text: str) -> bytes:
    """Return text from a record in a form that SQLite takes. JSON can hold half of a surrogate pair."""
    return text.encode(errors="surrogatepass")


def _stamp(file: os.DirEntry[str] | Path) -> int | None:
    """Return a number that changes whenever the file does, or `None` if it changed too recently to tell."""
    try:
        status = file.stat()
    except OSError as error:
        raise unreadable(error) from error
    if abs(time.time() - max(status.st_ctime, status.st_mtime)) <= _CLOCK_TICK:
        return None
    # A copy can keep a file's size and its modification time, but not its change time.
    return hash((_LAYOUT, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))


def _folder_stamp() -> str | None:
    """Return text that changes when a file is added, renamed or deleted, or `None` if it just did."""
    try:
        return None if (stamp := _stamp(history_folder())) is None else str(stamp)
    except Unreadable as why:
        return why.cause.name


def _without_copies(games: Sequence[Summary]) -> list[Summary]:
    """Return the games oldest first. Of the copies of one game, only the one with the most plays is kept."""
    best: dict[str, Summary] = {}
    for game in games:
        if (twin := best.setdefault(game.identity, game)) is not game:
            best[game.identity] = max(twin, game, key=_fullness)
    return sorted(best.values(), key=attrgetter("ended", "started", "identity"))


def _fullness(game: Summary) -> tuple[object, ...]:
    """Return a sort key by which the copy with the most plays wins. File names only break ties."""
    facts = [(fact is not None, fact) for fact in game._replace(people=(), mode_data={})[1:]]
    return game.plays, facts, -len(game.file), game.file
