"""Describes what can be wrong with a file, as data. `text.problems` puts it into words."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class Cause(Enum):
    """Says why a file cannot be opened."""

    MISSING = auto()
    SYSTEM = auto()
    IN_USE = auto()
    NOT_A_FILE = auto()
    NOT_TEXT = auto()
    TOO_LARGE = auto()
    TOO_LONG = auto()
    TOO_DEEP = auto()
    CUT_SHORT = auto()
    NOT_A_RECORD = auto()
    NEWER = auto()
    UNSUPPORTED = auto()
    DAMAGED = auto()
    UNFINISHED = auto()


class CannotOpen(NamedTuple):
    """Reports that a file or folder cannot be opened, and why."""

    path: Path
    cause: Cause
    detail: str = ""


class Unreadable(Exception):
    """Reports why a file cannot be read, from code that may not know the file's path."""

    def __init__(self, cause: Cause, detail: object = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, str(detail)

    def at(self, path: Path) -> CannotOpen:
        """Return this error as a problem with the file at `path`."""
        return CannotOpen(path, self.cause, self.detail)


class CannotSave(NamedTuple):
    """Reports that the game cannot write in a folder, with the system's reason."""

    folder: Path
    reason: str


class Flaw(Enum):
    """Says what is wrong with one entry of the settings file."""

    UNKNOWN = auto()
    NOT_AN_OPTION = auto()
    NO_VALUE = auto()
    OVERRULED = auto()
    SEAT_COUNT = auto()
    NO_SUCH_BOT = auto()


class BadSetting(NamedTuple):
    """Reports an entry of the settings file that is ignored, and why."""

    path: Path
    key: str
    flaw: Flaw
    detail: str = ""


class BadLine(NamedTuple):
    """Reports a line of the settings file that is not of the form `key = value`."""

    path: Path
    line: int


class SettingsReadOnly(NamedTuple):
    """Reports that the settings file is read-only, so changes last only for this session."""

    path: Path


class SettingsIgnored(NamedTuple):
    """Reports that the settings file cannot be read, so the defaults apply."""

    because: CannotOpen


class DatabaseIgnored(NamedTuple):
    """Reports that the database cannot be used, so progress is kept only in memory."""

    because: CannotOpen


class Converted(NamedTuple):
    """Reports that the upgrade has rewritten a Windows-1252 file in UTF-8, and kept the original."""

    path: Path
    original: Path


class PartlyImported(NamedTuple):
    """Reports that the upgrade has left out this many damaged entries of an old file."""

    path: Path
    entries: int


class SettingsMoved(NamedTuple):
    """Reports that the upgrade has copied these settings to the people whom they name."""

    path: Path
    keys: tuple[str, ...]


Problem = (
    CannotOpen
    | CannotSave
    | BadSetting
    | BadLine
    | SettingsReadOnly
    | SettingsIgnored
    | DatabaseIgnored
    | Converted
    | PartlyImported
    | SettingsMoved
)
