"""Messages to JSON and back. A message's annotations are its schema, and nothing else gets through."""

import json
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from ono99_tui.engine import Rules
from ono99_tui.engine.rules import EDITIONS, RulesError
from ono99_tui.net.messages import TAGS

_LARGEST_NUMBER = 10**9
_fields = cache(get_type_hints)


class Garbled(ValueError):
    """The other end does not speak the protocol."""


class _Table(NamedTuple):
    edition: str
    tokens: int
    stop_at_zero: bool
    pass_double: bool


def encode(message: object) -> str:
    return json.dumps(_plain(message), separators=(",", ":"))


def decode(frame: str | bytes, expected: Any) -> Any:
    """`expected` is a message's type, or a union of them. Fields that it lacks are ignored."""
    return _read(parse(frame), expected)


def parse(frame: str | bytes) -> object:
    try:
        return json.loads(frame)
    except (ValueError, RecursionError):
        raise Garbled("not JSON") from None


def _plain(value: Any) -> object:
    if isinstance(value, Rules):
        value = _Table(value.name, value.tokens, value.stops_at_zero, value.has_pass_double)
    if not isinstance(value, tuple):
        return value
    if not hasattr(value, "_fields"):
        return [_plain(each) for each in value]
    tag = {"is": TAGS[type(value)]} if type(value) in TAGS else {}
    return tag | {name: _plain(each) for name, each in zip(value._fields, value, strict=True)}


def _read(value: object, kind: Any) -> Any:
    if isinstance(kind, UnionType):
        return _read(value, _chosen(value, get_args(kind)))
    if kind in (int, bool, str, NoneType):  # by exact type, or `true` would pass for 1
        if type(value) is kind and not (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
            return value
    elif get_origin(kind) is tuple:
        if isinstance(value, list):
            return tuple(_read(each, get_args(kind)[0]) for each in value)
    elif kind is Rules:
        return _rules(_read(value, _Table))
    elif issubclass(kind, StrEnum):
        if value in list(kind):
            return kind(value)
    elif (
        isinstance(value, dict) and value.get("is") == TAGS.get(kind) and _fields(kind).keys() <= value.keys()
    ):
        return kind(*(_read(value[name], field) for name, field in _fields(kind).items()))
    raise Garbled(f"expected {getattr(kind, '__name__', kind)}")


def _chosen(value: object, kinds: tuple[Any, ...]) -> Any:
    if NoneType in kinds:
        return NoneType if value is None else kinds[0]
    tag = value.get("is") if isinstance(value, dict) else None
    return next((kind for kind in kinds if TAGS[kind] == tag), kinds[0])


def _rules(table: _Table) -> Rules:
    try:
        edition = EDITIONS[table.edition]
        return edition.with_house_rules(table.tokens, table.stop_at_zero, table.pass_double)
    except (KeyError, RulesError):
        raise Garbled("expected known rules") from None
