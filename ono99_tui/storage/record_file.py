"""Reads and writes a record as versioned JSON. docs/files.md describes the format."""

import json
import re
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from ono99_tui.engine import Card
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.record import MAX_SEED, ModeData, Play, Record, Seat
from ono99_tui.engine.rules import EDITIONS, TWISTS, Kit, rules_named
from ono99_tui.storage.files import decode, read_bytes
from ono99_tui.storage.problems import Cause, Unreadable

FORMAT = "ono99-record"
VERSION = 3
MAX_NESTING = 20
MAX_PLAYS = 30_000
"""This is about five times the plays in a game of eight players who all stall."""

# A string may run to the end of the file, so that an unclosed one is scanned only once.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', re.DOTALL)


class _Rules(Struct, omit_defaults=True):
    """Defines the `rules` object in a record's file."""

    edition: str
    tokens: int
    stop_at_zero: bool
    pass_double: bool
    twist: str | None = None


class _Seat(Struct, omit_defaults=True):
    """Defines one entry of `seats` in a record's file."""

    name: str
    bot: str | None
    helped: bool
    remote: bool
    tokens: int | None = None
    pockets: tuple[Card, ...] | None = None
    perks: tuple[str, ...] | None = None


class _Tour(Struct):
    """Defines the `tour` object, which only a game of the tour has."""

    run: str
    seed: Annotated[int, Meta(ge=0)]
    stake: Annotated[int, Meta(ge=1)]
    table: Annotated[int, Meta(ge=1)]


class _File(Struct, kw_only=True, omit_defaults=True):
    """Defines the fields of a record's file, in the order in which they are written.

    A field whose default is `UNSET` is always written, but need not be there to be read.
    """

    format: str
    version: Annotated[int, Meta(ge=1)]
    started: str
    ended: str | UnsetType | None = UNSET
    kind: str
    day: str | UnsetType | None = UNSET
    series: str | UnsetType | None = UNSET
    seed: Annotated[int, Meta(ge=0)]
    helped: bool | UnsetType = UNSET
    rules: _Rules
    seats: list[_Seat]
    dealer: int | None
    stand_in_moves: list[int]
    utc_offset: Annotated[int, Meta(gt=-24 * 60, lt=24 * 60)] | None = None
    tour: _Tour | None = None
    shuffles: list[str]
    plays: tuple[Play, ...]


class _Version1(Struct):
    """Defines the fields that a file of version 1 needs before it can be brought up to date."""

    helped: bool
    seats: list[dict[str, Any]]


def to_json(record: Record) -> str:
    """Return the record as JSON, with a line for each field and shuffle so that a person can read it."""
    fields = msgspec.to_builtins(_file_of(record))
    shuffles, plays = ",".join(f'\n  "{each}"' for each in fields.pop("shuffles")), fields.pop("plays")
    lines = [f'"{key}": {json.dumps(value)}' for key, value in fields.items()]
    lines += [f'"shuffles": [{shuffles}\n ]', f'"plays": {json.dumps(plays).replace(" ", "")}']
    return "{\n " + ",\n ".join(lines) + "\n}\n"


def read_record(path: Path) -> Record:
    return from_bytes(read_bytes(path))


def from_bytes(data: bytes) -> Record:
    return from_json(decode(data)[0])


def from_json(text: str) -> Record:
    """Return the record in this JSON, after playing it through the engine. Raise `Unreadable` if it fails."""
    record = parse(text)
    try:
        if (used := record.progress.shuffles_used) != len(record.shuffles):
            raise ValueError(f"its plays use {used} shuffles, but it holds {len(record.shuffles)}")
    except ValueError as error:
        raise Unreadable(Cause.DAMAGED, str(error)[:120]) from error
    return record


def parse(text: str) -> Record:
    """Return the record in this JSON without playing it, so its plays may be impossible."""
    _check_nesting(text)
    try:
        data = json.loads(text)  # unlike msgspec's parser, it reads back every name that `to_json` can write
    except ValueError as error:
        raise Unreadable(Cause.CUT_SHORT, error) from error
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unreadable(Cause.NOT_A_RECORD)
    if type(version := data.get("version")) is int and version > VERSION:
        raise Unreadable(Cause.NEWER, version)
    if isinstance(plays := data.get("plays"), list) and len(plays) > MAX_PLAYS:
        raise Unreadable(Cause.TOO_LONG, MAX_PLAYS)
    try:
        file = msgspec.convert(_from_version_1(data) if version == 1 else data, _File)
        _refuse_newer_rules(file, data["rules"].keys() - set(_Rules.__struct_fields__))
        return _record_of(file)
    except (ValueError, OverflowError) as error:
        raise Unreadable(Cause.DAMAGED, str(error)[:120]) from error


