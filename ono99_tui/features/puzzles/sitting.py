"""One person at one puzzle, and the puzzles that follow it. Both front ends only show this."""

from datetime import date
from enum import Enum, auto
from itertools import chain, takewhile

from ono99_tui.engine.cards import Card
from ono99_tui.features.puzzles.codes import code_of
from ono99_tui.features.puzzles.position import ORLA, Position, Step
from ono99_tui.features.puzzles.progress import (
    AT_LEVEL,
    BY_CODE,
    Outcome,
    Progress,
    Result,
)
from ono99_tui.features.puzzles.referee import RULES, SEATS, Events, rule_on
from ono99_tui.features.puzzles.solver import best_card, best_line, wins
from ono99_tui.features.puzzles.stock import Stock
from ono99_tui.frontend.session import Session
from ono99_tui.storage.people import Person
from ono99_tui.table.scene import Scene
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _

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
    """One person's stay, from puzzle to puzzle."""

    def __init__(self, session: Session, player: Person) -> None:
        self.session = session
        self.progress = Progress(session.database, player.id)
        self._stock = Stock()

    async def open(self, wanted: Position | date | None = None) -> "Sitting":
        """That puzzle, or that day's, or else the next at the person's level."""
        if isinstance(wanted, date):
            puzzle, source = await self._take(wanted), str(wanted)
        elif wanted:
            puzzle, source = wanted, BY_CODE
        elif self.progress.is_new:
            puzzle, source = FIRST, AT_LEVEL
        else:
            puzzle, source = await self._take(self.progress.level), AT_LEVEL
        return Sitting(self, puzzle, source, await rule_on(self.session.games, puzzle, []))

    async def _take(self, wanted: int | date) -> Position:
        with self.session.notices.if_slow(_("Orla is setting up the puzzle.")):
            return await self._stock.take(wanted)

    async def prepare(self) -> None:
        """Make the puzzles that may come next. A front end runs this while the player thinks."""
        await self._stock.fill(self.progress.level)


class Sitting:
    def __init__(self, visit: Visit, puzzle: Position, source: str, events: list[Events]) -> None:
        self.visit, self.puzzle, self.source, self.code = visit, puzzle, source, code_of(puzzle)
        self.events = events
        """The host's: those that lead to the puzzle, and then those of each step."""
        self.level = self.level_before = visit.progress.level
        self.result = visit.progress.result(self.code)
        self.teaches = puzzle == FIRST or not visit.progress.solved
        """Whether to explain the form: in the first puzzle, and in any other until one is solved."""
        self.stage = Stage.CHOOSING
        self.steps: list[Step] = []
        self.slip = 0
        """After a miss, the index of the step that lost the win."""

    @property
    def day(self) -> str:
        return "" if self.source in (AT_LEVEL, BY_CODE) else self.source

    @property
    def position(self) -> Position:
        return self.at(len(self.steps))

    def at(self, steps: int) -> Position:
        return self.steps[steps - 1].after if steps else self.puzzle

    def scene_at(self, steps: int) -> Scene:
        return Scene.empty(RULES, len(SEATS)).after_all(chain(*self.events[: steps + 1]))

    async def play(self, slot: int) -> None:
        """Play a safe card. A winning one gets Orla's reply, and any other is played out to the end."""
        step = self.position.step(slot)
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
        self.stage, self.steps, self.events = Stage.CHOOSING, [], self.events[:1]

    async def _take(self, steps: list[Step]) -> None:
        self.steps, self.events = steps, await rule_on(self.visit.session.games, self.puzzle, steps)

    def _end(self, stage: Stage, outcome: Outcome) -> None:
        self.stage = stage
        self._note(outcome)

    def _note(self, outcome: Outcome) -> None:
        """It is stored at once, so that leaving cannot undo a miss."""
        progress = self.visit.progress

        def store() -> tuple[int, Result]:
            progress.add(self.code, self.source, outcome)
            return progress.level, progress.result(self.code)

        self.level, self.result = self.visit.session.database.write(store)
