"""A cache of summaries, which spares the statistics from replaying every record.

It affects only speed, never results. A summary is used only for the exact bytes that it was made from,
and an index that is damaged, edited or made by other code is rebuilt.
"""

import json
import os
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import get_origin

from ono99_tui import __version__
from ono99_tui.storage import summary
from ono99_tui.storage.files import read_bytes, unreadable, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_bytes
from ono99_tui.storage.summary import Summary, summarise

_NAME = "index.jsonl"
_MAX_BYTES = 1 << 28
_CLOCK_TICK = 2.0
"""Seconds. On the coarsest file systems, two changes this close can get the same timestamps."""
_WRITES_IN_A_READ = 1000
"""About how many rows can be written in the time that one record takes to replay."""
_TUPLES = [
    column for column, kind in enumerate(Summary.__annotations__.values()) if get_origin(kind) is tuple
]
"""The facts that JSON turns into lists."""

_Row = tuple[int | None, str, Summary]
"""A file's stamp (a hash of its `stat`, or `None` if it changed too recently), digest and summary."""


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored = _load(folder / _NAME)
        self._current: list[_Row] = []
        self._changed = 0

    def summary(self, file: os.DirEntry[str]) -> Summary:
        """The file's summary. The file is read only if its size, times or inode have changed."""
        try:
            status = file.stat()
        except OSError as error:
            raise unreadable(error) from error
        # A copy can keep a file's size and its modification time, but not its change time.
        stamp = hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
        row = stored = self._stored.get(file.name)
        if row is None or row[0] != stamp:
            settled = abs(time.time() - max(status.st_ctime, status.st_mtime)) > _CLOCK_TICK
            row = (stamp if settled else None, *self._read(file.name))
            self._changed += row != stored
        self._current.append(row)
        return row[2]

    def save(self) -> None:
        """Write the index, unless so few records changed that reading them again is quicker."""
        if self._changed * _WRITES_IN_A_READ > len(self._current):
            with suppress(OSError), locked(self._folder / _NAME, patience=0):
                write_atomically(self._folder / _NAME, _dump(self._current))

    def _read(self, name: str) -> tuple[str, Summary]:
        data = read_bytes(self._folder / name)
        digest = blake2b(data, digest_size=8).hexdigest()
        if digest not in self._by_digest:
            self._by_digest[digest] = summarise(name, from_bytes(data))
        return digest, self._by_digest[digest]._replace(file=name)

    @cached_property
    def _by_digest(self) -> dict[str, Summary]:
        return {digest: game for _stamp, digest, game in self._stored.values()}


def _dump(rows: list[_Row]) -> bytes:
    body = json.dumps(rows, separators=(",", ":")).encode()
    return _header(body) + b"\n" + body


def _load(path: Path) -> Mapping[str, _Row]:
    try:
        return _parsed(read_bytes(path, _MAX_BYTES))
    except Unreadable:
        return {}


@lru_cache(maxsize=1)
def _parsed(data: bytes) -> Mapping[str, _Row]:
    header, _newline, body = data.partition(b"\n")
    if header != _header(body):
        return {}
    rows = {}
    for stamp, digest, facts in json.loads(body):
        for column in _TUPLES:
            facts[column] = tuple(facts[column])
        game = Summary._make(facts)
        rows[game.file] = stamp, digest, game
    return rows


def _header(body: bytes) -> bytes:
    """The version includes the release and a checksum of `summary.py`, so it changes by itself."""
    version = f"{__version__}+{zlib.crc32(Path(summary.__file__).read_bytes()):08x}"
    return json.dumps({"version": version, "checksum": zlib.crc32(body)}).encode()
