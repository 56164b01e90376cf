"""Saves, lists and resumes unfinished games. Each has its own file, so a new one never replaces another."""

import errno
import os
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from ono99_tui.engine.record import Record
from ono99_tui.storage.files import (
    MAX_BYTES,
    cannot_save,
    history_folder,
    read_bytes,
    records_in,
    saves_folder,
    unreadable,
    write_atomically,
)
from ono99_tui.storage.locks import Lock, locked
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable
from ono99_tui.storage.record_file import MAX_PLAYS, from_bytes, to_json
from ono99_tui.storage.summary import Summary, summarise

_PATIENCE = 0.5
"""This is how many seconds to wait for a game's lock. Another copy holds it briefly to list the games."""

_peeking = threading.Lock()
"""Listing a save locks it briefly. Threads take turns, so that none finds the save in use by another."""


def unfinished() -> Iterator[Summary | CannotOpen]:
    """Yield the unfinished games, last played first. Those that a window has open are marked `in_use`."""
    return (game for game in _games() if isinstance(game, CannotOpen) or not game.decided)


def finished_in_saves() -> list[Path]:
    """Return the files of finished games that could not be moved to the history, or not yet."""
    return [saves_folder() / game.file for game in _games() if isinstance(game, Summary) and game.decided]


def resume(path: Path, *, wait: bool = True) -> tuple[Record, "SaveFile"]:
    """Read a saved game afresh, under its lock: another copy may have played on since it was listed."""
    file = SaveFile(path)
    try:
        return file.open(_PATIENCE if wait else 0), file
    except Unreadable:
        file.close()
        raise


def discard(path: Path) -> None:
    """Delete a saved game. Raise `Unreadable` if it is in use, or cannot be read or deleted."""
    _record, file = resume(path)
    with closing(file):
        try:
            path.unlink()
        except OSError as error:
            raise unreadable(error) from error


class SaveFile:
    """Reads and writes one game's file. While it is open, no other copy of the program touches that game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = Lock(path)
        self._stored: Record | None = None
        self._data = b""
        """This is what the file held when it was last read or written."""
        self._in_play = False

    @classmethod
    def new(cls, record: Record) -> Self:
        return cls(_new_path(record))

    def open(self, patience: float) -> Record:
        """Lock the file and return its record.

        Raise `Unreadable` if it cannot be read, or stays in use for `patience` seconds.
        """
        try:
            self._lock.hold(patience)
        except TimeoutError:
            raise Unreadable(Cause.IN_USE) from None
        self._data = read_bytes(self.path)
        self._stored = from_bytes(self._data)
        return self._stored

    def save(self, record: Record) -> CannotSave | None:
        """Write the record, and return the problem if that fails. A won game moves to the history."""
        try:
            self._write(record)
        except OSError as error:
            return cannot_save(error)
        if record.ended and record.progress.winner is not None:
            self.close()
        return None

    def close(self) -> None:
        """Release the file. A decided game moves to the history, even if its bots have not finished."""
        if stored := self._stored:
            with suppress(OSError):
                if self._in_play and self._on_disk() != self._data:  # deleted or replaced since the last play
                    self._write(stored)
                if stored.decided:
                    _move_to_history(self.path, self._data)
        self._stored = None
        self._lock.close()

    def _write(self, record: Record) -> None:
        data = to_json(record).encode()
        if len(record.plays) > MAX_PLAYS or len(data) > MAX_BYTES:  # it would not open again
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        if not self._claim():
            self._lock.close()
            self.path = _new_path(record)
            self._lock = Lock(self.path)
            self._lock.hold(_PATIENCE)
        try:
            write_atomically(self.path, data)
            self._stored, self._data, self._in_play = record, data, True
        except OSError:
            if not record.decided:
                raise
            _move_to_history(self.path, data)  # the other folder may still take it
            self._stored = None

    def _claim(self) -> bool:
        """Take the lock, and return whether the path is safe to write: unchanged by others, or missing."""
        try:
            self._lock.hold(_PATIENCE)
        except TimeoutError:
            return False
        return self._on_disk() in (self._data, None)

    def _on_disk(self) -> bytes | None:
        """Return the file's bytes, or `None` if it has gone or is out of reach for now."""
        try:
            return read_bytes(self.path)
        except Unreadable as why:
            return None if why.cause in (Cause.MISSING, Cause.SYSTEM) else b""


def _new_path(record: Record) -> Path:
    return saves_folder() / f"{record.started:%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json"


def _games() -> Iterator[Summary | CannotOpen]:
    """Yield a summary or a problem for each file in the saves folder, last played first."""
    try:
        files = records_in(saves_folder())
    except Unreadable as why:
        yield why.at(saves_folder())
        return
    for path in map(Path, sorted(files, key=_last_played, reverse=True)):
        try:
            game = _peek(path)
        except Unreadable as why:
            if why.cause is not Cause.MISSING:
                yield why.at(path)
            continue
        if os.path.lexists(path):
            yield game


def _peek(path: Path) -> Summary:
    """Summarise a save. A game that was decided just before a crash is moved to the history."""
    with _peeking:
        try:
            record, file = resume(path, wait=False)
        except Unreadable as why:
            if why.cause is not Cause.IN_USE:
                raise
            return summarise(path.name, from_bytes(read_bytes(path)))._replace(in_use=True)
        file.close()
    return summarise(path.name, record)


def _move_to_history(save: Path, data: bytes) -> None:
    """Copy a finished game to the history, and delete its save. A rename could not cross disks."""
    place = _place_in_history(save, data)
    if os.path.realpath(place) == os.path.realpath(save) and not save.is_symlink():
        return  # the history's file is a symbolic link to the save, so keep the save
    with locked(place):
        write_atomically(place, data, like=save)
    with suppress(OSError):  # a leftover save does no harm, as copies of a game count once
        save.unlink()


def _place_in_history(save: Path, data: bytes) -> Path:
    """Return the save's own name in the history, with a number if a different file has that name."""
    place, number = history_folder() / save.name, 1
    while os.path.lexists(place):
        with suppress(Unreadable):
            if read_bytes(place) == data:
                break
        number += 1
        place = history_folder() / f"{save.stem}-{number}.json"
    return place


def _last_played(file: os.DirEntry[str]) -> tuple[int, str]:
    try:
        return file.stat().st_mtime_ns, file.name
    except OSError:  # another copy may just have finished it
        return 0, file.name
