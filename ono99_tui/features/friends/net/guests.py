"""Keeps the list of guests, and decides who comes straight in and who must wait for the host's answer."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256
from itertools import chain, count
from typing import NamedTuple, Protocol

from ono99_tui.characters.portraits import FACES
from ono99_tui.features.friends.lobby import REFUSED, Doubt, JoinRequest, Reacted, Reason, RoomError
from ono99_tui.features.friends.net.protocol import Hello
from ono99_tui.i18n.typed import name_key, tidy_name
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import NAME_WIDTH

MOST_ATTENDEES = 32
_SHORTEST_SECRET = 22
"""A secret needs this many characters, or 128 bits. The host replaces a shorter one with a new one."""


class Cover(Enum):
    """Says whether a bot plays for a person, and why."""

    NO = auto()
    FOR_THE_OTHERS = auto()
    """The person has left, or was away at the start.

    The bot plays only while someone who has a seat is connected.
    """
    BY_THE_HOST = auto()
    """The host has told a bot to play for the person."""


class Device(NamedTuple):
    """Says which address a hello came from, and whether its connection was encrypted."""

    address: str
    encrypted: bool


class Connection(Protocol):
    """A `Connection` is what a room needs of a member's session."""

    def hang_up(self, why: Reason) -> None:
        """End the connection for this reason."""

    def reseat(self) -> None:
        """Send the game again, from the seat that the member has just been given."""


@dataclass(eq=False)
class Member:
    """Holds what a room knows about one person, who is the host or an admitted guest."""

    id: int
    name: str
    watches: bool
    """This is true if they came only to watch."""
    secret_hash: str = ""
    device: Device | None = None
    """This holds their latest address, and whether their secret has always been encrypted.

    It is `None` if that is unknown.
    """
    seat: int | None = None
    typed_name: str = ""
    """This is the name as they typed it. `name` is a tidied copy, or that of a seat they were given."""
    face: str = ""
    cover: Cover = Cover.NO
    leaving: bool = False
    """This is true if they left during their game. They are taken off the list when it ends."""
    missed_game: bool = False
    """This is true if they have been away since before the latest game started."""
    wants_again: bool = False
    reaction: Reacted | None = None
    reactions_sent: int = 0
    connection: Connection | None = None
    """This is the member's open connection, or `None` while they are away."""
    timer: asyncio.TimerHandle | None = None
    """This timer runs while they are away, until they are forgotten."""

    @property
    def here(self) -> bool:
        return self.connection is not None

    def is_at(self, device: Device) -> bool:
        """Return whether their secret is accepted from this device.

        A secret that has ever been sent unencrypted could have been overheard, so it counts only from their
        known address.
        """
        known = self.device
        return not known or known.address == device.address or (known.encrypted and device.encrypted)

    def disconnect(self, why: Reason) -> None:
        """End their connection if they have one, and cancel their timer."""
        if self.timer:
            self.timer.cancel()
        if self.connection:
            self.connection.hang_up(why)
        self.connection = self.timer = None


