"""A record as versioned JSON. docs/files.md describes the format."""

import json
import re
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from ono99_tui.engine import Card
from ono99_tui.engine.record import MAX_SEED, Play, Record, Seat
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.storage.files import Unreadable, read_text
from ono99_tui.text import _

FORMAT = "ono99-record"
VERSION = 1
MAX_NESTING = 20

# A string may run to the end of the file, so that an unclosed one is scanned only once.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|([][{}])', re.DOTALL)
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}

T = TypeVar("T")


def to_json(record: Record) -> str:
    """One line for each field and each shuffle, so that a person can read it."""
    rules = record.rules
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "started": record.started.isoformat(),
        "seed": record.seed,
        "helped": record.helped,
        "rules": {
            "edition": rules.name,
            "tokens": rules.tokens,
            "stop_at_zero": rules.stops_at_zero,
            "pass_double": rules.has_pass_double,
        },
        "seats": [seat._asdict() for seat in record.seats],
        "dealer": record.dealer,
    }
    lines = [f'"{key}": {json.dumps(value)}' for key, value in fields.items()]
    shuffles = ",".join(f'\n  "{" ".join(shuffle)}"' for shuffle in record.shuffles)
    lines += [f'"shuffles": [{shuffles}\n ]', f'"plays": {json.dumps(record.plays).replace(" ", "")}']
    return "{\n " + ",\n ".join(lines) + "\n}\n"


def read_record(path: Path) -> Record:
    return from_json(read_text(path))


def from_json(text: str) -> Record:
    """The record, checked by playing it through the engine."""
    brackets = filter(None, _STRING_OR_BRACKET.findall(text))
    if any(depth > MAX_NESTING for depth in accumulate(1 if each in "[{" else -1 for each in brackets)):
        raise Unreadable(_("it is nested more than {depth} deep").format(depth=MAX_NESTING))
    try:
        data = json.loads(text)
    except ValueError as error:
        raise Unreadable(_("it is damaged or cut short ({detail})").format(detail=error)) from error
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unreadable(_("it is not the record of a game"))
    try:
        version = _field(data, "version", int)
        if version > VERSION:
            message = _("it has format version {version}, so it needs a newer ono99-tui")
            raise Unreadable(message.format(version=version))
        if version < 1:
            raise ValueError(f"there is no version {version}")
        record = _parse(data)
        if (used := record.progress.shuffles_used) != len(record.shuffles):
            raise ValueError(f"its plays use {used} shuffles, but it holds {len(record.shuffles)}")
    except (ValueError, OverflowError) as error:
        raise Unreadable(_("it is damaged ({detail})").format(detail=str(error)[:120])) from error
    return record


def _parse(data: dict[str, Any]) -> Record:
    rules, seats = _field(data, "rules", dict), tuple(map(_seat, _field(data, "seats", list)))
    edition, seed, dealer = (
        _field(rules, "edition", str),
        _field(data, "seed", int),
        _field(data, "dealer", int),
    )
    if edition not in EDITIONS:
        raise ValueError(f"there is no edition {edition!r}")
    if not 0 <= seed <= MAX_SEED:
        raise ValueError("the seed is out of range")
    if not 0 <= dealer < len(seats):
        raise ValueError("the dealer has no seat")
    started = datetime.fromisoformat(_field(data, "started", str))
    if not 1971 <= started.year < 3000:  # what every system can show as a local time
        raise ValueError("the starting time is out of range")
    return Record(
        rules=EDITIONS[edition].with_house_rules(
            _field(rules, "tokens", int),
            _field(rules, "stop_at_zero", bool),
            _field(rules, "pass_double", bool),
        ),
        seats=seats,
        seed=seed,
        started=started.astimezone(UTC),
        helped=_field(data, "helped", bool),
        dealer=dealer,
        shuffles=tuple(
            tuple(map(Card, _checked(shuffle, str, "a shuffle").split()))
            for shuffle in _field(data, "shuffles", list)
        ),
        plays=tuple(map(_play, _field(data, "plays", list))),
    )


def _seat(data: object) -> Seat:
    seat = _checked(data, dict, "a seat")
    return Seat(_field(seat, "name", str), None if seat.get("bot", "") is None else _field(seat, "bot", str))


def _play(data: object) -> Play:
    match data:
        case [seat, str(code), slot] if type(seat) is type(slot) is int:
            return Play(seat, Card(code), slot)
    raise ValueError("a play must be [seat, card, slot]")


def _field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    return _checked(data.get(key), kind, f'"{key}"')


def _checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise ValueError(f"{what} must be {_KINDS[kind]}")
    return value
