"""The one way into a hosted table: who comes straight in, and who waits until the host has answered."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ono99_tui.features.friends.lobby import REFUSED, Doubt, JoinRequest, Reason, TableError
from ono99_tui.features.friends.net.guest_list import Device, GuestList, Member, table_name
from ono99_tui.features.friends.net.messages import Hello
from ono99_tui.storage.names import name_key

MOST_REQUESTS = 8


class Admission(NamedTuple):
    member: Member
    secret: str


@dataclass(eq=False)
class Request:
    """A guest who waits for the host's answer. They are no member, so they are told nothing of the table."""

    id: int
    hello: Hello
    device: Device
    doubt: Doubt
    owner: Member | None
    """The one member whose secret or whole name they have, if there is one."""
    answer: asyncio.Future[Admission | TableError] = field(default_factory=asyncio.Future)

    @property
    def for_the_host(self) -> JoinRequest:
        return JoinRequest(
            self.id, table_name(self.hello.name), self.doubt, self.owner.id if self.owner else None
        )


class Door:
    def __init__(self, members: GuestList, seat_holders: Callable[[], list[Member]]) -> None:
        """`seat_holders` returns everyone who has a seat, and those who were removed from this game."""
        self._members, self._seat_holders = members, seat_holders
        self.requests: list[Request] = []
        """Oldest first."""

    def doubt_about(self, hello: Hello, device: Device) -> tuple[Doubt, Member | None] | None:
        """Return why the host must be asked about an unknown device, and whose seat it claims."""
        members = self._members
        if member := members.known_by(hello):
            return Doubt.ADDRESS, member
        holders, name = self._seat_holders(), name_key(hello.name)
        namesakes = [each for each in holders if name and name_key(each.typed_name) == name]
        # A name that is shortened or numbered at the table is a reason to ask, but never to suggest a seat.
        looks_seated = name and name_key(table_name(hello.name)) in [name_key(each.name) for each in holders]
        claims = namesakes[0] if len(namesakes) == 1 and not hello.watch else None
        owner = None if claims is members.own else claims
        if (namesakes or looks_seated) and (owner is None or owner in members):
            return Doubt.NAME, owner
        if members.someone_was_removed and not members.was_here(hello.secret, device):
            return Doubt.REMOVAL, owner
        return None

    def ask(self, hello: Hello, device: Device, doubt: Doubt, owner: Member | None) -> Request:
        """Put a request to the host. It replaces any earlier one from the same guest."""
        for earlier in [each for each in self.requests if hello.secret and each.hello.secret == hello.secret]:
            if earlier.device.address == device.address:
                self.answer(earlier, TableError(Reason.REPLACED))
        if len(self.requests) >= MOST_REQUESTS:
            raise TableError(Reason.LIMIT)
        self.requests.append(request := Request(self._members.new_id(), hello, device, doubt, owner))
        return request

    def get(self, id: int) -> Request | None:
        return next((each for each in self.requests if each.id == id), None)

    def answer(self, request: Request, answer: Admission | TableError) -> None:
        self.withdraw(request)
        if not request.answer.done():
            request.answer.set_result(answer)

    def refuse(self, request: Request) -> None:
        self.answer(request, TableError(Reason.REMOVED, REFUSED))

    def withdraw(self, request: Request) -> None:
        self.requests = [each for each in self.requests if each is not request]
