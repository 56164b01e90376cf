"""Takes one person through one puzzle after another, and stores how each goes."""

from datetime import date
from enum import Enum, auto
from itertools import chain, takewhile

from ono99_tui.app.session import Session
from ono99_tui.engine.cards import Card
from ono99_tui.features.puzzles.hosting import RULES, SEATS, Events, play_on_host
from ono99_tui.features.puzzles.maker import code_of, level_on
from ono99_tui.features.puzzles.progress import Outcome, PuzzleProgress, Source
from ono99_tui.features.puzzles.rating import difficulty, difficulty_for
from ono99_tui.features.puzzles.solver import ORLA, Idea, Position, Step, best_card, best_line, wins
from ono99_tui.features.puzzles.stock import Stock
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person

FIRST = Position(
    80,
    ((Card.THREE, Card.FIVE, Card.NINE, Card.NINETY_NINE), (Card.TEN, Card.TEN, Card.TEN, Card.HOLD)),
    (Card.HOLD, Card.TEN, Card.FOUR),
    left=2,
)
"""This is a newcomer's first puzzle, which teaches how puzzles work.

At 99 Orla must spend her Hold, and the pile shows who gets the next one.
"""


class PuzzleStage(Enum):
    """A `PuzzleStage` says whether the player is still choosing cards, or how their try at a puzzle ended."""

    CHOOSING = auto()
    MISSED = auto()
    SOLVED = auto()
    SHOWN = auto()


Wanted = Position | date | Idea | None
"""A player may ask for a puzzle itself, for a day's puzzle, for one with an idea, or just for the next."""
NOTCHES = {"easier": -1, "another": 0, "harder": 1}
"""This maps each request for another puzzle to how many notches harder it makes the next ones."""
_MOST_NOTCHES = 3


class PuzzleSession:
    """A `PuzzleSession` opens one puzzle after another for one person, and remembers what they asked for."""

    def __init__(self, session: Session, player: Person) -> None:
        self.session, self.player = session, player
        self.progress = PuzzleProgress(session.database, player.id)
        self.idea: Idea | None = None
        """This is the idea that the person is practising, if any."""
        self._notches = 0
        """This is how many notches harder than their rating the person wants their puzzles."""
        self._stock = Stock()

    async def open(self, wanted: Wanted = None) -> "OpenPuzzle":
        """Open the puzzle that is asked for. The next one is the one that waits, if there is one."""
        with self.session.notices.if_slow(_("Orla is setting up the puzzle.")):
            puzzle, source = await self._choose(wanted)
        return OpenPuzzle(self, puzzle, source, await play_on_host(self.session.games, puzzle, []))

    def skip(self, current: "OpenPuzzle", notches: int = 0) -> None:
        """Leave a puzzle for good.

        The next ones are this many notches harder, or easier if that is negative.
        """
        if not current.day:
            self.progress.skip(current.code)
        if notches:
            # A notch that the range of difficulties cuts off must not have to be taken back later.
            asked = max(-_MOST_NOTCHES, min(self._notches + notches, _MOST_NOTCHES))
            if self._difficulty(asked) != self._difficulty(self._notches):
                self._notches = asked

    async def prepare(self) -> None:
        """Make the puzzles that may come next. A front end runs this while the player thinks."""
        await self._stock.fill(*(self._difficulty(self._notches + more) for more in (0, -1, 1)))

    async def _choose(self, wanted: Wanted) -> tuple[Position, str]:
        """Return the puzzle for a request, with its source. Store that it was set."""
        progress, stock, today = self.progress, self._stock, date.today()
        if isinstance(wanted, Idea):
            self.idea = wanted
        if isinstance(wanted, date):
            puzzle, source = await stock.of_the_day(wanted), str(wanted)
        elif isinstance(wanted, Position):
            is_todays = wanted.left == level_on(today) and wanted == await stock.of_the_day(today)
            puzzle, source = wanted, str(today) if is_todays else Source.CODE
        elif waiting := progress.waiting(self.idea):
            return waiting
        elif self.idea:
            puzzle, source = await stock.with_idea(self.idea, self._difficulty(self._notches)), Source.IDEA
        elif progress.is_new and not progress.has_met(code_of(FIRST)):
            puzzle, source = FIRST, Source.RATED
        elif not self._notches and (missed := progress.due):
            puzzle, source = missed, Source.AGAIN
        else:
            puzzle, source = await stock.near(self._difficulty(self._notches)), Source.RATED
        progress.begin(puzzle, source)
        return puzzle, source

    def _difficulty(self, notches: int) -> int:
        return difficulty_for(self.progress.rating, notches)


