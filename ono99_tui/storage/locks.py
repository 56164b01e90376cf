"""Keeps two copies of the game from writing the same file, and clears up after one that was killed.

A lock is never a reason not to save: where none can be had, as on some network disks, the game
goes without.

This does not use `filelock`. A new game is locked before its first frame, and importing that library
there takes the launch over its budget.
"""

import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ono99_tui.storage.files import data_folder, draft_of, history_folder, saves_folder, tables_folder

_LEFTOVER = re.compile(r"\.(.+\.(?:jsonl?|toml))\.(?:lock|tmp)", re.IGNORECASE)

if sys.platform == "win32":
    import msvcrt

    _IN_USE = errno.EACCES

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _give_up(descriptor: int, path: Path) -> None:
        os.close(descriptor)
        path.unlink()  # refused if another copy has opened it since

else:
    import fcntl

    _IN_USE = errno.EWOULDBLOCK

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _give_up(descriptor: int, path: Path) -> None:
        try:
            path.unlink()  # before closing, or this could delete the next holder's lock file
        finally:
            os.close(descriptor)


class Lock:
    """Keeps other copies of the game off a file, with a lock file beside it that exists only while held."""

    def __init__(self, guarded: Path) -> None:
        self._path = guarded.with_name(f".{guarded.name}.lock")
        self._descriptor: int | None = None

    def hold(self, patience: float) -> None:
        """Take the lock, or take it again if its file has been deleted.

        Raise `TimeoutError` if another copy of the game keeps it for `patience` seconds.
        """
        deadline = time.monotonic() + patience
        # Retry, because the last holder may delete the lock file just as we take it. The attempts are
        # limited, because on some disks the check never succeeds.
        for _attempt in range(3):
            if not self._is_in_place():
                self.close()
                self._descriptor = _open_locked(self._path, deadline)

    def close(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                if self._is_in_place():
                    _give_up(self._descriptor, self._path)
                else:
                    os.close(self._descriptor)
            self._descriptor = None

    def _is_in_place(self) -> bool:
        """Return whether the lock file that this object has open is still the one at its path."""
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except OSError:
            return False


def _open_locked(path: Path, deadline: float) -> int | None:
    """Open and lock the lock file, and return its descriptor, or `None` if the file cannot be made.

    The file is left unlocked if the disk has no locks. Raise `TimeoutError` at the deadline.
    """
    while True:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return None
        try:
            _take(descriptor)
            return descriptor
        except OSError as error:
            if error.errno != _IN_USE:
                return descriptor
        os.close(descriptor)
        if time.monotonic() >= deadline:
            raise TimeoutError(errno.EBUSY, os.strerror(errno.EBUSY))
        time.sleep(0.01)


@contextmanager
def locked(path: Path, patience: float = 2) -> Iterator[None]:
    """Hold a file's lock. All writes use it, so `clear_up` never deletes a temporary file in use."""
    with closing(Lock(path)) as lock:
        lock.hold(patience)
        yield


def clear_up() -> None:
    """Remove the lock files and temporary files that killed copies of the game have left."""
    for folder in (data_folder(), saves_folder(), history_folder(), tables_folder()):
        for path in _with_leftovers(folder):
            with suppress(OSError), locked(path, patience=0):
                draft_of(path).unlink()


def _with_leftovers(folder: Path) -> set[Path]:
    """Return the files in a folder that have a lock file or a temporary file beside them."""
    try:
        # A history may hold 10,000 files, and a `Path` for each would slow the launch.
        hidden = [name for name in os.listdir(folder) if name[0] == "."]  # noqa: PTH208
    except OSError:
        return set()
    return {folder / found[1] for name in hidden if (found := _LEFTOVER.fullmatch(name))}
