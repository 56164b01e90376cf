"""The game's folder, and careful ways to read and write in it."""

import codecs
import os
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from ono99_tui.storage.problems import CannotSave, Cause, Unreadable

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_BYTES = 4 * 1024 * 1024


def data_folder() -> Path:
    chosen = os.environ.get("ONO99_HOME")
    if not chosen:
        return user_data_path("ono99-tui", appauthor=False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's own raises on an unknown user)


def read_text(path: Path) -> str:
    """Read a file in any encoding that an editor may have saved it in."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(error) from error
    if len(data) > MAX_BYTES:
        raise Unreadable(Cause.TOO_LARGE, MAX_BYTES >> 20)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, text: str, line_end: str | None = None) -> None:
    """Whenever the process dies, the file is either all old or all new. Hold its lock first."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline=line_end) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def lock(path: Path, seconds: float) -> "BaseFileLock":
    """Take the lock that guards a file. The system frees it if the process is killed.

    Raises `TimeoutError` if another copy of the game keeps it for that long.
    """
    from filelock import FileLock  # slow to import, and a first start does not need it

    path.parent.mkdir(parents=True, exist_ok=True)
    held = FileLock(lock_file(path), thread_local=False)
    held.acquire(timeout=seconds)
    return held


def lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def unreadable(error: OSError) -> Unreadable:
    missing = isinstance(error, FileNotFoundError | NotADirectoryError)
    return Unreadable(Cause.MISSING if missing else Cause.SYSTEM, _reason(error))


def cannot_save(error: OSError) -> CannotSave:
    return CannotSave(data_folder(), _reason(error))


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
