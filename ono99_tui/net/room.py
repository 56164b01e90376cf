"""A hosted table: who is there, and the games that they play. It knows nothing of sockets."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count

from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.net.news import News
from ono99_tui.storage.people import identity
from ono99_tui.storage.settings import Settings
from ono99_tui.table import seating
from ono99_tui.table.host import Host
from ono99_tui.table.link import Link
from ono99_tui.table.lobby import Attendee, Lobby, Presence, ShutOut, Why
from ono99_tui.text.names import NAME_WIDTH, printable, shorten

MOST_ATTENDEES = 32
GRACE = 120
"""Seconds that someone who is away keeps their place. A seat in a game is kept to its end."""


@dataclass(eq=False)
class Member:
    id: int
    name: str
    watches: bool
    seal: str = ""
    """The hash of their secret."""
    seat: int | None = None
    covered: bool = False
    place: "Place | None" = None
    """`None` while they are away."""
    timer: asyncio.TimerHandle | None = None


class Room:
    def __init__(self, table: Settings, open_host: Callable[[Record], Host], *, watch: bool) -> None:
        self.table, self.hints = table, True
        self.start_at: int | None = None
        """The first game starts once this many people sit."""
        self.on_seating: Callable[[Record], None] = lambda _record: None
        self.news = News()
        self.host: Host | None = None
        self.game, self.game_hints = "", True
        self._earlier: tuple[str, Record] | None = None
        self._open_host, self._ids = open_host, count()
        self._keeper: Link | None = None
        self._removed: deque[str] = deque(maxlen=MOST_ATTENDEES)
        self._running: asyncio.Task[Record] | None = None
        self.members = [Member(next(self._ids), table.first_name, watch)]

    @property
    def playing(self) -> bool:
        return bool(self.host and not self.host.over)

    @property
    def last_finished(self) -> tuple[str, Record] | None:
        return (self.game, self.host.record) if self.host and self.host.over else self._earlier

    def lobby(self, member: Member) -> Lobby:
        attendees = tuple(
            Attendee(each.id, each.name, _presence(each), each.watches, each.seat) for each in self.members
        )
        bots = tuple(who for who in self._line_up() if who != PERSON)
        return Lobby(attendees, member.id, self.table.table_rules, bots, self.hints, self.playing)

    def holder_of(self, secret: str | None) -> Member | None:
        seal = _seal(secret or "")
        return next((each for each in self.members if secrets.compare_digest(each.seal, seal)), None)

    def has_removed(self, secret: str | None) -> bool:
        return _seal(secret or "") in self._removed

    def admit(self, name: str, *, watch: bool) -> tuple[Member, str]:
        """A newcomer, and their secret. One who comes to a full table during a game may still watch."""
        full = len(self._players()) >= self.table.table_rules.max_players
        if len(self.members) >= MOST_ATTENDEES or (full and not watch and not self.playing):
            raise ShutOut(Why.FULL)
        secret = secrets.token_urlsafe(32)
        member = Member(next(self._ids), self._free_name(name), watch or full, _seal(secret))
        self.members.append(member)
        return member, secret

    def take_place(self, member: Member) -> "Place":
        if member.place:
            member.place.shut_out(Why.REPLACED)
        _stop_waiting_for(member)
        member.place = place = Place(self, member)
        self._cover(member, covered=False)
        self.start_if_enough()
        return place

    def start_if_enough(self) -> None:
        if (
            not self.host
            and self.start_at
            and sum(bool(each.place) for each in self._players()) >= self.start_at
        ):
            self.start()

    def start(self) -> None:
        if self.playing:
            return
        players = self._players()[: self.table.table_rules.max_players]
        seats = seating.take_seats(self._line_up(), [each.name for each in players])
        record = seating.new_game(self.table.table_rules, seats)
        last = self.host and self.host.record
        record = replace(
            record,
            seed=_secret_deal(),
            kind=Kind.HOSTED,
            series=(last.series or last.started) if last else None,
            remote=frozenset(seat for seat, each in enumerate(players) if each is not self.members[0]),
        )
        for each in self.members:
            each.seat, each.covered = players.index(each) if each in players else None, False
        self._run(self._open_host(record), "")
        for each in players:
            if not each.place:  # or the game would open by waiting for them
                self._cover(each, covered=True)

    def reopen(self, host: Host, game: str, seals: list[str]) -> None:
        """Take up a saved game. Its guests are away until they return. Nobody can to a seat with no seal."""
        record, own = host.record, self.members[0]
        own.seat, own.watches = next(iter(record.own_seats), None), not record.own_seats
        own.name = own.name if own.seat is None else record.seats[own.seat].name
        for seat in sorted(record.remote):
            if seals[seat]:
                self.members.append(
                    Member(next(self._ids), record.seats[seat].name, False, seals[seat], seat)
                )
                self.wait_for(self.members[-1])
            else:
                host.cover(seat, covered=True)
        self._run(host, game)

    def wait_for(self, member: Member) -> None:
        """They have gone away. If they stay away they are forgotten, and may come again as a newcomer."""

        def time_is_up() -> None:
            if self.playing and member.seat is not None:
                self.wait_for(member)
            else:
                self.remove(member.id, for_good=False)

        member.timer = asyncio.get_running_loop().call_later(GRACE, time_is_up)

    def cover(self, attendee: int) -> None:
        for member in self.members:
            if member.id == attendee and not member.place:
                self._cover(member, covered=True)

    def remove(self, attendee: int, *, for_good: bool = True) -> None:
        for member in self.members[1:]:
            if member.id == attendee:
                self._removed += [member.seal] * for_good
                self._cover(member, covered=True)
                self.members.remove(member)
                _stop_waiting_for(member)
                if member.place:
                    member.place.shut_out(Why.REMOVED)
                self.news.tell()
                if self.host and self.playing and member.seat is not None:
                    self.on_seating(self.host.record)

    def close(self) -> None:
        for member in self.members:
            _stop_waiting_for(member)
            if member.place:
                member.place.shut_out(Why.CLOSED)
        if self._keeper:
            self._keeper.close()

    def _run(self, host: Host, game: str) -> None:
        self._earlier = self.last_finished
        self.host, self.game, self.game_hints = host, game or secrets.token_hex(8), self.hints
        self.on_seating(host.record)
        if self._keeper:
            self._keeper.close()
        self._keeper = host.link(paces=False)  # so that the game outlasts a moment with nobody connected
        self._running = asyncio.create_task(host.run())
        self._running.add_done_callback(lambda _task: self.news.tell())
        self.news.tell()

    def _cover(self, member: Member, *, covered: bool) -> None:
        if self.host and self.playing and member.seat is not None:
            member.covered = covered
            self.host.cover(member.seat, covered=covered)
        self.news.tell()

    def _players(self) -> list[Member]:
        return [each for each in self.members if not each.watches]

    def _line_up(self) -> tuple[str, ...]:
        """The people, and then as many of the table's bots as there are seats left."""
        people = min(len(self._players()), self.table.table_rules.max_players)
        bots = tuple(who for who in self.table.seats if who != PERSON)
        size = max(len(self.table.seats), people, MIN_PLAYERS)
        return replace(self.table, seats=(*[PERSON] * people, *bots)).seats_for(size)

    def _free_name(self, typed: str) -> str:
        name, taken = tidy_name(typed), {identity(each.name) for each in self.members}
        if not name or identity(name) not in taken:
            return name
        numbered = (f"{shorten(name, NAME_WIDTH - 3)} {number}" for number in count(2))
        return next(each for each in numbered if identity(each) not in taken)