def _check_nesting(text: str) -> None:
    """Refuse deeply nested JSON, on which the parser would run out of stack."""
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        if token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth -= 1
        if depth > MAX_NESTING:
            raise Unreadable(Cause.TOO_DEEP, MAX_NESTING)


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Add the fields that version 1 lacks. It knew only that someone had help, so every person is marked."""
    old = msgspec.convert(data, _Version1)
    seats = [seat | {"helped": old.helped and seat.get("bot") is None, "remote": False} for seat in old.seats]
    return data | {"kind": "ordinary", "seats": seats, "stand_in_moves": []}


def _refuse_newer_rules(file: _File, unknown_rules: set[str]) -> None:
    """Refuse an unknown edition, twist, rule or perk. A later release may add one without a new version."""
    unknown = {
        "edition": {file.rules.edition} - EDITIONS.keys(),
        "twist": {file.rules.twist or ""} - {"", *TWISTS},
        "rules": unknown_rules if file.version == VERSION else set(),
        "perks": {perk for seat in file.seats for perk in seat.perks or ()} - CHARMS.keys(),
    }
    for what, names in unknown.items():
        if names:
            raise Unreadable(Cause.UNSUPPORTED, f"{what}: {min(names)}")


def _record_of(file: _File) -> Record:
    if file.dealer is None or not 0 <= file.dealer < len(file.seats):
        raise ValueError("the dealer has no seat")
    if max(file.seed, file.tour.seed if file.tour else 0) > MAX_SEED:  # too large for a bound in `Meta`
        raise ValueError('"seed" is out of range')
    house_rules = (file.rules.tokens, file.rules.stop_at_zero, file.rules.pass_double)
    kits = [
        Kit(seat.tokens, seat.pockets or (), tuple(CHARMS[name] for name in seat.perks or ()))
        for seat in file.seats
    ]
    return Record(
        rules=rules_named(file.rules.edition, file.rules.twist)
        .with_house_rules(*house_rules)
        .with_kits(kits),
        seats=tuple(Seat(seat.name, seat.bot) for seat in file.seats),
        seed=file.seed,
        started=_time(file.started),
        ended=_time(file.ended) if isinstance(file.ended, str) else None,
        kind=file.kind,
        series=_time(file.series) if isinstance(file.series, str) else None,
        helped=frozenset(number for number, seat in enumerate(file.seats) if seat.helped),
        remote=frozenset(number for number, seat in enumerate(file.seats) if seat.remote),
        dealer=file.dealer,
        shuffles=tuple(msgspec.convert(shuffle.split(), tuple[Card, ...]) for shuffle in file.shuffles),
        plays=file.plays,
        stand_in_moves=frozenset(file.stand_in_moves),
        utc_offset=file.utc_offset,
        mode_data=_mode_data_of(file),
    )


def _mode_data_of(file: _File) -> ModeData:
    """Gather the fields that belong to a mode, with each date and time in one standard spelling."""
    day = {"day": date.fromisoformat(file.day).isoformat()} if isinstance(file.day, str) else {}
    tour = msgspec.structs.asdict(file.tour) | {"run": _time(file.tour.run).isoformat()} if file.tour else {}
    return day | tour


def _file_of(record: Record) -> _File:
    rules, data, seats = record.rules, record.mode_data, []
    for number, seat in enumerate(record.seats):
        kit, helped, remote = rules.kit_of(number), number in record.helped, number in record.remote
        perks = tuple(charm.name for charm in kit.charms)
        seats.append(
            _Seat(seat.name, seat.bot, helped, remote, kit.tokens, kit.pockets or None, perks or None)
        )
    return _File(
        format=FORMAT,
        version=VERSION,
        started=record.started.isoformat(),
        ended=record.ended.isoformat() if record.ended else None,
        kind=record.kind,
        day=str(data["day"]) if "day" in data else None,
        series=record.series.isoformat() if record.series else None,
        seed=record.seed,
        helped=bool(record.helped),
        rules=_Rules(
            rules.name, rules.tokens, rules.stops_at_zero, rules.has_pass_double, rules.twist or None
        ),
        seats=seats,
        dealer=record.dealer,
        stand_in_moves=sorted(record.stand_in_moves),
        utc_offset=record.utc_offset,
        tour=msgspec.convert(data, _Tour) if "run" in data else None,
        shuffles=[" ".join(shuffle) for shuffle in record.shuffles],
        plays=record.plays,
    )


def _time(text: str) -> datetime:
    """Return a time in UTC. Any time is accepted, as a clock can be wrong. One with no zone is in UTC."""
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
