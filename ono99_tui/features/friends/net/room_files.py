"""Stores what a host needs to reopen a saved game's room, and what a guest needs to get a seat back.

The link and the secrets are kept out of the record, because guests get a copy of that.
"""

import json
import unicodedata
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, field, to_builtins

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import LONGEST_CLOCK
from ono99_tui.features.friends.net.guests import Device
from ono99_tui.storage.files import (
    data_folder,
    read_bytes,
    records_in,
    saves_folder,
    tables_folder,
    write_atomically,
)
from ono99_tui.storage.locks import locked
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import read_record

VERSION = 1
_Word = Annotated[str, Meta(pattern=r"^[a-z0-9]{0,64}\Z")]
_Ascii = Annotated[str, Meta(pattern=r"^[ -~]*\Z")]


class SavedGuest(Struct):
    """Holds the name that a guest typed and their latest device, to recognise them in a reopened room."""

    typed_name: str
    device: Device | None
    name: str = ""
    """This is their name in the room, which may have changed since the game started."""


class SavedRoom(Struct):
    """Holds what is needed, besides the record, to reopen a room at the same link for the same guests."""

    code: _Word
    address: _Ascii
    port: Annotated[int, Meta(gt=0, lt=2**16)]
    public_url: _Ascii
    hints: bool
    game: _Word
    secret_hashes: list[_Word] = field(name="seals")
    """Each seat has the hash of its guest's secret here, or an empty string."""
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0
    guests: dict[int, SavedGuest] = {}
    """This maps a seat to what else is known of its guest."""
    someone_was_removed: bool = False


def save_room(record: Record, room: SavedRoom) -> None:
    _write(_room_path(record), to_builtins(room))


def load_room(record: Record) -> SavedRoom | None:
    """Return what is needed to open a saved game's room again, or `None` if that is lost or damaged."""
    with suppress(ValidationError):
        room = convert(_read(_room_path(record)), SavedRoom, str_keys=True)
        if room.code and room.address and len(room.secret_hashes) == len(record.seats):
            return room
    return None


def forget_room(record: Record) -> None:
    with suppress(OSError):
        _room_path(record).unlink()


def save_secret(code: str, name: str, secret: str | None) -> None:
    """Store a guest's secret, so that joining again after a crash finds the same seat.

    If `secret` is `None`, delete the stored one.
    """
    if secret:
        _write(_seat_path(code, name), {"secret": secret})
    else:
        with suppress(OSError):
            _seat_path(code, name).unlink()


def load_secret(code: str, name: str) -> str | None:
    secret = _read(_seat_path(code, name)).get("secret")
    return secret if isinstance(secret, str) else None


def _seat_path(code: str, name: str) -> Path:
    """Return the file of a guest's secret. How its name is made is part of the stored format."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return _path("seat", code, plain)


def _room_path(record: Record) -> Path:
    return _path("room", record.started.isoformat(), record.seed)


def _path(kind: str, *key: object) -> Path:
    return tables_folder() / f"{kind}-{blake2b(ascii(key).encode(), digest_size=8).hexdigest()}.json"


def _write(path: Path, fields: dict[str, object]) -> None:
    """Write the fields to a JSON file, and ignore a failure.

    Saving the game would fail too, and that is reported.
    """
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with locked(path):
            write_atomically(path, json.dumps({"version": VERSION} | fields).encode())


def _read(path: Path) -> dict[str, object]:
    """Return a file's fields, or an empty dict if it is missing, damaged or of another version."""
    with suppress(Unreadable, ValueError, RecursionError):
        if isinstance(fields := json.loads(read_bytes(path)), dict) and fields.get("version") == VERSION:
            return fields
    return {}


def forget_unused_rooms() -> None:
    """Delete the rooms whose saved game has gone. If any save is unreadable, keep them all."""
    # List the rooms before the saves, because a new game is saved before its room is.
    rooms = set(tables_folder().glob("room-*.json"))
    with suppress(Unreadable, OSError):
        for save in records_in(saves_folder()) if rooms else ():
            rooms.discard(_room_path(read_record(Path(save))))
        for path in rooms:
            path.unlink()
