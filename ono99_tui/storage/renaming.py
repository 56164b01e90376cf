"""Writing a name into a stored game that was played without one."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ono99_tui.engine.record import Record
from ono99_tui.engine.seats import Seat
from ono99_tui.storage import history, saves
from ono99_tui.storage.files import cannot_save, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import Problem, Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.summary import Summary


def name_person(game: Summary, name: str) -> Problem | None:
    path = (history.folder() if game.decided else saves.folder()) / game.file
    try:
        return _in_finished(path, name) if game.decided else _in_saved(path, name)
    except Unreadable as why:
        return why.at(path)


def _in_finished(path: Path, name: str) -> Problem | None:
    try:
        with locked(path):
            write_atomically(path, to_json(_named(read_record(path), name)).encode())
    except OSError as error:
        return cannot_save(error)
    return None


def _in_saved(path: Path, name: str) -> Problem | None:
    record, file = saves.resume(path)
    with closing(file):
        return file.save(_named(record, name))


def _named(record: Record, name: str) -> Record:
    """The record with this name given to the first person on this device who has none."""
    theirs = next((seat for seat in record.own_seats if not identity(record.seats[seat].name)), None)
    seats = tuple(Seat(name) if number == theirs else seat for number, seat in enumerate(record.seats))
    return replace(record, seats=seats)
