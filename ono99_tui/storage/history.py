"""Finished games: one record each, and an index that spares the statistics from opening them all.

The index is only a cache. A record that it lacks is read and added, so a crash between the two
writes, a lost index or a record copied in by hand all mend themselves.
"""

import contextlib
import json
import os
from pathlib import Path

from ono99_tui.engine.record import Record
from ono99_tui.storage.files import data_folder
from ono99_tui.storage.problems import CannotOpen, Unreadable
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.summary import Summary, summarise

_TYPES = tuple(Summary.__annotations__.values())


def add(path: Path, record: Record) -> None:
    """Move a finished game's file into the history."""
    folder().mkdir(parents=True, exist_ok=True)
    path.replace(folder() / path.name)
    _index([summarise(path.name, record)])


def summaries() -> list[Summary | CannotOpen]:
    """Every finished game, oldest first, and then the files that could not be read."""
    try:
        files = {name for name in os.listdir(folder()) if name.endswith(".json")}  # noqa: PTH208 (faster)
    except OSError:
        return []
    known = {game.file: game for game in _read_index() if game.file in files}
    found, problems = [], []
    for file in sorted(files - known.keys()):
        try:
            record = read_record(folder() / file)
        except Unreadable as why:
            problems.append(why.at(folder() / file))
            continue
        if record.decided:
            found.append(summarise(file, record))
    _index(found)
    return [*sorted([*known.values(), *found], key=lambda game: game.ended), *problems]


def folder() -> Path:
    return data_folder() / "history"


def _index(found: list[Summary]) -> None:
    # One appending write, so that two copies cannot mix their lines. It starts on a new line in
    # case a crash cut the last one short.
    if found:
        with contextlib.suppress(OSError), (folder() / "index.jsonl").open("ab", buffering=0) as index:
            index.write("".join(f"\n{json.dumps(game)}" for game in found).encode())


def _read_index() -> list[Summary]:
    try:
        lines = [line for line in (folder() / "index.jsonl").read_bytes().splitlines() if line]
    except OSError:
        return []
    rows = _parsed(b"[" + b",".join(lines) + b"]") or map(_parsed, lines)  # all at once is faster
    return [Summary(*row) for row in rows if isinstance(row, list) and tuple(map(type, row)) == _TYPES]


def _parsed(line: bytes) -> list[object] | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, list) else None
