"""Solving a puzzle: what each key does at each stage, and the pace at which the plays are shown."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.features.puzzles import words
from ono99_tui.features.puzzles.position import Position
from ono99_tui.features.puzzles.screens.board import Board, Picture
from ono99_tui.features.puzzles.screens.dialogs import CodeDialog, ShareDialog
from ono99_tui.features.puzzles.sitting import Sitting, Stage, Visit
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.keys import CARDS, QUIT, bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.page import Page

_SECONDS_A_PLAY = 1.1


async def open_day(app: Navigator, name: str, day: date | None = None) -> None:
    await open_puzzles(app, name, day or date.today())


async def open_puzzles(app: Navigator, name: str, wanted: Position | date | None = None) -> None:
    await _open(Visit(app.session, name), app, wanted)


async def _open(visit: Visit, app: Navigator, wanted: Position | date | None = None) -> None:
    app.show(PuzzleScreen(await visit.open(wanted)))


class PuzzleScreen(Page[None]):
    BINDINGS = [
        *(bind(id, f"pick({slot})", N_("play")) for slot, id in enumerate(CARDS)),
        bind("left", "move(-1)"),
        bind("right", "move(1)"),
        bind("confirm", "confirm"),
        bind("select", "confirm"),
        bind("hint", "hint", N_("hint")),
        bind("skip", "solution", N_("solution")),
        bind("rematch", "again", N_("again")),
        bind("help", "help", N_("help")),
        bind("back", "menu", N_("menu")),
        QUIT,
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self._board = sitting, Board(self._picture, self._point, self.action_pick)
        self._shown = 0
        """How many of the sitting's steps the board has reached."""
        self._lifted: int | None = None
        self._remark = ""
        self._timer: Timer | None = None
        self.thinking = False

    def content(self) -> ComposeResult:
        yield self._board

    @property
    def _at_the_end(self) -> bool:
        return self._shown == len(self.sitting.steps) and not self.thinking

    @property
    def _choosing(self) -> bool:
        return self.sitting.stage is Stage.CHOOSING and self._at_the_end

    def key_words(self, binding: Binding) -> str:
        stage = self.sitting.stage
        if binding.id in ("left", "right"):
            return N_("look ahead") if stage is Stage.CHOOSING else N_("step")
        if binding.id == "confirm" and stage is not Stage.CHOOSING:
            return N_("again") if stage is Stage.MISSED and self._at_the_end else N_("go on")
        if binding.id == "rematch" and stage is Stage.MISSED:
            return ""
        if binding.id in CARDS and self.narrow:  # the cards show their keys, and the hint needs the room
            return ""
        return "" if binding.id == "quit" else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("pick", "hint"):
            return self.sitting.stage is Stage.CHOOSING
        return action != "again" or bool(self.sitting.steps)

    def action_pick(self, slot: int) -> None:
        position = self.sitting.position
        if not self._choosing:
            self._catch_up()
        elif position.hand[slot] in position.safe:
            self._think(partial(self._play, slot))
        else:
            self._show(self._shown, slot, words.too_high(position, position.hand[slot]))

    def action_move(self, by: int) -> None:
        if self._choosing:
            self._point((min(by, 0) if self._lifted is None else self._lifted + by) % HAND_SIZE)
        elif self.sitting.stage is Stage.CHOOSING:
            self._catch_up()
        elif not self.thinking:
            self._show(max(0, min(self._shown + by, len(self.sitting.steps))))

    def action_confirm(self) -> None:
        stage = self.sitting.stage
        if self._choosing and self._lifted is not None:
            self.action_pick(self._lifted)
        elif self._timer:
            self._catch_up()
        elif stage is Stage.CHOOSING or not self._at_the_end:
            self.action_move(1)
        elif stage is Stage.MISSED:
            self.action_again()
        elif self.sitting.day:
            self.app.push_screen(ShareDialog(self.sitting, at_the_end=True), self._answered)
        else:
            self._answered("next")

    def action_hint(self) -> None:
        if self._choosing:
            self._think(self._hint)

    def action_solution(self) -> None:
        self._think(self._solution)

    def action_again(self) -> None:
        if not self.thinking:
            self.sitting.start_again()
            self._show(0)

    def action_help(self) -> None:
        self._catch_up()
        self.app.push_screen(ShareDialog(self.sitting, at_the_end=False), self._answered)

    def action_menu(self) -> None:
        self.post_message(requests.Open("menu"))

    def _answered(self, answer: str | None) -> None:
        route = partial(_open, self.sitting.visit)
        if answer == "next":
            self.post_message(requests.Run(route))
        elif answer == "code":
            self.app.push_screen(CodeDialog(route))

    def _think(self, job: Callable[[], Awaitable[None]]) -> None:
        """A search runs beside the screen, one at a time."""

        async def think() -> None:
            await job()
            self.thinking = False
            self._redraw()

        if not self.thinking:
            self._catch_up()
            self.thinking = True
            self.work_on(think)

    async def _play(self, slot: int) -> None:
        await self.sitting.play(slot)
        self._play_on()

    async def _hint(self) -> None:
        card = await self.sitting.hint()
        self._show(self._shown, self.sitting.position.hand.index(card), words.hint(card))

    async def _solution(self) -> None:
        await self.sitting.show_solution()
        self._show(0)

    def _play_on(self) -> None:
        seconds = _SECONDS_A_PLAY * TEMPO[self.sitting.visit.session.settings.speed]
        self._show(self._shown + 1 if seconds else len(self.sitting.steps))
        if self._shown < len(self.sitting.steps):
            self._timer = self.set_timer(seconds, self._play_on)

    def _catch_up(self) -> None:
        """A key that comes while the plays are being shown only ends the showing."""
        if self._timer:
            self._show(len(self.sitting.steps))

    def _point(self, slot: int) -> None:
        if self._choosing and slot != self._lifted:
            self._show(self._shown, slot)

    def _show(self, steps: int, lifted: int | None = None, remark: str = "") -> None:
        if self._timer:
            self._timer.stop()
        self._shown, self._lifted, self._remark, self._timer = steps, lifted, remark, None
        self._redraw()

    def _redraw(self) -> None:
        self._board.refresh()
        self.refresh_bindings()

    def _picture(self) -> Picture:
        sitting, shown = self.sitting, min(self._shown, len(self.sitting.steps))
        puzzle, trail = sitting.puzzle, sitting.steps[:shown]
        told = f"{words.told(trail[-1])} {words.drew(trail[-1])}" if trail else ""
        at_the_end = shown == len(sitting.steps)
        choosing = at_the_end and sitting.stage is Stage.CHOOSING
        if choosing:
            said = self._remark or words.your_turn(sitting), "accent", words.lesson(sitting) or told
        elif at_the_end and sitting.stage is Stage.MISSED:
            said = words.verdict(sitting), "ink", _("Try again, or step back to see why.")
        elif at_the_end:
            said = words.verdict(sitting), "gold", words.idea(sitting) or told
        elif sitting.stage is Stage.MISSED and shown > sitting.slip:
            said = told, "ink", _("That does not win. See how it goes on.")
        else:
            said = told or _("Step through it, one card at a time."), "ink", ""
        return Picture(
            words.goal(puzzle), puzzle.left, sitting.at(shown), trail, choosing, self._lifted, *said
        )
