"""Unfinished games. Each has a file of its own, so a new game never replaces an old one."""

import contextlib
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from ono99_tui.engine.record import Record
from ono99_tui.storage import history
from ono99_tui.storage.files import Unreadable, home, lock, lock_file, reason, write_atomically
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.table.table import Table
from ono99_tui.text import _

if TYPE_CHECKING:
    from filelock import BaseFileLock

Warn = Callable[[str], object]


class SavedGame(NamedTuple):
    path: Path
    record: Record


def cannot_open(path: Path, why: object) -> str:
    return _("Cannot open {path}: {reason}. The file is kept as it is.").format(path=path, reason=why)


def unfinished(warn: Warn) -> Iterator[SavedGame]:
    """The games that can be continued, last played first. Any that another copy has open are left out."""
    for path in _newest_first(home() / "saves"):
        try:
            with contextlib.closing(SaveFile.take(path, patience=0)) as file:
                record = read_record(path)
                if record.progress.winner is not None:  # the process died just before it could file it
                    with contextlib.suppress(OSError):
                        file.move_to_history(record)
                    continue
        except TimeoutError:
            continue
        except Unreadable as why:
            if not isinstance(why.__cause__, FileNotFoundError):
                warn(cannot_open(path, why))
            continue
        yield SavedGame(path, record)


def resume(path: Path) -> tuple[Record, "SaveFile"]:
    """Read a saved game afresh, under its lock: another copy may have played on since it was listed."""
    try:
        file = SaveFile.take(path, patience=0.5)
    except TimeoutError:
        raise Unreadable(_("another window is playing it")) from None
    try:
        return read_record(path), file
    except Unreadable:
        file.close()
        raise


def discard(path: Path) -> None:
    with contextlib.closing(resume(path)[1]):
        try:
            path.unlink()
        except OSError as error:
            raise Unreadable(reason(error)) from error


class SaveFile:
    """One game's file. While it is open, no other copy of the program touches that game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None
        self._closed = False
        self.failed = False
        """Whether the last attempt to save went wrong."""

    @classmethod
    def new(cls, record: Record) -> Self:
        return cls(home() / "saves" / f"{record.started:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.json")

    @classmethod
    def take(cls, path: Path, patience: float) -> Self:
        file = cls(path)
        try:
            file._lock = lock(path, patience)
        except TimeoutError:
            raise
        except OSError:
            pass  # a read-only folder: the game can still be read, and saving will say what is wrong
        return file

    def follow(self, table: Table, on_failure: Callable[[OSError], object]) -> None:
        """Save the table's game now and after every play. A failure never stops the game."""

        def save(record: Record) -> None:
            if self._closed:
                return
            try:
                self._lock = self._lock or lock(self.path, 0)
                write_atomically(self.path, to_json(record))
                if table.to_play is None:
                    self.move_to_history(record)
                self.failed = False
            except OSError as error:
                self.failed = True
                on_failure(error)

        table.on_change = save
        save(table.record)

    def move_to_history(self, record: Record) -> None:
        history.add(self.path, record)
        self.close()

    def close(self) -> None:
        self._closed = True
        if self._lock:
            self._lock.release()
            self._lock = None
            with contextlib.suppress(OSError):
                if not self.path.exists():  # with the game gone, there is nothing left to race for
                    lock_file(self.path).unlink()


def cannot_save(error: OSError) -> str:
    message = _("Cannot save in {folder}: {reason}. You can play on.")
    return message.format(folder=home(), reason=reason(error))


def _newest_first(folder: Path) -> list[Path]:
    dated = []
    with contextlib.suppress(OSError):
        for path in folder.glob("*.json"):
            with contextlib.suppress(OSError):  # another copy may just have finished it
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]