class GuestList:
    """Holds the members of a room: first the host, and then the guests in the order that they came."""

    def __init__(self, name: str, *, watch: bool) -> None:
        self._ids = count()
        self.own = Member(next(self._ids), name_in_room(name), watch, typed_name=name)
        self.someone_was_removed = False
        self._guests: list[Member] = []
        self._sent_away: deque[tuple[str, Reason]] = deque(maxlen=MOST_ATTENDEES)
        self._gone: deque[Member] = deque(maxlen=MOST_ATTENDEES)
        """These guests have left or been away too long, since the host last removed someone."""

    def __iter__(self) -> Iterator[Member]:
        return iter((self.own, *self._guests))

    @property
    def players(self) -> list[Member]:
        """Return the members who would like a seat."""
        return [each for each in self if not each.watches]

    @property
    def is_full(self) -> bool:
        return 1 + len(self._guests) >= MOST_ATTENDEES

    def get(self, id: int) -> Member | None:
        return next((each for each in self if each.id == id), None)

    def holder_of(self, secret: str | None) -> Member | None:
        """Return the guest who has this secret, if there is one."""
        offered = _hash(secret or "")
        return next(
            (each for each in self._guests if secrets.compare_digest(each.secret_hash, offered)), None
        )

    def known_by(self, hello: Hello) -> Member | None:
        """Return the member whose secret a newly connected guest has sent, or `None` if there is none.

        It is also `None` if the guest seems to be someone else who shares that member's computer.
        """
        if (member := self.holder_of(hello.secret)) is None or hello.insist:
            return member
        # Watching never takes a seat over. And two people with no name store their secret in the same place.
        someone_else = (hello.watch and not member.watches) or (member.here and not hello.name)
        return None if someone_else else member

    def was_here(self, secret: str | None, device: Device) -> bool:
        """Return whether this guest was in the room, and has gone without being sent away."""
        return any(each.secret_hash == _hash(secret or "") and each.is_at(device) for each in self._gone)

    def new_id(self) -> int:
        return next(self._ids)

    def why_sent_away(self, secret: str | None) -> Reason | None:
        """Return why the guest with this secret was removed or replaced, or `None` if that is not known."""
        return dict(self._sent_away).get(_hash(secret or ""))

    def add(self, name: str, *, watch: bool) -> Member:
        self._guests.append(member := Member(next(self._ids), "", watch))
        self.rename(member, name)
        return member

    def accept(self, member: Member, hello: Hello, device: Device) -> str:
        """Make this the device of a member, and return its secret. Their earlier secret no longer counts.

        A guest's own secret is taken if it can be, so that the same hello twice is the same guest.
        """
        secret = hello.secret or ""
        if len(secret) < _SHORTEST_SECRET or self.holder_of(secret) not in (None, member):
            secret = secrets.token_urlsafe(32)
        if member.secret_hash == _hash(secret) and member.device:
            device = device._replace(encrypted=device.encrypted and member.device.encrypted)
        elif member.secret_hash not in ("", _hash(secret)):
            self._sent_away.append((member.secret_hash, Reason.REPLACED))
        member.secret_hash, member.device = _hash(secret), device
        for earlier in [each for each in self._sent_away if each[0] == member.secret_hash]:
            self._sent_away.remove(earlier)  # The host has let them in again.
        member.face = hello.face if hello.face in FACES else ""
        return secret

    def rename(self, member: Member, typed: str) -> None:
        """Give a member the tidied form of a typed name, with a number added if someone else has it."""
        name, taken = name_in_room(typed), {name_key(each.name) for each in self if each is not member}
        numbered = (f"{shorten(name, NAME_WIDTH - 3)} {number}" for number in count(2))
        free = name and next(each for each in chain([name], numbered) if name_key(each) not in taken)
        member.name, member.typed_name = free, typed

    def remove(self, guest: Member, why: Reason | None) -> None:
        """Take a guest off the list.

        If there is a reason, their device is told it when it reconnects by itself, and is not let back in.
        """
        self._guests.remove(guest)
        if why:
            self._sent_away.append((guest.secret_hash, why))
        else:
            self._gone.append(guest)
        if why is Reason.REMOVED:
            self.someone_was_removed = True
            self._gone.clear()  # The removed guest may also be among those who left earlier.

    def take_back(self, guest: Member) -> None:
        """Put a removed guest on the list again, under a name that is still free."""
        self._guests.append(guest)
        self.rename(guest, guest.typed_name)

    def put_in_place_of(self, owner: Member, newcomer: Member) -> None:
        """Replace `owner` with `newcomer`, who gets their name and seat.

        The newcomer also gets the owner's place in the list, and so in the line-up of the next game.
        """
        self._guests.remove(newcomer)
        self._guests.insert(self._guests.index(owner), newcomer)
        self.remove(owner, Reason.REPLACED)
        newcomer.name, newcomer.seat, newcomer.watches = owner.name, owner.seat, False


