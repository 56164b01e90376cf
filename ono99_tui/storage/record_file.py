"""A record as versioned JSON. docs/files.md describes the format."""

import json
import math
import re
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.record import MAX_SEED, Play, Record, Seat, TourStop
from ono99_tui.engine.rules import EDITIONS, PERKS, TWISTS, Kit, rules_named
from ono99_tui.storage.files import decode, read_bytes
from ono99_tui.storage.problems import Cause, Unreadable

FORMAT = "ono99-record"
VERSION = 3
MAX_NESTING = 20
MAX_PLAYS = 30_000
"""About five times the plays in a game of eight players who all stall."""
_RULES = {"edition", "tokens", "stop_at_zero", "pass_double", "twist"}
_MINUTES_IN_A_DAY = 24 * 60

# A string may run to the end of the file, so that an unclosed one is scanned only once.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[][{}]', re.DOTALL)
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}

_card = cache(Card)  # looking a member up on its enum is slow

T = TypeVar("T")


def to_json(record: Record) -> str:
    """Return the record as JSON, with a line for each field and shuffle so that a person can read it."""
    rules = record.rules
    fields: dict[str, Any] = {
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
            {
                "name": seat.name,
                "bot": seat.bot,
                "helped": number in record.helped,
                "remote": number in record.remote,
            }
            for number, seat in enumerate(record.seats)
        ],
        "dealer": record.dealer,
        "stand_in_moves": sorted(record.stand_in_moves),
    }
    _add_optional_fields(fields, record)
    lines = [f'"{key}": {json.dumps(value)}' for key, value in fields.items()]
    shuffles = ",".join(f'\n  "{" ".join(shuffle)}"' for shuffle in record.shuffles)
    lines += [f'"shuffles": [{shuffles}\n ]', f'"plays": {json.dumps(record.plays).replace(" ", "")}']
    return "{\n " + ",\n ".join(lines) + "\n}\n"


def _add_optional_fields(fields: dict[str, Any], record: Record) -> None:
    """Each of these is optional, and is written only if the game has it."""
    if record.utc_offset is not None:
        fields["utc_offset"] = record.utc_offset
    if record.rules.twist:
        fields["rules"]["twist"] = record.rules.twist
    for seat, kit in zip(fields["seats"], record.rules.kits, strict=False):
        seat |= {key: value for key, value in kit._asdict().items() if value not in (None, ())}
    if record.tour:
        fields["tour"] = record.tour._asdict() | {"run": record.tour.run.isoformat()}


def read_record(path: Path) -> Record:
    return from_bytes(read_bytes(path))


def from_bytes(data: bytes) -> Record:
    return from_json(decode(data)[0])


def from_json(text: str) -> Record:
    """Return the record, checked by playing it through the engine."""
    record = parse(text)
    try:
        if (used := record.progress.shuffles_used) != len(record.shuffles):
            raise ValueError(f"its plays use {used} shuffles, but it holds {len(record.shuffles)}")
    except ValueError as error:
        raise Unreadable(Cause.DAMAGED, str(error)[:120]) from error
    return record


def parse(text: str) -> Record:
    """Return the record without playing it, so its plays may be impossible."""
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
        if version == 3:
            _refuse_unknown_rules(_field(data, "rules", dict))
        record = _parse(_from_version_1(data) if version == 1 else data)
        if version == 3:
            record = _with_version_3(record, data)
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
    seats, dealer = _seats_of(data), _field(data, "dealer", int)
    if not 0 <= dealer < len(seats):
        raise ValueError("the dealer has no seat")
    return Record(
        rules=_rules(_field(data, "rules", dict)),
        seats=tuple(map(_seat, seats)),
        seed=_number(data, "seed", 0, MAX_SEED),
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


def _with_version_3(record: Record, data: dict[str, Any]) -> Record:
    offset = None
    if data.get("utc_offset") is not None:
        offset = _number(data, "utc_offset", 1 - _MINUTES_IN_A_DAY, _MINUTES_IN_A_DAY - 1)
    return replace(
        record,
        rules=_rules(data["rules"], data["rules"].get("twist")).with_kits(list(map(_kit, _seats_of(data)))),
        utc_offset=offset,
        tour=None if data.get("tour") is None else _tour(_field(data, "tour", dict)),
    )


def _refuse_unknown_rules(rules: dict[str, Any]) -> None:
    """A later release may add an edition, a twist or a house rule without a new version."""
    if (edition := _field(rules, "edition", str)) not in EDITIONS:
        raise Unreadable(Cause.UNSUPPORTED, f"edition: {edition}")
    if rules.get("twist") is not None and _field(rules, "twist", str) not in TWISTS:
        raise Unreadable(Cause.UNSUPPORTED, f"twist: {rules['twist']}")
    if unknown := rules.keys() - _RULES:
        raise Unreadable(Cause.UNSUPPORTED, f"rules: {min(unknown)}")


def _kit(seat: dict[str, Any]) -> Kit:
    pockets, perks = _texts(seat, "pockets"), _texts(seat, "perks")
    if unknown := set(perks) - PERKS:
        raise Unreadable(Cause.UNSUPPORTED, f"perks: {min(unknown)}")
    tokens = None if seat.get("tokens") is None else _number(seat, "tokens", 0)
    return Kit(tokens, tuple(map(_card, pockets)), perks)


def _tour(data: dict[str, Any]) -> TourStop:
    seed = _number(data, "seed", 0, MAX_SEED)
    return TourStop(_time(data, "run"), seed, _number(data, "stake", 1), _number(data, "table", 1))


def _rules(data: dict[str, Any], twist: str | None = None) -> Rules:
    edition = _field(data, "edition", str)
    if edition not in EDITIONS:
        raise ValueError(f"there is no edition {edition!r}")
    return rules_named(edition, twist).with_house_rules(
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


def _texts(data: dict[str, Any], key: str) -> tuple[str, ...]:
    """A list that may be left out."""
    listed = [] if data.get(key) is None else _field(data, key, list)
    return tuple(_checked(each, str, f'each of "{key}"') for each in listed)


def _number(data: dict[str, Any], key: str, least: int, most: float = math.inf) -> int:
    if not least <= (number := _field(data, key, int)) <= most:
        raise ValueError(f'"{key}" is out of range')
    return number


def _field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    return _checked(data.get(key), kind, f'"{key}"')


def _checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise ValueError(f"{what} must be {_KINDS[kind]}")
    return value
