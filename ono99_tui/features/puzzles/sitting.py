"""One person at one puzzle, and the puzzles that follow it. Both front ends only show this."""

import asyncio
import random
import time
from datetime import date
from enum import Enum, auto
from itertools import count, takewhile

from ono99_tui.engine.cards import Card
from ono99_tui.features.puzzles.codes import code_of
from ono99_tui.features.puzzles.maker import make, of_the_day
from ono99_tui.features.puzzles.position import LEVELS, ORLA, Position, Step
from ono99_tui.features.puzzles.progress import (
    AT_LEVEL,
    BY_CODE,
    Attempt,
    Outcome,
    Progress,
    Result,
    progress_of,
    store,
)
from ono99_tui.features.puzzles.referee import rule_on
from ono99_tui.features.puzzles.solver import best_card, best_line, wins
from ono99_tui.frontend.session import Session
from ono99_tui.table.threads import in_thread

FIRST = Position(
    80,
    ((Card.THREE, Card.FIVE, Card.NINE, Card.NINETY_NINE), (Card.TEN, Card.TEN, Card.TEN, Card.HOLD)),
    (Card.HOLD, Card.TEN, Card.FOUR),
    left=2,
)
"""It teaches the form: at 99 Orla must spend her Hold, and the pile shows who gets the next one."""


class Stage(Enum):
    CHOOSING = auto()
    MISSED = auto()
    SOLVED = auto()
    SHOWN = auto()


class Visit:
    """One person's stay. The next puzzle is made while they think about this one."""

    def __init__(self, session: Session, name: str) -> None:
        self.session, self.name = session, name
        self.progress = session.notices.or_report(progress_of(name)) or Progress()
        self._seed, self._numbers = random.getrandbits(64), {level: count() for level in LEVELS}
        self._coming: dict[int, asyncio.Task[Position]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def open(self, wanted: Position | date | None = None) -> "Sitting":
        """That puzzle, or that day's, or else the next at the person's level."""
        if isinstance(wanted, date):
            sitting = Sitting(self, await in_thread(lambda: of_the_day(wanted)), str(wanted))
        elif wanted:
            sitting = Sitting(self, wanted, BY_CODE)
        elif self.progress.is_new:
            sitting = Sitting(self, FIRST, AT_LEVEL)
        else:
            level = self.progress.level
            self._prepare(level)
            sitting = Sitting(self, await self._coming.pop(level), AT_LEVEL)
        for level in LEVELS:
            if abs(level - self.progress.level) <= (sitting.source == AT_LEVEL):
                self._prepare(level)
        return sitting

    def _prepare(self, level: int) -> None:
        if level not in self._coming:
            number = next(self._numbers[level])
            self._coming[level] = asyncio.create_task(self._make(level, number))

    async def _make(self, level: int, number: int) -> Position:
        async with self._one_at_a_time:  # each busy thread would slow the screen some more
            return await in_thread(lambda: make(level, self._seed, number))


class Sitting:
    def __init__(self, visit: Visit, puzzle: Position, source: str) -> None:
        self.visit, self.puzzle, self.source, self.code = visit, puzzle, source, code_of(puzzle)
        self.level_before = visit.progress.level
        self.stage = Stage.CHOOSING
        self.steps: list[Step] = []
        self.slip = 0
        """After a miss, the index of the step that lost the win."""

    @property
    def day(self) -> str:
        return "" if self.source in (AT_LEVEL, BY_CODE) else self.source

    @property
    def teaches(self) -> bool:
        """Whether to explain the form: in the first puzzle, and in any other until one is solved."""
        return self.puzzle == FIRST or not self.visit.progress.solved

    @property
    def result(self) -> Result:
        return self.visit.progress.result(self.code)

    @property
    def position(self) -> Position:
        return self.at(len(self.steps))

    def at(self, steps: int) -> Position:
        return self.steps[steps - 1].after if steps else self.puzzle

    async def play(self, slot: int) -> None:
        """Play a safe card. A winning one gets Orla's reply, and any other is played out to the end."""
        before = self.position
        step = Step(before, before.hand[slot], before.after(before.hand[slot], slot))
        winning, rest = await in_thread(lambda: (wins(step.after), list(best_line(step.after))))
        if winning:
            rest = list(takewhile(lambda each: each.seat == ORLA, rest))
        self.slip = len(self.steps)
        await self._take([*self.steps, step, *rest])
        if not winning:
            self._end(Stage.MISSED, Outcome.MISSED)
        elif self.position.busted:
            self._end(Stage.SOLVED, Outcome.SOLVED)

    async def hint(self) -> Card:
        self._note(Outcome.HINTED)
        position = self.position
        return await in_thread(lambda: best_card(position))

    async def show_solution(self) -> None:
        await self._take(await in_thread(lambda: list(best_line(self.puzzle))))
        self._end(Stage.SHOWN, Outcome.SHOWN)

    def start_again(self) -> None:
        self.stage, self.steps = Stage.CHOOSING, []

    async def _take(self, steps: list[Step]) -> None:
        self.steps = await rule_on(self.visit.session.games, self.puzzle, steps)

    def _end(self, stage: Stage, outcome: Outcome) -> None:
        self.stage = stage
        self._note(outcome)

    def _note(self, outcome: Outcome) -> None:
        """It is stored at once, so that leaving cannot undo a miss."""
        attempt = Attempt(self.visit.name, time.time(), self.code, self.source, outcome)
        self.visit.progress.add(attempt)
        self.visit.session.notices.report(store(attempt))