def name_in_room(typed: str) -> str:
    """Return a name as friends see it: short enough for a seat, or empty if it stands for no name."""
    # Accents take no cells, so the width alone would not limit the length.
    return shorten(tidy_name(typed)[:64], NAME_WIDTH)


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


MOST_REQUESTS = 8


class Admission(NamedTuple):
    """Holds the member that a guest has been let in as, and the secret for them to use."""

    member: Member
    secret: str


@dataclass(eq=False)
class PendingRequest:
    """Represents a guest who waits for the host's answer.

    They are not a member yet, so they are told nothing about the room.
    """

    id: int
    hello: Hello
    device: Device
    doubt: Doubt
    owner: Member | None
    """This is the one member whose secret or whole name they have, if there is one."""
    answer: asyncio.Future[Admission | RoomError] = field(default_factory=asyncio.Future)

    @property
    def for_the_host(self) -> JoinRequest:
        """Return the request as it appears in the host's lobby."""
        return JoinRequest(
            self.id, name_in_room(self.hello.name), self.doubt, self.owner.id if self.owner else None
        )


class Door:
    """A `Door` decides whether the host must be asked about a guest, and holds the unanswered requests."""

    def __init__(self, members: GuestList, seat_holders: Callable[[], list[Member]]) -> None:
        """Create a door. `seat_holders` returns who has a seat, and who was removed from this game."""
        self._members, self._seat_holders = members, seat_holders
        self.requests: list[PendingRequest] = []
        """These requests wait for an answer. The oldest comes first."""

    def doubt_about(self, hello: Hello, device: Device) -> tuple[Doubt, Member | None] | None:
        """Return why the host must be asked about an unknown device, and whose seat it claims.

        Return `None` if there is no need to ask.
        """
        members = self._members
        if member := members.known_by(hello):
            return Doubt.ADDRESS, member
        holders, name = self._seat_holders(), name_key(hello.name)
        namesakes = [each for each in holders if name and name_key(each.typed_name) == name]
        # A name that is shortened or numbered in the room is a reason to ask, but never to suggest a seat.
        looks_seated = name and name_key(name_in_room(hello.name)) in [
            name_key(each.name) for each in holders
        ]
        claims = namesakes[0] if len(namesakes) == 1 and not hello.watch else None
        owner = None if claims is members.own else claims
        if (namesakes or looks_seated) and (owner is None or owner in members):
            return Doubt.NAME, owner
        if members.someone_was_removed and not members.was_here(hello.secret, device):
            return Doubt.REMOVAL, owner
        return None

    def ask(self, hello: Hello, device: Device, doubt: Doubt, owner: Member | None) -> PendingRequest:
        """Put a request to the host. It replaces any earlier one from the same guest."""
        for earlier in [each for each in self.requests if hello.secret and each.hello.secret == hello.secret]:
            if earlier.device.address == device.address:
                self.answer(earlier, RoomError(Reason.REPLACED))
        if len(self.requests) >= MOST_REQUESTS:
            raise RoomError(Reason.LIMIT)
        self.requests.append(request := PendingRequest(self._members.new_id(), hello, device, doubt, owner))
        return request

    def get(self, id: int) -> PendingRequest | None:
        return next((each for each in self.requests if each.id == id), None)

    def answer(self, request: PendingRequest, answer: Admission | RoomError) -> None:
        """Take a request off the list, and give the waiting guest this answer."""
        self.withdraw(request)
        if not request.answer.done():
            request.answer.set_result(answer)

    def refuse(self, request: PendingRequest) -> None:
        self.answer(request, RoomError(Reason.REMOVED, REFUSED))

    def withdraw(self, request: PendingRequest) -> None:
        self.requests = [each for each in self.requests if each is not request]
