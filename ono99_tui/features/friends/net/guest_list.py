"""Who belongs at a hosted table, and the secrets by which they are known again."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from ono99_tui.features.friends.lobby import Attendee, Presence, Reason
from ono99_tui.storage.people import identity
from ono99_tui.text.names import NAME_WIDTH, printable, shorten

MOST_ATTENDEES = 32


@dataclass(eq=False)
class Member:
    id: int
    name: str
    watches: bool
    secret_hash: str = ""
    """The hash of their secret."""
    seat: int | None = None
    covered: bool = False
    hang_up: Callable[[Reason], None] | None = None
    """Ends their connection. `None` while they are away."""
    timer: asyncio.TimerHandle | None = None

    @property
    def here(self) -> bool:
        return self.hang_up is not None

    @property
    def attendee(self) -> Attendee:
        presence = Presence.HERE if self.here else Presence.COVERED if self.covered else Presence.AWAY
        return Attendee(self.id, self.name, presence, self.watches, self.seat)

    def disconnect(self, why: Reason) -> None:
        """End their connection, or else the wait for one."""
        if self.timer:
            self.timer.cancel()
        if self.hang_up:
            self.hang_up(why)
        self.hang_up = self.timer = None


class GuestList:
    """The host comes first, and then the guests in the order that they came."""

    def __init__(self, name: str, *, watch: bool) -> None:
        self._ids = count()
        self.own = Member(next(self._ids), name, watch)
        self._guests: list[Member] = []
        self._barred: deque[str] = deque(maxlen=MOST_ATTENDEES)

    def __iter__(self) -> Iterator[Member]:
        return iter((self.own, *self._guests))

    @property
    def players(self) -> list[Member]:
        return [each for each in self if not each.watches]

    @property
    def is_full(self) -> bool:
        return 1 + len(self._guests) >= MOST_ATTENDEES

    def guest(self, id: int) -> Member | None:
        return next((each for each in self._guests if each.id == id), None)

    def holder_of(self, secret: str | None) -> Member | None:
        secret_hash = _hash(secret or "")
        return next(
            (each for each in self._guests if secrets.compare_digest(each.secret_hash, secret_hash)), None
        )

    def is_barred(self, secret: str | None) -> bool:
        return _hash(secret or "") in self._barred

    def add(self, name: str, *, watch: bool) -> tuple[Member, str]:
        """A newcomer, and their secret."""
        secret = secrets.token_urlsafe(32)
        self._guests.append(Member(next(self._ids), self._free_name(name), watch, _hash(secret)))
        return self._guests[-1], secret

    def expect(self, name: str, secret_hash: str, seat: int) -> Member:
        """Someone who has a seat in a saved game."""
        self._guests.append(Member(next(self._ids), name, False, secret_hash, seat))
        return self._guests[-1]

    def remove(self, guest: Member, *, barred: bool) -> None:
        self._guests.remove(guest)
        if barred:
            self._barred.append(guest.secret_hash)

    def _free_name(self, typed: str) -> str:
        name, taken = tidy_name(typed), {identity(each.name) for each in self}
        if not name or identity(name) not in taken:
            return name
        numbered = (f"{shorten(name, NAME_WIDTH - 3)} {number}" for number in count(2))
        return next(each for each in numbered if identity(each) not in taken)


def tidy_name(typed: str) -> str:
    """Accents take no cells, so the width alone would not limit them."""
    return shorten(" ".join(printable(typed).split())[:64], NAME_WIDTH)


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
