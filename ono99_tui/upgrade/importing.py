"""Reads the files of releases before 1.2, and writes what they hold in the database.

The database remembers each entry that it has imported, so a file that is restored, mended or written to
again adds only what is new.
"""

import json
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.record import MAX_SEED, Record
from ono99_tui.features.coach.scores import note_score
from ono99_tui.features.people.model import store_rename
from ono99_tui.features.puzzles.progress import Outcome
from ono99_tui.features.tour.model import (
    POCKETS,
    STAKES,
    TABLES,
    TOKEN,
    TWIST_OF,
    Leg,
    Run,
    Stage,
)
from ono99_tui.features.tour.runs import store_run
from ono99_tui.i18n.typed import name_key, printable
from ono99_tui.settings.file import settings_path
from ono99_tui.storage.database import Database
from ono99_tui.storage.files import (
    data_folder,
    decode,
    history_folder,
    read_bytes,
    records_in,
    saves_folder,
    write_atomically,
)
from ono99_tui.storage.locks import locked
from ono99_tui.storage.people import People
from ono99_tui.storage.problems import Cause, Converted, PartlyImported, Problem, SettingsMoved, Unreadable
from ono99_tui.storage.record_file import parse
from ono99_tui.storage.summary import game_key, start_time
from ono99_tui.upgrade import OLD_FILES, settings_lists

T = TypeVar("T")

_MAX_BYTES = 256 * 2**20
"""The old game refused a file of over 4 MiB, but it went on writing them."""
_LISTS = {
    "faces": ("face", None),
    "no_tutor_for": ("tutor", False),
    "tutor_for": ("tutor", True),
    "no_sums_for": ("sums", False),
    "sums_for": ("sums", True),
}
"""This gives the column and value that each old list in the settings sets.

For a name that is in two lists, the later list wins.
"""

_Count = Annotated[int, Meta(ge=0, le=1000)]
_Time = Annotated[float, Meta(ge=-1e18, le=1e18)]
_Word = Annotated[str, Meta(pattern=r"^[ -~]*$")]


class _Attempt(Struct):
    """Defines one attempt at a puzzle in `puzzles.json`."""

    name: str
    time: _Time
    code: _Word
    source: _Word
    outcome: Outcome


class _Leg(Struct):
    """Defines one table of a run in `tour.json`. Its `host` is the opponent at that table."""

    host: str
    won: bool | None
    busts: _Count
    helped: bool
    earned: tuple[str, ...]
    reward: str | None
    given_up: str | None


class _Run(Struct):
    """Defines one run in `tour.json`, and refuses one that cannot be played."""

    name: str
    started: datetime
    seed: int
    stake: int
    tokens: Annotated[int, Meta(le=5)]
    """The count can be below zero, if the old game scored a restored backup's game against another table."""
    bag: tuple[str, ...]
    legs: tuple[_Leg, ...]
    abandoned: bool

    def __post_init__(self) -> None:
        self.started = self.started.astimezone(UTC)
        things = {*self.bag, *(each for leg in self.legs for each in (leg.reward, leg.given_up, *leg.earned))}
        known = things <= {*POCKETS, *CHARMS, TOKEN, None} and all(leg.host in TWIST_OF for leg in self.legs)
        in_range = self.stake in STAKES and 0 <= self.seed <= MAX_SEED and len(self.legs) <= TABLES
        bag_fits = len(set(self.bag) - {TOKEN}) == len(self.bag) <= 4
        if not (known and in_range and bag_fits and all(leg.won for leg in self.legs[:-1])):
            raise ValueError("it cannot be played")


class _Score(Struct):
    """Holds a person's best score for one lesson, from `lessons.json`."""

    name: str
    lesson: _Word
    best: _Count


class _Before(Struct):
    """Holds what the old game kept so that it could undo a rename."""

    merged: bool = False
    face: _Word | None = None
    tutor: bool | None = None
    sums: bool | None = None
    lessons: dict[_Word, _Count] = {}
    other_lessons: dict[_Word, _Count] = {}


class _Rename(Struct):
    """Defines one rename in `renames.json`."""

    old: str
    new: str
    until: _Time
    """The rename applied to whatever had started by this time."""
    before: _Before


class _Choice(Struct):
    """Holds the value that one of the settings' lists gives to a column of one person."""

    name: str
    column: str
    value: str | bool | None


class _Game(NamedTuple):
    """Holds a stored game and its `game_key`."""

    key: str
    record: Record
    """This record has no cards, because a long history of them would not fit in memory."""


