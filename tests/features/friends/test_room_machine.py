"""A room with no sockets goes through any order of joins, requests, answers, restarts and rematches."""

import asyncio
import itertools
import shutil
import sys
from contextlib import suppress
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

from ono99_tui.engine.events import Dealt, Drew
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.lobby import Interrupted, Rename, RoomError, Sit
from ono99_tui.features.friends.net.guests import Admission, Device
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.protocol import Hello
from ono99_tui.features.friends.net.server import RoomServer
from ono99_tui.host.link import Happened, Shown
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.files import data_folder
from tests.features.friends.tables import TWO, play, refuse
from tests.hosting import new_session, person

PEOPLE = ("Ben", "Benny", "Cas")


class Phone:
    """A browser at one address. It keeps its secret, and notes each seat whose cards it is sent."""

    def __init__(self, person, number, secret=None, watch=False):
        self.person, self.name, self.watch = person, person, watch
        self.secret, self.address = secret or f"the secret of phone number {number}", f"192.0.2.{number}"
        self.session = self.request = self.id = None
        self.cards_seen = set()

    async def follow(self):
        session = self.session
        with suppress(RoomError):
            while True:
                link = await session.next_game()
                with suppress(Interrupted):
                    while True:
                        if isinstance(update := await link.receive(), Happened):
                            hidden = [each for each in update.events if isinstance(each, Dealt | Drew)]
                            seats = {
                                each.seat for each in hidden if any(getattr(each, "hand", None) or each[2:])
                            }
                            self.cards_seen |= {(session.game, seat) for seat in seats}
                            link.send(Shown(update.move))
                            if session.room.host.over:
                                break


class RoomMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        shutil.rmtree(data_folder(), ignore_errors=True)
        self.runner, self.session, self.tasks = asyncio.Runner(), new_session(), []
        self.phones = []
        self.rights = set()
        """Each phone with a game and seat that it was dealt into, or that the host has given it."""
        self.owners = {}
        """The phone that must be able to get each seat of the game in progress."""
        self.removed = {}
        """For each person who was removed, their phones that were not at the table, or came later."""
        self.table = self.run(
            HostedRoom.open(self.session.games, person("Ann"), Settings(tokens=0, seats=TWO), HostOptions())
        )

    @property
    def room(self):
        return self.table._room

    def run(self, work):
        """A coroutine or a function, and then whatever it has set going."""

        async def settle():
            result = work() if callable(work) else await work
            for phone in self.phones:
                if phone.request and phone.request.answer.done():
                    self.sit_down(phone, phone.request.answer.result())
            for _ in range(8):
                await asyncio.sleep(0)
            return result

        return self.runner.run(settle())

    def member(self, phone):
        member = self.room.members.holder_of(phone.secret)
        return member if member and member.device and member.device.address == phone.address else None

    def sit_down(self, phone, outcome):
        phone.request = None
        if isinstance(outcome, Admission):
            phone.secret, phone.session = outcome.secret, MemberSession(self.room, outcome.member)
            self.tasks.append(asyncio.create_task(phone.follow()))

    def connect(self, phone, insist=False):
        hello = Hello(1, "", phone.name, phone.watch, phone.secret, insist, None)
        with suppress(RoomError):
            entry = self.room.enter(hello, Device(phone.address, encrypted=False), lambda: None)
            if isinstance(entry, Admission):
                self.sit_down(phone, entry)
            else:
                phone.request = entry

    def pick(self, data, phones):
        return phones[data.draw(st.integers(0, len(phones) - 1))]

    def add_phone(self, person, **options):
        self.phones.append(phone := Phone(person, len(self.phones) + 1, **options))
        if person in self.removed:
            self.removed[person].add(phone)
        self.run(lambda: self.connect(phone))

    @rule(person=st.sampled_from(PEOPLE), watch=st.booleans())
    def join_on_a_new_phone(self, person, watch):
        self.add_phone(person, watch=watch)

    @precondition(lambda self: self.phones)
    @rule(data=st.data())
    def join_with_an_overheard_secret(self, data):
        victim = self.pick(data, self.phones)
        if self.member(victim):
            self.add_phone(victim.person, secret=victim.secret)

    @precondition(lambda self: self.phones)
    @rule(data=st.data(), insist=st.booleans())
    def join_again(self, data, insist):
        phone = self.pick(data, self.phones)
        self.run(lambda: self.connect(phone, insist))

    @precondition(lambda self: self.phones)
    @rule(data=st.data(), how=st.sampled_from(["close", "leave"]))
    def drop_or_leave(self, data, how):
        if (phone := self.pick(data, self.phones)).request:
            self.run(lambda: self.room.withdraw(phone.request))
            phone.request = None
        elif phone.session:
            self.run(getattr(phone.session, how))

    @precondition(lambda self: self.phones)
    @rule(data=st.data(), name=st.sampled_from([*PEOPLE, None]))
    def rename_or_sit(self, data, name):
        if (phone := self.pick(data, self.phones)).session:
            phone.name, phone.watch = name or phone.name, phone.watch and bool(name)
            self.run(lambda: phone.session.act(Rename(name) if name else Sit()))

    @precondition(lambda self: any(map(self.member, self.phones)))
    @rule(data=st.data())
    def remove(self, data):
        phone = self.pick(data, [each for each in self.phones if self.member(each)])
        member = self.member(phone)
        self.run(lambda: self.table.remove(member.id))
        self.owners = {seat: each for seat, each in self.owners.items() if each is not phone}
        theirs = {each for each in self.phones if each.person == phone.person and not self.member(each)}
        self.removed[phone.person] = theirs

    @precondition(lambda self: any(each.request for each in self.phones))
    @rule(data=st.data(), answer=st.sampled_from(["let in", "refuse", "give"]))
    def answer_a_request(self, data, answer):
        phone = self.pick(data, [each for each in self.phones if each.request])
        if answer == "give":
            self.give(data, phone, phone.request.id)
        elif answer == "refuse":
            self.run(lambda: self.table.refuse(phone.request.id))
        else:
            self.removed.get(phone.person, set()).discard(phone)
            self.run(lambda: self.table.let_in(phone.request.id))

    @precondition(lambda self: any(map(self.member, self.phones)))
    @rule(data=st.data())
    def give_a_seat_to_an_attendee(self, data):
        phone = self.pick(data, [each for each in self.phones if self.member(each)])
        if not (self.room.playing and self.member(phone).seat is not None):
            self.give(data, phone, self.member(phone).id)

    def give(self, data, phone, id):
        if seats := [each for each in self.room.lobby(self.room.members.own).for_host.seats if each.id != id]:
            owner = self.pick(data, seats)
            self.removed.get(phone.person, set()).discard(phone)
            self.rights.add((phone, self.room.game, owner.seat))
            if self.room.playing:
                self.owners = {seat: each for seat, each in self.owners.items() if each is not phone}
                self.owners |= {owner.seat: phone} if owner.seat is not None else {}
            self.run(lambda: self.table.give_seat(owner.id, id))

    @precondition(lambda self: not self.room.playing)
    @rule()
    def start(self):
        self.run(self.table.start)
        members = {phone: self.member(phone) for phone in self.phones}
        self.owners = {each.seat: phone for phone, each in members.items() if each and each.seat is not None}
        self.rights |= {(phone, self.room.game, seat) for seat, phone in self.owners.items()}

    @precondition(lambda self: self.room.playing)
    @rule()
    def restart(self):
        self.run(self.table.close)
        [game] = self.session.games.unfinished()
        self.table = self.run(HostedRoom.reopen(self.session, game, refuse))

    @precondition(lambda self: self.room.playing)
    @rule()
    def the_game_can_go_on_to_its_end(self):
        """With only what the host may do, which is to let bots play for the guests. No request stops it."""

        async def finish():
            for member in self.room.members:
                self.table.cover(member.id)
            await asyncio.wait_for(play(self.table), 30)

        self.run(finish())
        self.owners = {}

    @invariant()
    def nobody_is_sent_the_cards_of_a_seat_that_is_not_theirs(self):
        assert {(phone, *seen) for phone in self.phones for seen in phone.cards_seen} <= self.rights

    @invariant()
    def a_removed_guest_is_never_in_without_the_hosts_yes(self):
        assert not [
            phone.address for phones in self.removed.values() for phone in phones if self.member(phone)
        ]

    @invariant()
    def no_seat_has_two_people_and_every_owner_finds_theirs(self):
        seats = [each.seat for each in self.room.members if each.seat is not None]
        assert len(seats) == len(set(seats))
        if self.room.playing:
            assert {self.member(phone).seat: phone for phone in self.owners.values()} == self.owners

    def teardown(self):
        self.run(self.table.close)
        self.runner.close()
        assert not [task.exception() for task in self.tasks if not task.cancelled() and task.exception()]


def test_a_room_through_anything(monkeypatch):
    monkeypatch.setattr(RoomServer, "listen", AsyncMock(return_value=1))
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.SECOND", 0)
    monkeypatch.setattr("ono99_tui.features.friends._secret_deal", itertools.count().__next__)
    monkeypatch.setattr("os.fsync", lambda _file: None)
    examples = 10 if sys.platform == "win32" else 50  # files are many times slower there
    run_state_machine_as_test(
        RoomMachine,
        settings=settings(
            max_examples=examples, stateful_step_count=30, suppress_health_check=list(HealthCheck)
        ),
    )
