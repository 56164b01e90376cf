"""A child plays first and types a name later. This gives them what was played without one.

Each file is written on its own, so a claim that is cut short can simply be made again.
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.seats import Seat
from ono99_tui.storage import history, saves
from ono99_tui.storage.files import cannot_save, write_atomically
from ono99_tui.storage.lesson_scores import move_scores
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import Problem, Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.summary import Summary


def claim(name: str) -> tuple[int, list[Problem]]:
    """How many games are now theirs, and what could not be done."""
    finished = [game for game in history.summaries() if isinstance(game, Summary)]
    # Oldest first, so that Continue offers the same one. A hosted game's guests know its seats as they are.
    saved = [game for game in saves.unfinished() if isinstance(game, Summary) and game.kind != Kind.HOSTED]
    outcomes = [_claim_game(game, name) for game in (*finished, *reversed(saved)) if _is_open_to(game, name)]
    return outcomes.count(None), list(filter(None, (*outcomes, move_scores("", name))))


def _is_open_to(game: Summary, name: str) -> bool:
    seated = set(map(identity, game.names))
    return "" in seated and identity(name) not in seated


def _claim_game(game: Summary, name: str) -> Problem | None:
    path = (history.folder() if game.decided else saves.folder()) / game.file
    try:
        return _claim_finished(path, name) if game.decided else _claim_saved(path, name)
    except Unreadable as why:
        return why.at(path)


def _claim_finished(path: Path, name: str) -> Problem | None:
    try:
        with locked(path):
            write_atomically(path, to_json(_named(read_record(path), name)).encode())
    except OSError as error:
        return cannot_save(error)
    return None


def _claim_saved(path: Path, name: str) -> Problem | None:
    record, file = saves.resume(path)
    with closing(file):
        return file.save(_named(record, name))


def _named(record: Record, name: str) -> Record:
    """Of two people without a name, it is the first."""
    theirs = next((seat for seat in record.own_seats if not identity(record.seats[seat].name)), None)
    seats = tuple(Seat(name) if number == theirs else seat for number, seat in enumerate(record.seats))
    return replace(record, seats=seats)
