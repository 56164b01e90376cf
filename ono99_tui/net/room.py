"""A hosted table: one game after another, for people who come and go. It knows nothing of sockets."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.net.guest_list import GuestList, Member
from ono99_tui.net.news import News
from ono99_tui.storage.settings import Settings
from ono99_tui.table import seating
from ono99_tui.table.host import Host
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Link
from ono99_tui.table.lobby import Lobby, ShutOut, Why

GRACE = 120
"""Seconds that someone who is away keeps their place. A seat in a game is kept to its end."""


class Room:
    def __init__(self, table: Settings, open_host: Callable[[Record], Host], *, watch: bool) -> None:
        self.table, self.hints = table, True
        self.members = GuestList(table.first_name, watch=watch)
        self.start_at: int | None = None
        """The first game starts once this many people sit."""
        self.on_seating: Callable[[Record], None] = lambda _record: None
        self.news = News()
        self.host: Host | None = None
        self.game, self.game_hints = "", True
        """The latest game's id, and whether it allows hints."""
        self.series_wins: Counter[int] | None = None
        """By seat, before the latest game. It is unknown for a series that began before a restart."""
        self._earlier: tuple[str, Record] | None = None
        self._open_host = open_host
        self._keeper: Link | None = None
        self._running: asyncio.Task[Record] | None = None

    @property
    def playing(self) -> bool:
        return bool(self.host and not self.host.over)

    @property
    def last_finished(self) -> tuple[str, Record] | None:
        return (self.game, self.host.record) if self.host and self.host.over else self._earlier

    def lobby(self, member: Member) -> Lobby:
        attendees = tuple(each.attendee for each in self.members)
        bots = tuple(who for who in self._line_up() if who != PERSON)
        return Lobby(attendees, member.id, self.table.table_rules, bots, self.hints, self.playing)

    def admit(self, name: str, *, watch: bool) -> tuple[Member, str]:
        """A newcomer, and their secret. One who comes to a full table during a game may still watch."""
        no_seat = len(self.members.players) >= self.table.table_rules.max_players
        if self.members.is_full or (no_seat and not watch and not self.playing):
            raise ShutOut(Why.FULL)
        return self.members.add(name, watch=watch or no_seat)

    def arrive(self, member: Member, hang_up: Callable[[Why], None]) -> None:
        member.disconnect(Why.REPLACED)
        member.hang_up = hang_up
        self._cover(member, covered=False)
        self.start_if_enough()

    def disconnect(self, member: Member) -> None:
        """A dropped connection keeps its seat. An onlooker has none to keep."""
        member.disconnect(Why.CLOSED)
        if member.watches:
            self._forget(member)
        else:
            self._wait_for(member)
            self.news.tell()

    def leave(self, member: Member) -> None:
        """On purpose. During a game the seat still waits for them."""
        if not self._is_in_the_game(member):
            self._forget(member)

    def cover(self, attendee: int) -> None:
        if (guest := self.members.guest(attendee)) and not guest.here:
            self._cover(guest, covered=True)

    def remove(self, attendee: int) -> None:
        if guest := self.members.guest(attendee):
            self._forget(guest, barred=True)

    def start_if_enough(self) -> None:
        if self.start_at and not self.host and sum(each.here for each in self._players()) >= self.start_at:
            self.start()

    def start(self) -> None:
        if self.playing:
            return
        players = self._players()
        seats = take_seats(self._line_up(), [each.name for each in players])
        last = self.host.record if self.host and self.host.record.seats == seats else None
        if not last:  # the score is kept by seat, so another line-up starts another series
            self.series_wins = Counter()
        elif self.series_wins is not None and last.progress.winner is not None:
            self.series_wins = self.series_wins + Counter([last.progress.winner])
        record = replace(
            seating.new_game(self.table.table_rules, seats),
            seed=_secret_deal(),
            kind=Kind.HOSTED,
            series=(last.series or last.started) if last else None,
            remote=frozenset(seat for seat, each in enumerate(players) if each is not self.members.own),
        )
        for each in self.members:
            each.seat, each.covered = players.index(each) if each in players else None, False
        self._run(self._open_host(record), "")
        for each in players:
            if not each.here:  # or the game would open by waiting for them
                self._cover(each, covered=True)

    def reopen(self, host: Host, game: str, seals: list[str]) -> None:
        """Take up a saved game. Its guests are away until they return. Nobody can to a seat with no seal."""
        record, own = host.record, self.members.own
        own.watches = not record.own_seats
        self.series_wins = None if record.series else Counter()
        if record.own_seats:
            own.seat, own.name = record.own_seats[0], record.own_name
        for seat in sorted(record.remote):
            if seals[seat]:
                self._wait_for(self.members.expect(record.seats[seat].name, seals[seat], seat))
            else:
                host.cover(seat, covered=True)
        self._run(host, game)

    def close(self) -> None:
        for member in self.members:
            member.disconnect(Why.CLOSED)
        self.news.tell()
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

    def _wait_for(self, member: Member) -> None:
        def time_is_up() -> None:
            if self._is_in_the_game(member):
                self._wait_for(member)
            else:
                self._forget(member)

        member.timer = asyncio.get_running_loop().call_later(GRACE, time_is_up)

    def _forget(self, guest: Member, *, barred: bool = False) -> None:
        """Unless they are barred, they may come again as a newcomer."""
        self.members.remove(guest, barred=barred)
        guest.disconnect(Why.REMOVED)
        self._cover(guest, covered=True)
        if self.host and self._is_in_the_game(guest):
            self.on_seating(self.host.record)

    def _cover(self, member: Member, *, covered: bool) -> None:
        if self.host and self.playing and member.seat is not None:
            member.covered = covered
            self.host.cover(member.seat, covered=covered)
        self.news.tell()

    def _is_in_the_game(self, member: Member) -> bool:
        return self.playing and member.seat is not None

    def _players(self) -> list[Member]:
        """Those who would sit in the next game."""
        return self.members.players[: self.table.table_rules.max_players]

    def _line_up(self) -> tuple[str, ...]:
        """The people, and then as many of the table's bots as there are seats left."""
        people = [PERSON] * len(self._players())
        bots = [who for who in self.table.seats if who != PERSON]
        size = max(len(self.table.seats), len(people), MIN_PLAYERS)
        return replace(self.table, seats=(*people, *bots)).seats_for(size)


def _secret_deal() -> int:
    """A shorter one could be found from one hand and a few plays."""
    return secrets.randbits(64)
