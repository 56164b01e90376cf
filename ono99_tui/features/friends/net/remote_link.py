"""A guest's link to a game. It outlives any one connection, so a front end never notices a rejoin."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from ono99_tui.engine.events import Event, Won, seen_by
from ono99_tui.engine.record import HOSTED, Record
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.seats import Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends.net.codec import ProtocolError
from ono99_tui.features.friends.net.event_checks import is_possible
from ono99_tui.features.friends.net.messages import Command, Start
from ono99_tui.table import link
from ono99_tui.table.dealing import utc_offset_here
from ono99_tui.table.games import Games
from ono99_tui.table.introduction import tidied
from ono99_tui.table.link import Finished, Happened, Introduced, PlayCard, StoodIn, Update, Welcome
from ono99_tui.table.scene import Scene


class RemoteLink:
    def __init__(self, start: Start, person: int, games: Games, post: Callable[[Command], None]) -> None:
        players = len(start.seats)
        fits = MIN_PLAYERS <= players <= start.rules.max_players and len(start.own_seats) < 2
        people = {number for number, seat in enumerate(start.seats) if seat.bot is None}
        if not (fits and people.issuperset(start.own_seats)):
            raise ProtocolError("not a table")
        self.start, self.game, self._post = start, start.game, post
        self._games = games
        seats = tuple(
            Seat(*seat, person=person if number in start.own_seats else None)
            for number, seat in enumerate(start.seats)
        )
        self.welcome = Welcome(start.rules, seats, start.own_seats, None, HOSTED, start.hints)
        self.finished = False
        self._scene, self._rejoined = Scene.empty(start.rules, players), False
        self._heard: list[Event] = []
        self._notes: set[tuple[type, int]] = set()
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._latest: dict[type, link.Command] = {}
        """The last command of each kind, which may have been lost with a connection."""

    @property
    def latest_move(self) -> int:
        return self._scene.move

    async def receive(self) -> Update:
        if isinstance(update := await self._updates.get(), Exception):
            raise update
        return update

    def send(self, command: link.Command) -> None:
        self._latest[type(command)] = command
        self._post(Command(self.game, command))

    def save(self) -> bool:
        """There is nothing to save here: the host saves the game."""
        return True

    def close(self) -> None:
        """The connection stays open for the next game."""

    def rejoin(self) -> None:
        self._rejoined = True

    def stop(self, error: Exception) -> None:
        """Make `receive` raise this error after the updates so far, unless the game has finished."""
        if not self.finished:
            self.finished = True
            self._updates.put_nowait(error)

    def was_rewound(self, update: Happened) -> bool:
        """Whether the game, as it is told again after a rejoin, lacks plays that have been shown."""
        return self._rejoined and list(update.events[: len(self._heard)]) != self._heard

    def deliver(self, update: Happened | StoodIn | Introduced) -> None:
        if self.finished:
            return
        if isinstance(update, Happened):
            self._take(update.events)
        elif update.seat not in range(self._scene.players):
            raise ProtocolError("no such seat")
        elif (note := (type(update), update.seat)) not in self._notes:  # a rejoin repeats them
            self._notes.add(note)
            if isinstance(update, Introduced):
                update = update._replace(face=tidied(update.face, "").face)
            self._updates.put_nowait(update)

    def finish(self, record: Record) -> None:
        """The guest's own copy, in which everyone else is remote, goes into their own history."""
        welcome, own = self.welcome, self.welcome.own_seats
        same_table = (record.rules, record.seats, record.kind) == (
            welcome.rules,
            tuple(Seat(*each) for each in self.start.seats),
            HOSTED,
        )
        if not (same_table and record.ended and record.progress.winner is not None):
            raise ProtocolError("another game's record")
        self._catch_up(tuple(seen_by(event, own) for _game, events in record.replay() for event in events))
        remote = frozenset(record.people) - set(own)
        record = replace(record, seats=welcome.seats, remote=remote, utc_offset=utc_offset_here())
        if own and (problem := self._games.keep(record)):
            self._updates.put_nowait(problem)
        self.finished = True
        self._updates.put_nowait(Finished(record))

    def _take(self, events: tuple[Event, ...]) -> None:
        """After a rejoin the whole game comes again. Pass on what is new, and repeat lost commands."""
        if not self._rejoined:
            self._pass_on(events)
            return
        self._rejoined = False
        self._catch_up(events)
        for command in self._latest.values():
            if not isinstance(command, PlayCard) or command.move == self._scene.move:
                self._post(Command(self.game, command))

    def _catch_up(self, whole_game: tuple[Event, ...]) -> None:
        if list(whole_game[: len(self._heard)]) != self._heard:
            raise ProtocolError("another game's events")
        if news := whole_game[len(self._heard) :]:
            self._pass_on(news)

    def _pass_on(self, events: tuple[Event, ...]) -> None:
        for event in events:
            if not is_possible(event, self._scene, self.welcome.own_seats):
                raise ProtocolError("an impossible event")
            self._scene = self._scene.after(event)
        if not (events and isinstance(events[-1], Turn | Won)):
            raise ProtocolError("half a play")
        self._heard += events
        self._updates.put_nowait(Happened(self._scene.move, events))