class Place:
    """One connection's `Gathering`. The host's own screen has one too."""

    def __init__(self, room: Room, member: Member) -> None:
        self.room, self._member = room, member
        self.game = "" if room.playing or member.seat is not None else room.game
        """The last one given. A game that ended without them is not given at all."""
        self._link: Link | None = None
        self._why: Why | None = None

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self.room.news.follow(self._lobby)

    async def next_game(self) -> Link:
        room = self.room
        await room.news.until(lambda: room.game != self.game and not self._why)
        assert room.host
        self._close_link()
        seats = [] if self._member.seat is None else [self._member.seat]
        self.game, self._link = room.game, room.host.link(seats, hints=room.game_hints)
        return self._link

    def close(self) -> None:
        """A dropped connection keeps its seat. An onlooker has none to keep."""
        if self._member.place is self:
            self.shut_out(Why.CLOSED)
            if self._member.watches:
                self.room.remove(self._member.id, for_good=False)
            else:
                self.room.wait_for(self._member)

    def leave(self) -> None:
        """On purpose. During a game the seat still waits for them."""
        if self._member.place is self and not (self.room.playing and self._member.seat is not None):
            self.room.remove(self._member.id, for_good=False)

    def shut_out(self, why: Why) -> None:
        self._why, self._member.place = why, None
        self._close_link()
        self.room.news.tell()

    def _lobby(self) -> Lobby:
        if self._why:
            raise ShutOut(self._why)
        return self.room.lobby(self._member)

    def _close_link(self) -> None:
        if self._link:
            self._link.close()


def tidy_name(typed: str) -> str:
    """Accents take no cells, so the width alone would not limit them."""
    return shorten(" ".join(printable(typed).split())[:64], NAME_WIDTH)


def _stop_waiting_for(member: Member) -> None:
    if member.timer:
        member.timer.cancel()


def _presence(member: Member) -> Presence:
    return Presence.HERE if member.place else Presence.COVERED if member.covered else Presence.AWAY


def _secret_deal() -> int:
    """A shorter one could be found from one hand and a few plays."""
    return secrets.randbits(64)


def _seal(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
