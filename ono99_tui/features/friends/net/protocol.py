"""Defines the messages between a terminal and a host, and their JSON. docs/protocol.md describes them."""

import json
from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from ono99_tui.engine import Rules, events
from ono99_tui.engine.events import Charmed
from ono99_tui.engine.rules import RulesError, rules_named
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends import lobby
from ono99_tui.features.friends.lobby import Reason
from ono99_tui.host import link

VERSION = 1


class Hello(NamedTuple):
    """A `Hello` is a guest's first message on each connection. It says who they are."""

    version: int
    code: str
    name: str
    watch: bool
    secret: str | None
    insist: bool
    """This is true if the guest has been admitted with this secret before, and is only reconnecting."""
    page: str | None
    """This lists the page's languages, best first, with commas between them. It is `None` for a terminal."""
    face: str = ""


class Leave(NamedTuple):
    """Says that the guest is leaving on purpose, as opposed to losing the connection."""


class Waiting(NamedTuple):
    """Tells a guest that the host has been asked to let them in.

    It is repeated every few seconds, until `Admitted` or `Farewell` follows.
    """


class Admitted(NamedTuple):
    """Tells a guest that they have been let in, and which secret to use when they reconnect."""

    secret: str


class Farewell(NamedTuple):
    """Tells a guest why they are refused, or why their connection is ending."""

    why: Reason
    detail: str = ""


class Player(NamedTuple):
    """Says who has a seat. Unlike a `Seat`, it holds no id from anyone's database."""

    name: str
    bot: str | None = None


class Start(NamedTuple):
    """Announces a game. All of the game's events so far follow it, also after a rejoin."""

    game: str
    rules: Rules
    seats: tuple[Player, ...]
    own_seats: tuple[int, ...]
    hints: bool


class End(NamedTuple):
    """Carries the record of a finished game.

    The latest one is also sent after each `Admitted`, for a guest who missed it.
    """

    game: str
    record: str
    """This is the record's JSON, in the format in which it is stored."""
    series: tuple[int, ...] = ()
    """These are each seat's wins in the series, this game included. After a first game they are all 0."""


class Command(NamedTuple):
    """Carries a link's command from a guest to the host."""

    game: str
    """This is the id of the command's game, so that a late command cannot affect the rematch."""
    command: link.Command


class AskHint(NamedTuple):
    """Asks the host for a hint. The phone's page sends it, because it has no coach of its own."""

    game: str
    move: int


FromGuest = Hello | Command | Leave | lobby.GuestAction
FromPage = Command | AskHint | Leave | lobby.GuestAction
FromHost = (
    Waiting | Admitted | Farewell | lobby.Lobby | Start | link.Happened | link.StoodIn | link.Introduced | End
)

TAGS: dict[type, str] = {
    Hello: "hello",
    Command: "command",
    Leave: "leave",
    AskHint: "hint",
    lobby.React: "react",
    lobby.Rename: "rename",
    lobby.Sit: "sit",
    lobby.WantAgain: "want-again",
    lobby.TakeOver: "take-over",
    link.PlayCard: "play",
    link.Shown: "shown",
    link.UsedHelp: "used-help",
    Waiting: "waiting",
    Admitted: "admitted",
    Farewell: "farewell",
    lobby.Lobby: "lobby",
    Start: "start",
    link.Happened: "happened",
    link.StoodIn: "stood-in",
    link.Introduced: "introduced",
    End: "end",
    events.RoundStarted: "round-started",
    events.Dealt: "dealt",
    Turn: "turn",
    events.Played: "played",
    events.Swapped: "swapped",
    events.Reshuffled: "reshuffled",
    events.Drew: "drew",
    events.Busted: "busted",
    events.Stuck: "stuck",
    events.TokenLost: "token-lost",
    events.WentOut: "went-out",
    events.RoundEnded: "round-ended",
    events.Won: "won",
}
"""These tags name the messages' types in JSON.

The fields alone cannot tell them apart: messages are plain tuples, and `Won(1) == WentOut(1)`.
"""


_LARGEST_NUMBER = 10**9
_NOT_SENT = "for_host"
_Reader = Callable[[Any], Any]


class ProtocolError(ValueError):
    """The other end does not speak the protocol."""


class _UnknownMessage(ProtocolError):
    """A message has an unknown tag, so it may come from a later release."""


class _Table(NamedTuple):
    """Holds the fields that are sent in place of a `Rules`."""

    edition: str
    tokens: int
    stop_at_zero: bool
    pass_double: bool
    twist: str = ""


