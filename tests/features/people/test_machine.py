"""Nothing is lost, counted twice or given to the wrong person, whatever is played, renamed and undone."""
# ruff: noqa: RUF001

import asyncio
import itertools
import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

import time_machine
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ono99_tui.engine.record import PERSON
from ono99_tui.features.people import model as renaming
from ono99_tui.features.puzzles.progress import Outcome, PuzzleProgress
from ono99_tui.host.games import Setup
from ono99_tui.host.seating import take_seats
from ono99_tui.storage.files import data_folder
from tests.hosting import follow, new_session
from tests.positions import NOON, QUICK

SPELLINGS = {
    "Ann": ["Ann", "ANN", "A\u200bnn"],
    "D'Arcy": ["D'Arcy", "d’arcy"],
    "Işık": ["Işık", "IŞIK"],
    "Bo": ["Bo"],
}
NAMES = st.sampled_from([(name, each) for name, spellings in SPELLINGS.items() for each in spellings])
EXAMPLES = 8 if sys.platform == "win32" else 30
"""Files are many times slower there."""


@dataclass(eq=False)
class Someone:
    """The model of a person: what they have done themselves, and who has been merged into them."""

    games: set = field(default_factory=set)
    puzzles: int = 0
    merged: list = field(default_factory=list)

    def everyone(self):
        return [self, *(each for other in self.merged for each in other.everyone())]

    def all_games(self):
        return {game for each in self.everyone() for game in each.games}

    def all_puzzles(self):
        return sum(each.puzzles for each in self.everyone())


class PeopleMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        shutil.rmtree(data_folder(), ignore_errors=True)
        self.travel = time_machine.travel(NOON)
        self.clock, self.runner, self.numbers = self.travel.start(), asyncio.Runner(), itertools.count(1)
        self.session = self.other_window = new_session()
        self.named, self.undo_stack, self.deals = {}, [], set()
        self.open_games, self.at_a_puzzle = [], None

    def enter(self, name):
        return self.named.setdefault(name[0], Someone()), self.session.people.named(name[1])

    @rule(names=st.lists(NAMES, min_size=1, max_size=2, unique_by=lambda name: name[0]))
    def start_a_game(self, names):
        deal, seats = next(self.numbers), []
        for someone, person in map(self.enter, names):
            someone.games.add(deal)
            seats.append(person.seat)

        async def start():
            return self.session.games.start(
                Setup(
                    QUICK,
                    take_seats([PERSON, PERSON][: len(seats)] + ["greedy"] * (2 - len(seats)), seats),
                    deal=deal,
                )
            )

        self.open_games.append(self.runner.run(start()))
        self.deals.add(deal)

    @precondition(lambda self: self.open_games)
    @rule()
    def finish_a_game(self):
        link = self.open_games.pop(0)
        self.runner.run(follow(link))
        link.close()

    @rule(name=NAMES)
    def sit_down_to_puzzles(self, name):
        someone, person = self.enter(name)
        self.at_a_puzzle = someone, PuzzleProgress(self.session.database, person.id)
        self.solve()

    @precondition(lambda self: self.at_a_puzzle)
    @rule()
    def solve(self):
        someone, progress = self.at_a_puzzle
        someone.puzzles += 1
        progress.add(f"P{next(self.numbers)}", "level", Outcome.SOLVED)

    @precondition(lambda self: self.named)
    @rule(data=st.data(), new=NAMES)
    def rename_or_merge(self, data, new):
        old = data.draw(st.sampled_from(sorted(self.named)))
        if old == new[0]:
            return
        renaming.rename(self.other_window, [], self.other_window.people.find(old), new[1])
        someone, other, left_behind = self.named.pop(old), self.named.get(new[0]), None
        if other and (shared := someone.all_games() & other.all_games()):
            left_behind = self.named[old] = Someone(shared)
            for each in someone.everyone():
                each.games -= shared
        if other:
            other.merged.append(someone)
        self.named[new[0]] = other or someone
        self.undo_stack.append((someone, old, other, left_behind))

    @precondition(lambda self: self.named)
    @rule(data=st.data())
    def forget(self, data):
        name = data.draw(st.sampled_from(sorted(self.named)))
        renaming.forget(self.other_window, self.other_window.people.find(name))
        self.undo_stack.append((self.named.pop(name), name, None, None))

    @precondition(lambda self: self.undo_stack)
    @rule()
    def undo(self):
        renaming.undo(self.other_window)
        someone, name, other, left_behind = self.undo_stack.pop()
        self.named = {key: each for key, each in self.named.items() if each not in (someone, left_behind)}
        if other:
            other.merged.remove(someone)
        if left_behind:
            someone.merged.append(left_behind)
        if (namesake := self.named.get(name)) and not (namesake.all_games() or namesake.all_puzzles()):
            someone.merged.append(self.named.pop(name))
        free = (each for each in (name, *(f"{name} {n}" for n in range(2, 99))) if each not in self.named)
        self.named[next(free)] = someone

    @rule()
    def restart(self):
        async def continue_all():
            games = self.session.games
            return [games.resume(game) for game in games.unfinished()]

        for link in self.open_games:
            link.close()
        self.session, self.at_a_puzzle = new_session(), None
        self.open_games = self.runner.run(continue_all())

    @rule(days=st.sampled_from([-400, -1, 1, 400]))
    def move_the_clock(self, days):
        self.clock.shift(timedelta(days=days))

    @invariant()
    def everyone_has_exactly_their_own(self):
        self.session.database.write(self.compare_with_the_model)  # one transaction is much quicker than many

    def compare_with_the_model(self):
        session = self.session
        games = [*session.games.finished(), *session.games.unfinished()]
        assert Counter(game.seed for game in games) == Counter(self.deals)
        ids = {name: session.people.find(name).id for name in self.named}
        assert sorted(ids.values()) == [each.id for each in session.people.all() if each.name]
        solved = {each.id: PuzzleProgress(session.database, each.id).solved for each in session.people.all()}
        for name, someone in self.named.items():
            played = [game.seed for game in games for id in game.people if id == ids[name]]
            assert (sorted(played), solved.get(ids[name], 0)) == (
                sorted(someone.all_games()),
                someone.all_puzzles(),
            )

    def teardown(self):
        for link in self.open_games:
            link.close()
        self.runner.close()
        self.travel.stop()


def test_people_through_anything(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _file: None)
    run_state_machine_as_test(
        PeopleMachine,
        settings=settings(
            max_examples=EXAMPLES, stateful_step_count=25, suppress_health_check=list(HealthCheck)
        ),
    )