def import_old_files(database: Database, stamps: dict[str, str], *, first_time: bool) -> list[Problem]:
    """Import the files that `stamps` names, in one transaction. Return what the player should be told."""
    # With a damaged database every start seems to be the first, and must not convert a file again.
    converted = list(_convert_to_utf8()) if first_time and not database.problem else []
    old = _OldFiles(stamps, with_games=first_time)

    def work() -> bool:
        database.execute("CREATE TABLE IF NOT EXISTS imported (entry INTEGER PRIMARY KEY)")
        # A file that cannot be read gets no stamp, so it is named at every start until it is mended.
        for name in stamps.keys() - old.unreadable:
            database.set_stamp(name, stamps[name])
        database.set_stamp("upgraded", "yes")
        return _Import(database, old).run()

    # After the first time, a new name in a list means that someone still edits the lists by hand.
    edited = database.write(work) and not first_time
    return [*converted, *old.problems, *[SettingsMoved(settings_path(), tuple(old.lists))] * edited]


class _OldFiles:
    """Holds the contents of the old files. They are read before the transaction, to keep that short."""

    def __init__(self, names: Collection[str], *, with_games: bool) -> None:
        self._names, self.problems, self.unreadable = names, list[Problem](), set[str]()
        self.renames = self._entries("renames.json", _Rename, lambda data: data["renames"])
        self.attempts = self._entries("puzzles.json", _Attempt, lambda data: data["attempts"])
        self.runs = self._entries("tour.json", _Run, lambda data: data["runs"])
        self.scores = self._entries("lessons.json", _Score, _scores_in)
        self.lists = settings_lists()
        self.games = sorted(_games(), key=_order_of_play) if with_games else []

    def _entries(self, name: str, kind: type[T], find: Callable[[Any], Iterable[object]]) -> list[T]:
        """Return a file's entries. One that is damaged is left out, and does not spoil the others."""
        path = data_folder() / name
        try:
            found = _read(path, find) if name in self._names else []
        except Unreadable as why:
            self.problems.append(why.at(path))
            self.unreadable.add(name)
            return []
        entries = []
        for entry in found:
            with suppress(ValueError, OverflowError):
                entries.append(msgspec.convert(entry, kind))
        if len(entries) < len(found):
            self.problems.append(PartlyImported(path, len(found) - len(entries)))
        return entries


