"""Finds the game's folder, and reads, writes and locks the files in it safely.

A lock is never a reason not to save: where none can be had, as on some network disks, the game
goes without.

This does not use `filelock`. A new game is locked before its first frame, and importing that library
there takes the launch over its budget.
"""

import errno
import json
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from ono99_tui.storage.problems import CannotSave, Cause, Unreadable

MAX_BYTES = 4 * 1024 * 1024
_PAUSES = (0.01, 0.03, 0.06, 0.15, 0.25)
_NO_SYNC = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def data_folder() -> Path:
    """Return the folder that holds all of the game's files. `ONO99_HOME` overrides the usual one."""
    # Path's own expanduser raises on an unknown user.
    folder = Path(os.path.expanduser(os.environ.get("ONO99_HOME") or _usual_folder()))  # noqa: PTH111
    try:
        return folder.absolute()
    except OSError:  # the working folder has been deleted
        return folder


def _usual_folder() -> Path:
    """Return the platform's data folder, or one in the working folder if the user has no home directory."""
    with suppress(RuntimeError):
        if (folder := user_data_path("ono99-tui", appauthor=False)).is_absolute():
            return folder
    return Path(".ono99-tui")


def saves_folder() -> Path:
    return data_folder() / "saves"


def history_folder() -> Path:
    return data_folder() / "history"


def records_in(folder: Path) -> list[os.DirEntry[str]]:
    """Return a folder's JSON files, except the `._x.json` files that macOS adds on USB sticks and shares."""
    try:
        with os.scandir(folder) as entries:
            return [each for each in entries if each.name[-5:].lower() == ".json" and each.name[:2] != "._"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(error) from error


def read_bytes(path: Path, most: int = MAX_BYTES, *, or_pipe: bool = False) -> bytes:
    """Return a file's bytes. Raise `Unreadable` if that fails, or if it has more than `most`.

    Only an ordinary file is read, unless `or_pipe` is true.
    """
    try:
        ordinary = stat.S_ISREG((status := path.stat()).st_mode)
        if not (ordinary or or_pipe):
            raise Unreadable(Cause.NOT_A_FILE)
        with path.open("rb") as file:
            # `read(n)` allocates n bytes, so a file that is known to be small is read without a limit.
            data = file.read(-1 if ordinary and status.st_size <= most else most + 1)
    except OSError as error:
        raise unreadable(error) from error
    if len(data) > most:
        raise Unreadable(Cause.TOO_LARGE, f"{most / 2**20:g}")
    return data


def decode(data: bytes) -> tuple[str, str]:
    """Return a file's text, and the encoding to write it back in. Only Unicode encodings are read."""
    try:
        return data.decode(encoding := json.detect_encoding(data)), encoding
    except UnicodeDecodeError:
        raise Unreadable(Cause.NOT_TEXT) from None


def write_atomically(path: Path, data: bytes, like: Path | None = None) -> None:
    """Write a file so that it is either all old or all new, even if the process dies or the power fails.

    A symbolic link is followed, not replaced. The file keeps its permissions, or takes those of `like`.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(path)
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            _copy_permissions(like or path, draft)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def draft_of(path: Path) -> Path:
    """Return the path of the temporary file that `write_atomically` uses for this file."""
    return path.with_name(f".{path.name}.tmp")


def _copy_permissions(source: Path, target: Path) -> None:
    with suppress(OSError):  # there is no such file yet, or the disk has no permissions
        status = source.stat()
        target.chmod(stat.S_IMODE(status.st_mode))
        if sys.platform != "win32":
            # Otherwise a run under sudo would make root the owner.
            os.chown(target, status.st_uid, status.st_gid)


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _NO_SYNC:
            raise


def _rename(draft: Path, path: Path) -> None:
    """Rename, with retries: a virus scanner or a sync client may hold a new file open for a moment."""
    for pause in (*_PAUSES, None):
        try:
            draft.replace(path)
            return
        except OSError as error:
            if pause is None or error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(pause)


def unreadable(error: OSError) -> Unreadable:
    missing = isinstance(error, FileNotFoundError | NotADirectoryError)
    return Unreadable(Cause.MISSING if missing else Cause.SYSTEM, _reason(error))


def cannot_save(error: OSError) -> CannotSave:
    return CannotSave(data_folder(), _reason(error))


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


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
    for folder in (data_folder() / name for name in (".", "saves", "history", "tables")):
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
