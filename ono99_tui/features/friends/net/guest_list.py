"""Who belongs at a hosted table, and the secrets by which they are known again."""

import asyncio
import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from hashlib import sha256
from itertools import chain, count
from typing import Protocol

from ono99_tui.features.friends.lobby import Reacted, Reason
from ono99_tui.storage.names import name_key
from ono99_tui.text.names import NAME_WIDTH, printable, shorten

MOST_ATTENDEES = 32
_SHORTEST_SECRET = 22
"""In characters: 128 bits. A guest who offers a shorter one gets one from the host."""


class Cover(Enum):
    """Whether a bot plays for a person."""

    NO = auto()
    FOR_THE_OTHERS = auto()
    """They have left, or were away at the start. It plays only while someone who has a seat is there."""
    BY_THE_HOST = auto()


class Connection(Protocol):
    def hang_up(self, why: Reason) -> None: ...

    def reseat(self) -> None: ...


@dataclass(eq=False)
class Member:
    id: int
    name: str
    watches: bool
    """Whether they came only to watch."""
    secret_hash: str = ""
    seat: int | None = None
    typed_name: str = ""
    """`name` is this, tidied, and numbered if someone else has it."""
    face: str = ""
    cover: Cover = Cover.NO
    leaving: bool = False
    """They left during their game, and go from the list when it ends."""
    missed_game: bool = False
    """Whether they have been away since before the latest game started."""
    wants_again: bool = False
    reaction: Reacted | None = None
    reactions_sent: int = 0
    connection: Connection | None = None
    """`None` while they are away."""
    timer: asyncio.TimerHandle | None = None
    """It runs while they are away, until they are forgotten."""

    @property
    def here(self) -> bool:
        return self.connection is not None

    def disconnect(self, why: Reason) -> None:
        if self.timer:
            self.timer.cancel()
        if self.connection:
            self.connection.hang_up(why)
        self.connection = self.timer = None


class GuestList:
    """The host comes first, and then the guests in the order that they came."""

    def __init__(self, name: str, *, watch: bool) -> None:
        self._ids = count()
        self.own = Member(next(self._ids), name, watch)
        self._guests: list[Member] = []
        self._sent_away: deque[tuple[str, Reason]] = deque(maxlen=MOST_ATTENDEES)

    def __iter__(self) -> Iterator[Member]:
        return iter((self.own, *self._guests))

    @property
    def players(self) -> list[Member]:
        """Those who would like a seat."""
        return [each for each in self if not each.watches]

    @property
    def is_full(self) -> bool:
        return 1 + len(self._guests) >= MOST_ATTENDEES

    def get(self, id: int) -> Member | None:
        return next((each for each in self if each.id == id), None)

    def holder_of(self, secret: str | None) -> Member | None:
        offered = _hash(secret or "")
        return next(
            (each for each in self._guests if secrets.compare_digest(each.secret_hash, offered)), None
        )

    def why_sent_away(self, secret: str | None) -> Reason | None:
        return dict(self._sent_away).get(_hash(secret or ""))

    def add(self, name: str, *, watch: bool) -> Member:
        self._guests.append(member := Member(next(self._ids), "", watch))
        self.rename(member, name)
        return member

    def give_secret(self, member: Member, offered: str | None) -> str:
        """A guest's own secret is taken if it can be, so that the same hello twice is the same guest."""
        if not offered or len(offered) < _SHORTEST_SECRET or self.holder_of(offered):
            offered = secrets.token_urlsafe(32)
        member.secret_hash = _hash(offered)
        return offered

    def rename(self, member: Member, typed: str) -> None:
        name, taken = tidy_name(typed), {name_key(each.name) for each in self if each is not member}
        numbered = (f"{shorten(name, NAME_WIDTH - 3)} {number}" for number in count(2))
        free = name and next(each for each in chain([name], numbered) if name_key(each) not in taken)
        member.name, member.typed_name = free, typed

    def remove(self, guest: Member, why: Reason | None) -> None:
        """With a reason, a device that connects again by itself is told that, and does not come back in."""
        self._guests.remove(guest)
        if why:
            self._sent_away.append((guest.secret_hash, why))

    def put_in_place_of(self, owner: Member, newcomer: Member) -> None:
        """So that they keep their place in the line-up of the next game too."""
        self._guests.remove(newcomer)
        self._guests.insert(self._guests.index(owner), newcomer)
        self.remove(owner, Reason.REPLACED)
        newcomer.name, newcomer.seat, newcomer.watches = owner.name, owner.seat, False


def tidy_name(typed: str) -> str:
    """Accents take no cells, so the width alone would not limit them."""
    name = " ".join(printable(typed).split())[:64]
    return shorten(name, NAME_WIDTH) if name_key(name) else ""


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
