"""A room, with no sockets, through any order of joins, drops, removals, renames, restarts and rematches."""

import asyncio
import itertools
import shutil
from unittest.mock import AsyncMock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import Rename
from ono99_tui.features.friends.net.hosted import HostedTable
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.messages import Hello
from ono99_tui.features.friends.net.server import TableServer
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.files import data_folder
from tests.features.friends.tables import TWO, play, refuse
from tests.hosting import new_session, person

DEVICES = st.sampled_from(["Ben", "Cas", "Dot"])


class Device:
    """One person's phone or terminal. It keeps its secret, as both of them do."""

    def __init__(self, name, number):
        self.name, self.secret = name, f"the secret of device number {number}"
        self.session = None


class RoomMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        shutil.rmtree(data_folder(), ignore_errors=True)
        self.runner, self.session = asyncio.Runner(), new_session()
        self.games = self.session.games
        self.numbers = itertools.count()
        self.devices = {name: Device(name, next(self.numbers)) for name in ("Ben", "Cas", "Dot")}
        self.owners = {}
        """Who must be able to get each seat of the game in progress."""
        self.table = self.run(
            HostedTable.open(self.games, person("Ann"), Settings(tokens=0, seats=TWO), HostOptions())
        )

    @property
    def room(self):
        return self.table._room

    def run(self, work):
        """A coroutine or a function, and then whatever it has set going."""

        async def settle():
            result = work() if callable(work) else await work
            for _ in range(5):
                await asyncio.sleep(0)
            return result

        return self.runner.run(settle())

    def member(self, person):
        return self.room.members.holder_of(self.devices[person].secret)

    def connect(self, person, *, insist=False):
        device = self.devices[person]
        member, secret = self.room.enter(
            Hello(1, "", device.name, False, device.secret, insist, None), lambda: None
        )
        assert secret == device.secret
        device.session = MemberSession(self.room, member)

    @rule(person=DEVICES, times=st.integers(1, 2))
    def join(self, person, times):
        for _ in range(times):
            self.run(lambda: self.connect(person))

    @rule(person=DEVICES, how=st.sampled_from(["close", "leave"]))
    def drop_or_leave(self, person, how):
        if session := self.devices[person].session:
            self.run(getattr(session, how))

    @rule(person=DEVICES)
    def remove(self, person):
        if member := self.member(person):
            self.run(lambda: self.table.remove(member.id))
            self.owners.pop(person, None)

    @rule(person=DEVICES, suffix=st.sampled_from(["", "ny", " jr"]))
    def rename(self, person, suffix):
        device = self.devices[person]
        if (member := self.member(person)) and member.here:
            device.name = person + suffix
            self.run(lambda: device.session.wish(Rename(device.name)))

    @rule(person=DEVICES)
    def come_from_another_device(self, person):
        old = self.member(person)
        self.drop_or_leave(person, "close")
        self.devices[person] = Device(old.name if old else person, next(self.numbers))
        self.join(person, 1)
        if person in self.owners and self.room.playing:
            self.run(lambda: self.table.give_seat(old.id, self.member(person).id))

    @precondition(lambda self: not self.room.playing)
    @rule()
    def start(self):
        self.run(self.table.start)
        self.owners = {person: member.seat for person in self.devices if (member := self.member(person))}

    @precondition(lambda self: self.room.playing)
    @rule()
    def restart(self):
        self.run(self.table.close)
        [game] = self.games.unfinished()
        self.table = self.run(HostedTable.reopen(self.session, game, refuse))

    @precondition(lambda self: self.room.playing)
    @rule()
    def the_game_can_go_on_to_its_end(self):
        """With only what the host may do: let bots play for the guests."""

        async def finish():
            for member in self.room.members:
                self.table.cover(member.id)
            await asyncio.wait_for(play(self.table), 30)

        self.run(finish())
        self.owners = {}

    @invariant()
    def nobody_has_two_places_and_no_seat_has_two_people(self):
        members = [each for each in self.room.members if each.secret_hash]
        held = [self.member(person) for person in self.devices]
        assert sorted(each.id for each in members) == sorted(each.id for each in held if each)
        seats = [each.seat for each in self.room.members if each.seat is not None]
        assert len(seats) == len(set(seats))

    @invariant()
    def every_owner_finds_their_seat(self):
        if self.room.playing:
            assert {person: self.member(person).seat for person in self.owners} == self.owners

    def teardown(self):
        self.run(self.table.close)
        self.runner.close()


def test_a_room_through_anything(monkeypatch):
    monkeypatch.setattr(TableServer, "listen", AsyncMock(return_value=1))
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.SECOND", 0)
    monkeypatch.setattr("ono99_tui.features.friends.mode._secret_deal", itertools.count().__next__)
    monkeypatch.setattr("os.fsync", lambda _file: None)
    run_state_machine_as_test(
        RoomMachine,
        settings=settings(max_examples=40, stateful_step_count=25, suppress_health_check=list(HealthCheck)),
    )