class OpenPuzzle:
    """An `OpenPuzzle` is a puzzle that a person is working on.

    It holds the steps of the current try, and stores each outcome in the person's progress.
    """

    def __init__(self, puzzles: PuzzleSession, puzzle: Position, source: str, events: list[Events]) -> None:
        self.puzzles, self.puzzle, self.source, self.code = puzzles, puzzle, source, code_of(puzzle)
        self.events = events
        """These are the host's events: first those that lead to the puzzle, and then those of each step."""
        self.difficulty = difficulty(puzzle)
        self.rating = self.rating_before = puzzles.progress.rating
        self.streak, _best = puzzles.progress.streaks
        so_far = puzzles.progress.second_chance if source == Source.AGAIN else puzzles.progress.result
        self.result = so_far(self.code)
        self._warned = source != Source.RATED
        self.teaches = puzzle == FIRST or not puzzles.progress.solved
        """This says whether to explain the rules: in the first puzzle, and in others until one is solved."""
        self.stage = PuzzleStage.CHOOSING
        self.steps: list[Step] = []
        self.slip = 0
        """This is the index of the step that lost the win, if the try was a miss."""

    @property
    def day(self) -> str:
        """Return the date as YYYY-MM-DD if this was opened as a puzzle of the day, and otherwise ""."""
        return "" if self.source in set(Source) else self.source

    @property
    def position(self) -> Position:
        return self.at(len(self.steps))

    def at(self, steps: int) -> Position:
        """Return the position after that many steps."""
        return self.steps[steps - 1].after if steps else self.puzzle

    def scene_at(self, steps: int) -> Scene:
        """Return the scene after that many steps."""
        return Scene.empty(RULES, len(SEATS)).after_all(chain(*self.events[: steps + 1]))

    async def play(self, slot: int) -> None:
        """Play a safe card. If it keeps the win, add Orla's reply. Otherwise play both sides to the end."""
        step = self.position.step(slot)
        winning, rest = await in_thread(lambda: (wins(step.after), list(best_line(step.after))))
        if winning:
            rest = list(takewhile(lambda each: each.seat == ORLA, rest))
        self.slip = len(self.steps)
        await self._take([*self.steps, step, *rest])
        if not winning:
            self._end(PuzzleStage.MISSED, Outcome.MISSED)
        elif self.position.busted:
            self._end(PuzzleStage.SOLVED, Outcome.SOLVED)

    async def hint(self) -> Card | None:
        """Return the best card in the current position, and store that the player had a hint.

        If that would keep the puzzle from being rated, the first request only gets `None`.
        """
        if not (self._warned or self.result.outcomes):
            self._warned = True
            return None
        self._note(Outcome.HINTED)
        position = self.position
        return await in_thread(lambda: best_card(position))

    async def show_solution(self) -> None:
        """Replace the steps with the whole solution, and store that the player has seen it."""
        await self._take(await in_thread(lambda: list(best_line(self.puzzle))))
        self._end(PuzzleStage.SHOWN, Outcome.SHOWN)

    def start_again(self) -> None:
        self.stage, self.steps, self.events = PuzzleStage.CHOOSING, [], self.events[:1]

    async def _take(self, steps: list[Step]) -> None:
        """Make these the steps of the current try, and get their events from the host."""
        self.steps, self.events = steps, await play_on_host(self.puzzles.session.games, self.puzzle, steps)

    def _end(self, stage: PuzzleStage, outcome: Outcome) -> None:
        self.stage = stage
        self._note(outcome)

    def _note(self, outcome: Outcome) -> None:
        """Store an outcome at once, so that leaving cannot undo a miss, and update the rating and streak."""
        progress = self.puzzles.progress

        def store() -> tuple[int, int]:
            progress.add(self.code, self.source, outcome)
            return progress.rating, progress.streaks[0]

        self.rating, self.streak = self.puzzles.session.database.write(store)
        self.result = self.result.then(outcome)
