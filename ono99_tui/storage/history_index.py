"""A cache of summaries, which spares the statistics from replaying every record.

It can change only how long they take. A summary is used for the very bytes that it was made from,
and an index that is damaged, edited or of another release fails its checksum.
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

from ono99_tui.storage.files import read_bytes, unreadable, write_atomically
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_bytes
from ono99_tui.storage.summary import Summary, summarise

_NAME = "index.jsonl"
_MAX_BYTES = 1 << 28
_CLOCK_TICK = 2.0
"""Seconds. On the coarsest disks, two changes as close as this can leave the same times."""
_WRITES_IN_A_READ = 1000
"""About how many rows can be written in the time that one record takes to replay."""

_Row = tuple[int | None, str, Summary]
"""A file's stamp, the digest of its bytes, and its game. One that was too fresh to stamp has `None`."""


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored = _load(folder / _NAME)
        self._current: list[_Row] = []
        self._changed = 0

    def summary(self, file: os.DirEntry[str]) -> Summary:
        """While a file keeps its stamp, it is not read."""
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
        """A few changed records are quicker to read again than a long index is to write."""
        if self._changed * _WRITES_IN_A_READ > len(self._current):
            with suppress(OSError):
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
    """A checksum, and then a list for each field: columns load in a third of the time of rows."""
    stamps, digests, games = zip(*rows, strict=True)
    columns = json.dumps([stamps, digests, *zip(*games, strict=True)], separators=(",", ":")).encode()
    return _checksum(columns) + b"\n" + columns


def _load(path: Path) -> Mapping[str, _Row]:
    try:
        return _parsed(read_bytes(path, _MAX_BYTES))
    except Unreadable:
        return {}


@lru_cache(maxsize=1)
def _parsed(data: bytes) -> Mapping[str, _Row]:
    checksum, _newline, columns = data.partition(b"\n")
    if checksum != _checksum(columns):
        return {}
    stamps, digests, files, *facts = json.loads(columns)
    facts = [map(tuple, column) if type(column[0]) is list else column for column in facts]
    games = map(Summary._make, zip(files, *facts, strict=True))
    return dict(zip(files, zip(stamps, digests, games, strict=True), strict=True))


def _checksum(columns: bytes) -> bytes:
    return b"%d" % zlib.crc32(columns, zlib.crc32(" ".join(Summary._fields).encode()))