class _Import:
    """Writes the entries that the database does not have yet."""

    def __init__(self, database: Database, old: _OldFiles) -> None:
        self._database, self._people, self._old = database, People(database), old
        self._id_of = cache(lambda name: self._people.named(name).id)

    def run(self) -> bool:
        """Import everything. Return whether the settings' lists gave anyone new help."""
        old = self._old
        attempts, runs = self._new(old.attempts), self._new(old.runs, attrgetter("started"))
        choices = self._new(list(_choices_in(old.lists)))
        games = [
            game
            for game in old.games
            if not self._database.value("SELECT 1 FROM seat WHERE game = ?", game.key)
        ]
        owners = self._replay_renames(games, [*attempts, *runs])
        self._store_attempts(attempts, owners[: len(attempts)])
        for run, person in zip(runs, owners[len(attempts) :], strict=True):
            self._store_run(run, person)
        for score in self._new(old.scores):
            note_score(self._database, self._id_of(score.name), score.lesson, score.best)
        for choice in choices:
            self._people.update(self._id_of(choice.name), **{choice.column: choice.value})
        return any(choice.column != "face" for choice in choices)  # an older release writes faces by itself

    def _new(self, entries: list[T], identity: Callable[[T], object] = lambda entry: entry) -> list[T]:
        """Return the entries that have not been imported, and mark them as imported."""
        seen, new = Counter[str](), []
        for entry in entries:
            seen[text := ascii(identity(entry))] += 1  # two equal attempts are still two
            digest = blake2b(f"{text} {seen[text]}".encode(), digest_size=7).digest()
            if self._database.execute(
                "INSERT OR IGNORE INTO imported VALUES (?)", int.from_bytes(digest)
            ).rowcount:
                new.append(entry)
        return new

    def _replay_renames(self, games: list[_Game], entries: list[_Attempt | _Run]) -> list[int]:
        """Apply each old rename in order, after assigning the games and entries before it to their people.

        The renames can then be undone like any other. Return the id of each entry's person.
        """
        times = [each.time if isinstance(each, _Attempt) else each.started.timestamp() for each in entries]
        waiting, owners = deque(sorted(range(len(entries)), key=times.__getitem__)), [0] * len(entries)
        for rename in [*self._new(self._old.renames), None]:
            until = rename.until if rename else float("inf")
            while waiting and times[waiting[0]] <= until:
                index = waiting.popleft()
                owners[index] = self._id_of(entries[index].name)
            for game in games:
                if start_time(game.record.started) <= until:
                    self._seat(game)
            games = [game for game in games if start_time(game.record.started) > until]
            if rename:
                self._rename(rename)
        return owners

    def _seat(self, game: _Game) -> None:
        """Store who sat in a game. A name is spelled as in its latest game, as the statistics had it."""
        seats = [game.record.seats[seat] for seat in game.record.own_seats]
        for id, seat in zip(self._people.ids_in_game(game.key, seats), seats, strict=True):
            if id:
                self._people.update(id, name=seat.name)

    def _rename(self, rename: _Rename) -> None:
        before, person = rename.before, self._id_of(rename.old)
        if before.merged:
            self._people.update(person, face=before.face, tutor=before.tutor, sums=before.sums)
            for owner, scores in ((person, before.lessons), (self._id_of(rename.new), before.other_lessons)):
                for lesson, best in scores.items():
                    note_score(self._database, owner, lesson, best)
        if name_key(rename.new):
            store_rename(self._database, person, rename.new)
        self._id_of.cache_clear()

    def _store_attempts(self, attempts: list[_Attempt], owners: list[int]) -> None:
        current = cache(lambda id: self._people.get(id).id)
        ends = (Outcome.SOLVED, Outcome.SHOWN)
        stored = self._database.execute(
            "SELECT person, code FROM puzzle_attempt WHERE outcome IN (?, ?)", *ends
        )
        settled = {(current(person), code) for person, code in stored.fetchall()}
        rows = []
        for attempt, person in zip(attempts, owners, strict=True):
            puzzle = (current(person), attempt.code)
            rows.append(
                (person, attempt.time, attempt.code, attempt.source, attempt.outcome, puzzle not in settled)
            )
            if attempt.outcome in ends:
                settled.add(puzzle)
        columns = "person, time, code, source, outcome, counts"
        self._database.execute_many(f"INSERT INTO puzzle_attempt ({columns}) VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _store_run(self, old: _Run, person: int) -> None:
        legs = tuple(Leg(*msgspec.structs.astuple(leg)) for leg in old.legs)
        run = Run(person, old.started, old.seed, old.stake, max(0, old.tokens), old.bag, legs, old.abandoned)
        if run.stage is Stage.TABLE:
            run = run._replace(legs=(*legs[:-1], legs[-1]._replace(started=self._start_of_game(run))))
        store_run(self._database, run)

    def _start_of_game(self, run: Run) -> datetime:
        """Return the start time of the game that a run is waiting for.

        If there is no such game, return the current time, which a new game will then get.
        """
        games = self._old.games or sorted(_games(), key=_order_of_play)
        starts = [
            record.started
            for _key, record in games
            if record.mode_data == run.mode_data
            and (record.seats[1].bot, record.rules.tokens_of(0)) == (run.legs[-1].opponent, run.tokens)
        ]
        return min(starts, default=datetime.now(UTC))


def _read(path: Path, find: Callable[[Any], Iterable[object]]) -> list[object]:
    """Return the entries that `find` picks from an old JSON file, or raise `Unreadable`."""
    try:
        data = json.loads(decode(read_bytes(path, _MAX_BYTES))[0])
        if data["version"] > 1:
            raise Unreadable(Cause.NEWER, data["version"])
        return list(find(data))
    except (ValueError, RecursionError) as error:
        raise Unreadable(Cause.CUT_SHORT, error) from None
    except (LookupError, TypeError, AttributeError):
        raise Unreadable(Cause.DAMAGED, "it does not hold a version and its entries") from None


def _scores_in(data: Any) -> Iterator[object]:
    for name, scores in data["people"].items():
        yield from ({"name": name, "lesson": lesson, "best": best} for lesson, best in scores.items())


def _choices_in(lists: dict[str, tuple[str, ...]]) -> Iterator[_Choice]:
    for key, (column, value) in _LISTS.items():
        for word in lists.get(key, ()):
            face, colon, name = word.partition(":")
            if key != "faces":
                yield _Choice(word, column, value)
            elif colon:
                yield _Choice(name, column, printable(face).strip())


def _record_paths() -> Iterator[Path]:
    for folder in (history_folder(), saves_folder()):
        with suppress(Unreadable):
            yield from map(Path, records_in(folder))


def _games() -> Iterator[_Game]:
    """Yield every record that can be read. The others are reported when the games are listed."""
    for path in _record_paths():
        with suppress(Unreadable):
            record = parse(decode(read_bytes(path))[0])
            yield _Game(game_key(record), replace(record, shuffles=(), plays=()))


def _order_of_play(game: _Game) -> tuple[datetime, datetime]:
    return game.record.ended or game.record.started, game.record.started


def _convert_to_utf8() -> Iterator[Converted]:
    """Rewrite each Windows-1252 file in UTF-8, because the game no longer guesses encodings."""
    for path in (settings_path(), *(data_folder() / name for name in OLD_FILES), *_record_paths()):
        with suppress(Unreadable, OSError, UnicodeDecodeError):  # such a file is reported when it is read
            data = read_bytes(path, _MAX_BYTES)
            try:
                decode(data)
            except Unreadable:
                text, original = data.decode("cp1252"), path.with_name(f"{path.name}.windows-1252")
                with locked(path):
                    write_atomically(original, data, like=path)
                    write_atomically(path, text.encode())
                yield Converted(path, original)