def encode(message: object) -> str:
    """Return a message as compact JSON."""
    return json.dumps(_plain(message), separators=(",", ":"))


def decode(frame: str | bytes, expected: Any) -> Any:
    """Read a message from a frame, or raise `ProtocolError`.

    `expected` is a message's type, or a union of them. Unknown fields are ignored.
    """
    return _reader(expected)(parse(frame))


def decode_if_known(frame: str | bytes, expected: Any) -> Any:
    """Read a message as `decode` does, but return `None` if it, or the command in it, is unknown.

    A later release may have added it.
    """
    try:
        return decode(frame, expected)
    except _UnknownMessage:
        return None


def parse(frame: str | bytes) -> object:
    """Parse a frame as JSON, or raise `ProtocolError`."""
    try:
        return json.loads(frame)
    except (ValueError, RecursionError):
        raise ProtocolError("not JSON") from None


def _plain(value: Any) -> object:
    """Convert a message, or a value in one, to plain data that `json` can write."""
    if isinstance(value, Rules):
        value = _Table(value.name, value.tokens, value.stops_at_zero, value.has_pass_double, value.twist)
    if not isinstance(value, tuple):
        return value
    if not hasattr(value, "_fields"):
        return [_plain(each) for each in value]
    tag = {"is": TAGS[type(value)]} if type(value) in TAGS else {}
    return tag | {
        name: _plain(each) for name, each in zip(value._fields, value, strict=True) if name != _NOT_SENT
    }


@cache
def _reader(kind: Any) -> _Reader:
    """Return a function that checks a JSON value and converts it to this type.

    The result is cached, because inspecting annotations is slow.
    """
    if isinstance(kind, UnionType):
        return _one_of(get_args(kind))
    if get_origin(kind) is tuple:
        item = _reader(get_args(kind)[0])
        return lambda value: tuple(map(item, _exactly(list, value)))
    if kind is Rules:
        return lambda value: _rules(_reader(_Table)(value))
    if issubclass(kind, StrEnum):
        members = {each.value: each for each in kind}
        return lambda value: _look_up(members, value)
    return _with_fields(kind) if issubclass(kind, tuple) else partial(_exactly, kind)


def _one_of(kinds: tuple[Any, ...]) -> _Reader:
    """Return a reader for a union, which is either an optional value or a choice of tagged messages."""
    if NoneType in kinds:
        (read,) = (_reader(kind) for kind in kinds if kind is not NoneType)
        return lambda value: None if value is None else read(value)
    # A hosted table has no charms, so their event has no place in the protocol.
    by_tag = {TAGS[kind]: _reader(kind) for kind in kinds if kind is not Charmed}
    # An unknown event cannot be skipped, because a game cannot be followed with an event missing.
    refusal = ProtocolError if Turn in kinds else _UnknownMessage

    def read_tagged(value: Any) -> Any:
        if (tag := _exactly(str, _exactly(dict, value).get("is"))) not in by_tag:
            raise refusal("expected a known message")
        return by_tag[tag](value)

    return read_tagged


def _with_fields(kind: Any) -> _Reader:
    """Return a reader for a named tuple. It checks the tag and requires each field that has no default."""
    fields, tag = (
        {name: _reader(field) for name, field in get_type_hints(kind).items() if name != _NOT_SENT},
        TAGS.get(kind),
    )

    required = fields.keys() - kind._field_defaults.keys()

    def read(value: Any) -> Any:
        if _exactly(dict, value).get("is") != tag or not required <= value.keys():
            raise ProtocolError(f"expected {kind.__name__}")
        return kind(**{name: field(value[name]) for name, field in fields.items() if name in value})

    return read


def _exactly(kind: type, value: Any) -> Any:
    """Return the value if it has exactly this type and is no huge number, or raise `ProtocolError`.

    With `isinstance`, `true` would pass for 1.
    """
    if type(value) is not kind or (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
        raise ProtocolError(f"expected {kind.__name__}")
    return value


def _look_up(known: dict[str, Any], word: Any) -> Any:
    if _exactly(str, word) not in known:
        raise ProtocolError("expected a known word")
    return known[word]


def _rules(table: _Table) -> Rules:
    try:
        edition = rules_named(table.edition, table.twist)
        return edition.with_house_rules(table.tokens, table.stop_at_zero, table.pass_double)
    except (LookupError, RulesError):
        raise ProtocolError("expected known rules") from None
