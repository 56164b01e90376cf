"""A cache of summaries, which spares the statistics from replaying every record.

It can change only how long they take. A summary is used for the very bytes that it was made from,
and a line that is damaged, edited or of another release fails its checksum.
"""

import json
import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from ono99_tui.storage.files import read_bytes, unreadable, without_waiting, write_atomically
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_bytes
from ono99_tui.storage.summary import Summary, summarise

_NAME = "index.jsonl"
_MAX_BYTES = 1 << 28
_LAYOUT = zlib.crc32(" ".join(Summary._fields).encode())
_CLOCK_TICK = 2.0
"""Seconds. On the coarsest disks, two changes as close as this can leave the same times."""


class _Row(NamedTuple):
    stamp: str
    """While the file has this stamp, it need not be read. Empty if it was too fresh to tell."""
    digest: str
    game: Summary


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            lines = read_bytes(folder / _NAME, _MAX_BYTES).split(b"\n")[1:]
        except Unreadable:
            lines = []
        self._line_count = len(lines)
        sound = b",".join([line for line in lines if line[:12] == _seal(line[12:])])
        self._stored = {
            row[3]: _Row(row[1], row[2], _summary(row[3:])) for row in json.loads(b"[%b]" % sound)
        }
        self._current: list[_Row] = []

    def summary(self, file: os.DirEntry[str]) -> Summary:
        try:
            status = file.stat()
        except OSError as error:
            raise unreadable(error) from error
        # A copy can keep a file's size and its modification time, but not its change time.
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        row = self._stored.get(file.name)
        if row is None or row.stamp != stamp:
            settled = abs(time.time() - max(status.st_ctime, status.st_mtime)) > _CLOCK_TICK
            data = read_bytes(self._folder / file.name)
            digest = _digest(data)
            if digest not in self._by_digest:
                self._by_digest[digest] = summarise(file.name, from_bytes(data))
            row = _Row(stamp if settled else "", digest, self._by_digest[digest]._replace(file=file.name))
        self._current.append(row)
        return row.game

    def save(self) -> None:
        """Add what is new, or start afresh once a third of the lines are of no use."""
        new = [row for row in self._current if row != self._stored.get(row.game.file)]
        if self._line_count + len(new) > 1.5 * len(self._current):
            with suppress(OSError):
                write_atomically(self._folder / _NAME, _lines(self._current))
        elif new:
            _append(self._folder, new)

    @cached_property
    def _by_digest(self) -> dict[str, Summary]:
        return {row.digest: row.game for row in self._stored.values()}


def note(folder: Path, data: bytes, game: Summary) -> None:
    """Add a game that has just been filed, without reading the index."""
    _append(folder, [_Row("", _digest(data), game)])


def _summary(fields: list[object]) -> Summary:
    return Summary._make([tuple(each) if type(each) is list else each for each in fields])


def _append(folder: Path, rows: Iterable[_Row]) -> None:
    # One appending write, so that two copies cannot mix their lines.
    with suppress(OSError), open(folder / _NAME, "ab", buffering=0, opener=without_waiting) as index:
        index.write(_lines(rows))


def _lines(rows: Iterable[_Row]) -> bytes:
    """Each starts with its line end, in case a crash cut the one before it short."""
    rests = (json.dumps([row.stamp, row.digest, *row.game]).encode()[1:] for row in rows)
    return b"".join(b"\n" + _seal(rest) + rest for rest in rests)


def _seal(rest: bytes) -> bytes:
    return b'["%08x",' % zlib.crc32(rest, _LAYOUT)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
