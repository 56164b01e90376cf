"""Finished games: one record each. What is listed depends on the records alone."""

import os
from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from ono99_tui.storage.files import data_folder, read_bytes, records_in, write_atomically
from ono99_tui.storage.history_index import Index
from ono99_tui.storage.locks import locked
from ono99_tui.storage.problems import CannotOpen, Cause, Unreadable
from ono99_tui.storage.summary import Summary


def folder() -> Path:
    return data_folder() / "history"


def add(save: Path, data: bytes) -> None:
    """Copy a finished game to the history, and delete its save. A rename could not cross disks."""
    place = _place_for(save, data)
    if os.path.realpath(place) == os.path.realpath(save) and not save.is_symlink():
        return  # the history's file is a symbolic link to the save, so keep the save
    with locked(place):
        write_atomically(place, data, like=save)
    with suppress(OSError):  # a leftover save does no harm, as copies of a game count once
        save.unlink()


def summaries(elsewhere: Iterable[Summary] = ()) -> list[Summary | CannotOpen]:
    """Every finished game once, oldest first, and then the files that do not count."""
    games, problems = list(elsewhere), []
    try:
        files = records_in(folder())
    except Unreadable as why:
        return [*_in_order(games), why.at(folder())]
    index = Index(folder())
    for file in files:
        try:
            if not (game := index.summary(file)).decided:
                raise Unreadable(Cause.UNFINISHED)
            games.append(game)
        except Unreadable as why:
            problems.append(why.at(Path(file)))
    index.save()
    return [*_in_order(games), *sorted(problems, key=attrgetter("path"))]


def _in_order(games: Iterable[Summary]) -> list[Summary]:
    best: dict[str, Summary] = {}
    for game in games:
        if (twin := best.setdefault(game.identity, game)) is not game:
            best[game.identity] = max(twin, game, key=_fullness)
    return sorted(best.values(), key=attrgetter("ended", "started", "identity"))


def _fullness(game: Summary) -> tuple[object, ...]:
    """A sort key for choosing between copies of a game: most plays first. File names only break ties."""
    return game.plays, [(fact is not None, fact) for fact in game[1:]], -len(game.file), game.file


def _place_for(path: Path, data: bytes) -> Path:
    """The path in the history: the save's own name, with a number if a different file has that name."""
    place, number = folder() / path.name, 1
    while os.path.lexists(place):
        with suppress(Unreadable):
            if read_bytes(place) == data:
                break
        number += 1
        place = folder() / f"{path.stem}-{number}.json"
    return place
