"""Unfinished games. Each has a file of its own, so a new game never replaces an old one."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ono99_tui.engine.record import Record
from ono99_tui.storage import history
from ono99_tui.storage.files import cannot_save, data_folder, lock, lock_file, unreadable, write_atomically
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.summary import Summary, summarise

if TYPE_CHECKING:
    from filelock import BaseFileLock


def folder() -> Path:
    return data_folder() / "saves"


def unfinished() -> Iterator[Summary | CannotOpen]:
    """The games that can be continued, last played first. Any that another copy has open are left out."""
    for path in _newest_first(folder()):
        try:
            record, file = resume(path, patience=0)
        except Unreadable as why:
            if why.cause not in (Cause.IN_USE, Cause.MISSING):
                yield why.at(path)
            continue
        file.close()  # which files a game that was decided just before its process died
        if not record.decided:
            yield summarise(path.name, record)


def resume(path: Path, patience: float = 0.5) -> tuple[Record, "SaveFile"]:
    """Read a saved game afresh, under its lock: another copy may have played on since it was listed."""
    file = SaveFile(path)
    try:
        return file.open(patience), file
    except Unreadable:
        file.close()
        raise


def discard(path: Path) -> None:
    with contextlib.closing(resume(path)[1]):
        try:
            path.unlink()
        except OSError as error:
            raise unreadable(error) from error


class SaveFile:
    """One game's file. While it is open, no other copy of the program touches that game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None
        self._stored: Record | None = None

    @classmethod
    def new(cls, record: Record) -> Self:
        return cls(folder() / f"{record.started:%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json")

    def open(self, patience: float) -> Record:
        try:
            self._lock = lock(self.path, patience)
        except TimeoutError:
            raise Unreadable(Cause.IN_USE) from None
        except OSError:
            pass  # a read-only folder: the game can still be read, and saving will say what is wrong
        self._stored = read_record(self.path)
        return self._stored

    def save(self, record: Record) -> CannotSave | None:
        try:
            self._lock = self._lock or lock(self.path, 0)
            write_atomically(self.path, to_json(record))
        except OSError as error:
            return cannot_save(error)
        self._stored = record
        if record.ended and record.progress.winner is not None:
            self.close()
        return None

    def close(self) -> None:
        """A game that has been decided goes to the history, even if its bots have not finished."""
        stored, self._stored = self._stored, None
        with contextlib.suppress(OSError):
            if stored and stored.decided:
                history.add(self.path, stored)
        if self._lock:
            self._lock.release()
            self._lock = None
            with contextlib.suppress(OSError):
                if not self.path.exists():  # with the game gone, there is nothing left to race for
                    lock_file(self.path).unlink()


def _newest_first(folder: Path) -> list[Path]:
    dated = []
    with contextlib.suppress(OSError):
        for path in folder.glob("*.json"):
            with contextlib.suppress(OSError):  # another copy may just have finished it
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]
