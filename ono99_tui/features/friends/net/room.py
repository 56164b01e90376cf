"""A hosted table: one game after another, for people who come and go. It knows nothing of sockets."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.friends.lobby import Lobby, Reason, TableError
from ono99_tui.features.friends.mode import MODE
from ono99_tui.features.friends.net.change_signal import ChangeSignal
from ono99_tui.features.friends.net.guest_list import GuestList, Member
from ono99_tui.frontend.series import series_wins
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.table.dealing import new_record
from ono99_tui.table.games import Games
from ono99_tui.table.host import Host
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Link
from ono99_tui.table.local_games import saving_host
from ono99_tui.table.threads import in_thread

GRACE = 120
"""Seconds that someone who is away keeps their place. A seat in a game is kept to its end."""


class Room:
    def __init__(self, table: Settings, games: Games, *, watch: bool) -> None:
        self.table, self.hints = table, True
        self.members = GuestList(table.first_name, watch=watch)
        self.start_at: int | None = None
        """The first game starts once this many people sit."""
        self.on_seating: Callable[[Record], None] = lambda _record: None
        self.on_game_over: Callable[[Record], None] = lambda _record: None
        self.changes = ChangeSignal()
        self.host: Host | None = None
        self.game, self.game_hints = "", True
        """The latest game's id, and whether it allows hints."""
        self._earlier: tuple[str, Record] | None = None
        self._games = games
        self._keeper: Link | None = None
        self._running: asyncio.Task[Record] | None = None

    @property
    def playing(self) -> bool:
        return bool(self.host and not self.host.over)

    @property
    def last_finished(self) -> tuple[str, Record] | None:
        return (self.game, self.host.record) if self.host and self.host.over else self._earlier

    async def series_wins(self, record: Record) -> Counter[int]:
        games = await in_thread(self._games.finished) if record.series else []
        return series_wins(record, [game for game in games if isinstance(game, Summary)])

    def lobby(self, member: Member) -> Lobby:
        attendees = tuple(each.attendee for each in self.members)
        bots = tuple(who for who in self._line_up() if who != PERSON)
        return Lobby(attendees, member.id, self.table.table_rules, bots, self.hints, self.playing)

    def admit(self, name: str, *, watch: bool) -> tuple[Member, str]:
        """A newcomer, and their secret. One who comes to a full table during a game may still watch."""
        no_seat = len(self.members.players) >= self.table.table_rules.max_players
        if self.members.is_full or (no_seat and not watch and not self.playing):
            raise TableError(Reason.FULL)
        return self.members.add(name, watch=watch or no_seat)

    def arrive(self, member: Member, hang_up: Callable[[Reason], None]) -> None:
        member.disconnect(Reason.REPLACED)
        member.hang_up = hang_up
        self._cover(member, covered=False)
        self.start_if_enough()

    def disconnect(self, member: Member) -> None:
        """A dropped connection keeps its seat. An onlooker has none to keep."""
        member.disconnect(Reason.CLOSED)
        if member.watches:
            self._forget(member)
        else:
            self._wait_for(member)
            self.changes.notify()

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
        # The score is kept by seat, so another line-up starts another series.
        record = replace(
            new_record(
                MODE.deal(self.table.table_rules, seats, (last.series or last.started) if last else None)
            ),
            remote=frozenset(seat for seat, each in enumerate(players) if each is not self.members.own),
        )
        for each in self.members:
            each.seat, each.covered = players.index(each) if each in players else None, False
        self._run(saving_host(record, self._games.trusted_bots), "")
        for each in players:
            if not each.here:  # or the game would open by waiting for them
                self._cover(each, covered=True)

    def reopen(self, host: Host, game: str, seals: list[str]) -> None:
        """Take up a saved game. Its guests are away until they return.

        A seat whose secret is unknown goes to a bot.
        """
        record, own = host.record, self.members.own
        own.watches = not record.own_seats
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
            member.disconnect(Reason.CLOSED)
        self.changes.notify()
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
        self._running.add_done_callback(lambda _task: self._game_stopped(host))
        self.changes.notify()

    def _game_stopped(self, host: Host) -> None:
        if host.over:
            self.on_game_over(host.record)
        self.changes.notify()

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
        guest.disconnect(Reason.REMOVED)
        self._cover(guest, covered=True)
        if self.host and self._is_in_the_game(guest):
            self.on_seating(self.host.record)

    def _cover(self, member: Member, *, covered: bool) -> None:
        if self.host and self.playing and member.seat is not None:
            member.covered = covered
            self.host.cover(member.seat, covered=covered)
        self.changes.notify()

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
