"""What can be wrong with a file, as data. `text.problems` puts it into words."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class Cause(Enum):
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
    path: Path
    cause: Cause
    detail: str = ""


class Unreadable(Exception):
    """Raised where the file's name is not known. `at` adds it."""

    def __init__(self, cause: Cause, detail: object = "") -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, str(detail)

    def at(self, path: Path) -> CannotOpen:
        return CannotOpen(path, self.cause, self.detail)


class CannotSave(NamedTuple):
    folder: Path
    reason: str


class Flaw(Enum):
    UNKNOWN = auto()
    NOT_AN_OPTION = auto()
    NO_VALUE = auto()
    OVERRULED = auto()
    SEAT_COUNT = auto()
    NO_SUCH_BOT = auto()


class BadSetting(NamedTuple):
    path: Path
    key: str
    flaw: Flaw
    detail: str = ""


class BadLine(NamedTuple):
    path: Path
    line: int


class SettingsReadOnly(NamedTuple):
    path: Path


class SettingsIgnored(NamedTuple):
    because: CannotOpen


class DatabaseIgnored(NamedTuple):
    because: CannotOpen


class Converted(NamedTuple):
    """The upgrade has rewritten a Windows-1252 file in UTF-8, and kept the original."""

    path: Path
    original: Path


class PartlyImported(NamedTuple):
    """The upgrade has left out this many damaged entries of an old file."""

    path: Path
    entries: int


class SettingsMoved(NamedTuple):
    """The upgrade has copied these settings to the people whom they name."""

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
