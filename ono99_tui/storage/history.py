"""Finished games: one record each, and an index that spares the statistics from opening them all.

The index is only a cache. A record that it lacks is read and added, so a crash between the two
writes, a lost index or a record copied in by hand all mend themselves.
"""

import contextlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ono99_tui.engine.record import Record
from ono99_tui.storage.files import Unreadable, home
from ono99_tui.storage.record_file import read_record

MIXED = "mixed"


class Result(NamedTuple):
    file: str
    started: float
    seed: int
    edition: str
    players: int
    people: int
    level: str
    """The bots' level: `MIXED` if they differ, and empty if there were none."""
    won: bool
    """Whether the winner was a person."""
    helped: bool

    @property
    def against_bots(self) -> bool:
        """Only a game between people and bots can be won or lost by "you"."""
        return 0 < self.people < self.players


_TYPES = tuple(Result.__annotations__.values())


def result_of(file: str, record: Record) -> Result:
    levels = {seat.bot for seat in record.seats if seat.bot is not None}
    return Result(
        file,
        record.started.timestamp(),
        record.seed,
        record.rules.name,
        len(record.seats),
        len(record.people),
        MIXED if len(levels) > 1 else next(iter(levels), ""),
        record.progress.winner in record.people,
        record.helped,
    )


def add(path: Path, record: Record) -> None:
    """Move a finished game's file into the history."""
    folder().mkdir(parents=True, exist_ok=True)
    path.replace(folder() / path.name)
    _index([result_of(path.name, record)])


def results(unreadable: Callable[[Path, Unreadable], object]) -> list[Result]:
    """Every finished game, oldest first."""
    try:
        files = {name for name in os.listdir(folder()) if name.endswith(".json")}  # noqa: PTH208 (faster)
    except OSError:
        return []
    known = {result.file: result for result in _read_index() if result.file in files}
    found = []
    for file in sorted(files - known.keys()):
        try:
            record = read_record(folder() / file)
        except Unreadable as why:
            unreadable(folder() / file, why)
            continue
        if record.progress.winner is not None:
            found.append(result_of(file, record))
    _index(found)
    return [*known.values(), *found]


def folder() -> Path:
    return home() / "history"


def _index(found: list[Result]) -> None:
    # One appending write, so that two copies cannot mix their lines. It starts on a new line in
    # case a crash cut the last one short.
    if found:
        with contextlib.suppress(OSError), (folder() / "index.jsonl").open("ab", buffering=0) as index:
            index.write("".join(f"\n{json.dumps(result)}" for result in found).encode())


def _read_index() -> list[Result]:
    try:
        lines = [line for line in (folder() / "index.jsonl").read_bytes().splitlines() if line]
    except OSError:
        return []
    rows = _parsed(b"[" + b",".join(lines) + b"]") or map(_parsed, lines)  # all at once is faster
    return [Result(*row) for row in rows if isinstance(row, list) and tuple(map(type, row)) == _TYPES]


def _parsed(line: bytes) -> list[object] | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, list) else None
