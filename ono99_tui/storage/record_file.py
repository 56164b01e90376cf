"""A record as versioned JSON. docs/files.md describes the format."""

import json
import re
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.record import MAX_SEED, Play, Record
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.engine.seats import Seat
from ono99_tui.storage.files import decode, read_bytes
from ono99_tui.storage.problems import Cause, Unreadable

FORMAT = "ono99-record"
VERSION = 2
MAX_NESTING = 20
MAX_PLAYS = 30_000
"""About five times the plays in a game of eight players who all stall."""

# A string may run to the end of the file, so that an unclosed one is scanned only once.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', re.DOTALL)
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}

_card = cache(Card)  # looking a member up on its enum is slow

T = TypeVar("T")


def to_json(record: Record) -> str:
    """One line for each field and each shuffle, so that a person can read it."""
    rules = record.rules
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "started": record.started.isoformat(),
        "ended": record.ended and record.ended.isoformat(),
        "kind": record.kind,
        "day": record.day and record.day.isoformat(),
        "series": record.series and record.series.isoformat(),
        "seed": record.seed,
        "helped": bool(record.helped),
        "rules": {
            "edition": rules.name,
            "tokens": rules.tokens,
            "stop_at_zero": rules.stops_at_zero,
            "pass_double": rules.has_pass_double,
        },
        "seats": [
            seat._asdict() | {"helped": number in record.helped, "remote": number in record.remote}
            for number, seat in enumerate(record.seats)
        ],
        "dealer": record.dealer,
        "stand_in_moves": sorted(record.stand_in_moves),
    }
    lines = [f'"{key}": {json.dumps(value)}' for key, value in fields.items()]
    shuffles = ",".join(f'\n  "{" ".join(shuffle)}"' for shuffle in record.shuffles)
    lines += [f'"shuffles": [{shuffles}\n ]', f'"plays": {json.dumps(record.plays).replace(" ", "")}']
    return "{\n " + ",\n ".join(lines) + "\n}\n"


def read_record(path: Path) -> Record:
    return from_bytes(read_bytes(path))


def from_bytes(data: bytes) -> Record:
    return from_json(decode(data)[0].removeprefix("\ufeff"))


def from_json(text: str) -> Record:
    """The record, checked by playing it through the engine."""
    _check_nesting(text)
    try:
        data = json.loads(text)
    except ValueError as error:
        raise Unreadable(Cause.CUT_SHORT, error) from error
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unreadable(Cause.NOT_A_RECORD)
    try:
        version = _field(data, "version", int)
        if version > VERSION:
            raise Unreadable(Cause.NEWER, version)
        if version < 1:
            raise ValueError(f"there is no version {version}")
        if len(_field(data, "plays", list)) > MAX_PLAYS:
            raise Unreadable(Cause.TOO_LONG, MAX_PLAYS)
        record = _parse(_from_version_1(data) if version == 1 else data)
        if (used := record.progress.shuffles_used) != len(record.shuffles):
            raise ValueError(f"its plays use {used} shuffles, but it holds {len(record.shuffles)}")
    except (ValueError, OverflowError) as error:
        raise Unreadable(Cause.DAMAGED, str(error)[:120]) from error
    return record


def _check_nesting(text: str) -> None:
    """The JSON parser recurses, so deep nesting is refused before it gets there."""
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        if token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth -= 1
        if depth > MAX_NESTING:
            raise Unreadable(Cause.TOO_DEEP, MAX_NESTING)


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew only that someone had help, so every person at the table is marked."""
    helped = _field(data, "helped", bool)
    seats = [
        seat | {"helped": helped and seat.get("bot") is None, "remote": False} for seat in _seats_of(data)
    ]
    return (
        data
        | dict.fromkeys(("ended", "day", "series"))
        | {"kind": "ordinary", "seats": seats, "stand_in_moves": []}
    )


def _parse(data: dict[str, Any]) -> Record:
    seats, seed, dealer = _seats_of(data), _field(data, "seed", int), _field(data, "dealer", int)
    if not 0 <= seed <= MAX_SEED:
        raise ValueError("the seed is out of range")
    if not 0 <= dealer < len(seats):
        raise ValueError("the dealer has no seat")
    return Record(
        rules=_rules(_field(data, "rules", dict)),
        seats=tuple(map(_seat, seats)),
        seed=seed,
        started=_time(data, "started"),
        ended=None if data.get("ended") is None else _time(data, "ended"),
        kind=_field(data, "kind", str),
        day=None if data.get("day") is None else date.fromisoformat(_field(data, "day", str)),
        series=None if data.get("series") is None else _time(data, "series"),
        helped=frozenset(number for number, seat in enumerate(seats) if _field(seat, "helped", bool)),
        remote=frozenset(number for number, seat in enumerate(seats) if _field(seat, "remote", bool)),
        dealer=dealer,
        shuffles=tuple(
            tuple(map(_card, _checked(shuffle, str, "a shuffle").split()))
            for shuffle in _field(data, "shuffles", list)
        ),
        plays=tuple(map(_play, _field(data, "plays", list))),
        stand_in_moves=frozenset(
            _checked(move, int, "a move") for move in _field(data, "stand_in_moves", list)
        ),
    )


def _rules(data: dict[str, Any]) -> Rules:
    edition = _field(data, "edition", str)
    if edition not in EDITIONS:
        raise ValueError(f"there is no edition {edition!r}")
    return EDITIONS[edition].with_house_rules(
        _field(data, "tokens", int), _field(data, "stop_at_zero", bool), _field(data, "pass_double", bool)
    )


def _time(data: dict[str, Any], key: str) -> datetime:
    """Any time is accepted, as a clock can be wrong. One with no zone is taken as UTC."""
    time = datetime.fromisoformat(_field(data, key, str))
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _seats_of(data: dict[str, Any]) -> list[dict[str, Any]]:
    return [_checked(seat, dict, "a seat") for seat in _field(data, "seats", list)]


def _seat(seat: dict[str, Any]) -> Seat:
    return Seat(_field(seat, "name", str), None if seat.get("bot", "") is None else _field(seat, "bot", str))


def _play(data: object) -> Play:
    match data:
        case [seat, str(code), slot] if type(seat) is type(slot) is int:
            return Play(seat, _card(code), slot)
    raise ValueError("a play must be [seat, card, slot]")


def _field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    return _checked(data.get(key), kind, f'"{key}"')


def _checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise ValueError(f"{what} must be {_KINDS[kind]}")
    return value
