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


Problem = CannotOpen | CannotSave | BadSetting | BadLine | SettingsReadOnly | SettingsIgnored
