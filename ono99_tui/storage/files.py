"""Finds the game's folder, and reads and writes the files in it safely."""

import errno
import json
import os
import stat
import sys
import time
from contextlib import suppress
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


def tables_folder() -> Path:
    """Return the folder with what a host or a guest needs to continue a game with friends."""
    return data_folder() / "tables"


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
