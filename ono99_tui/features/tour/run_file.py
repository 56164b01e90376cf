"""Every run, in `tour.json`. It holds what happened, so that a later release can change the balance."""

import json
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ono99_tui.engine.record import MAX_SEED
from ono99_tui.engine.rules import MAX_TOKENS
from ono99_tui.features.tour.rewards import CHARMS, POCKETS, ROOM, TOKEN
from ono99_tui.features.tour.run import Leg, Run
from ono99_tui.features.tour.tables import HOMES, STAKES, TABLES
from ono99_tui.storage.files import cannot_save, data_folder, read_json, write_atomically
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable
from ono99_tui.storage.renames import load_renames, names_now

VERSION = 1
_THINGS = (*POCKETS, *CHARMS)


def runs_path() -> Path:
    return data_folder() / "tour.json"


def all_runs() -> list[Run] | CannotOpen:
    """Oldest first, with their people's present names."""
    try:
        runs = _read()
    except Unreadable as why:
        return why.at(runs_path())
    renames = [] if isinstance(loaded := load_renames(), CannotOpen) else loaded
    return [run._replace(name=names_now([run.name], run.started.timestamp(), renames)[0]) for run in runs]


def runs_of(name: str) -> list[Run] | CannotOpen:
    runs = all_runs()
    return (
        runs
        if isinstance(runs, CannotOpen)
        else [run for run in runs if identity(run.name) == identity(name)]
    )


def cleared_by_name() -> dict[str, int]:
    """For everyone who has begun a run. A damaged file is reported when the tour is opened."""
    cleared = Counter[str]()
    for run in [] if isinstance(runs := all_runs(), CannotOpen) else runs:
        cleared[run.name] += run.cleared
    return cleared


def save_step(before: Run, after: Run) -> Run | CannotOpen | CannotSave:
    """Returns the run as it now stands. If another window has taken this step already, that one counts."""
    try:
        with locked(runs_path()):
            runs = {run.started: run for run in _read()}
            stored = runs.get(before.started, before)
            if stored._replace(name=before.name) != before:
                return stored._replace(name=before.name)
            runs[before.started] = after._replace(name=stored.name)  # so that a rename can be undone
            lines = ",\n".join(map(_as_json, runs.values()))
            write_atomically(runs_path(), f'{{"version": {VERSION}, "runs": [\n{lines}\n]}}\n'.encode())
    except Unreadable as why:
        return why.at(runs_path())
    except OSError as error:
        return cannot_save(error)
    return after


def _as_json(run: Run) -> str:
    legs = [leg._asdict() for leg in run.legs]
    return json.dumps(run._asdict() | {"started": run.started.isoformat(), "legs": legs})


def _read() -> list[Run]:
    match read_json(runs_path(), VERSION):
        case None:
            return []
        case {"version": 1, "runs": list(entries)}:
            return [_run(entry, number) for number, entry in enumerate(entries, 1)]
    raise Unreadable(Cause.DAMAGED, "it should hold a version, and a list of runs")


def _run(entry: object, number: int) -> Run:
    match entry:
        case {
            "name": str(name),
            "started": str(started),
            "seed": int(seed),
            "stake": int(stake),
            "tokens": int(tokens),
            "bag": list(bag),
            "legs": list(entries),
            "abandoned": bool(abandoned),
        } if stake in STAKES and 0 <= tokens <= MAX_TOKENS and 0 <= seed <= MAX_SEED:
            legs = tuple(filter(None, map(_leg, entries)))
            bag_fits = all(thing in _THINGS for thing in bag) and len(set(bag)) == len(bag) <= ROOM + 1
            if bag_fits and len(legs) == len(entries) <= TABLES and all(leg.won for leg in legs[:-1]):
                with suppress(ValueError, OverflowError):
                    time = datetime.fromisoformat(started).astimezone(UTC)
                    return Run(name, time, seed, stake, tokens, tuple(bag), legs, abandoned)
    raise Unreadable(Cause.DAMAGED, f"run {number} is not one that can be played")


def _leg(entry: object) -> Leg | None:
    match entry:
        case {
            "host": str(host),
            "won": bool() | None as won,
            "busts": int(busts),
            "helped": bool(helped),
            "earned": list(earned),
            "reward": reward,
            "given_up": given_up,
        } if host in HOMES and all(charm in CHARMS for charm in earned) and 0 <= busts <= MAX_TOKENS + 1:
            if reward in (None, TOKEN, *_THINGS) and given_up in (None, *_THINGS):
                return Leg(host, won, busts, helped, tuple(earned), reward, given_up)
    return None
