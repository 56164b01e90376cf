"""Solving a puzzle: what each key does at each stage."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.engine.cards import Card
from ono99_tui.features.puzzles import words
from ono99_tui.features.puzzles.position import YOU, Position
from ono99_tui.features.puzzles.screens.dialogs import CodeDialog, ShareDialog
from ono99_tui.features.puzzles.screens.table import PuzzleChoice, PuzzleTable
from ono99_tui.features.puzzles.sitting import Sitting, Stage, Visit
from ono99_tui.frontend.choosing import PromptText, Tone, TurnContext
from ono99_tui.storage.people import Person
from ono99_tui.text import N_, _
from ono99_tui.ui import requests
from ono99_tui.ui.keys import CARDS, bind, key_name
from ono99_tui.ui.look import app_context
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT

_BETWEEN_PLAYS, _AFTER_THE_FIRST_FRAME = 0.5, 0.3
"""Seconds. A play that you did not choose needs time to be seen."""


async def open_day(app: Navigator, player: Person, day: date | None = None) -> None:
    await open_puzzles(app, player, day or date.today())


async def open_puzzles(app: Navigator, player: Person, wanted: Position | date | None = None) -> None:
    await _open(Visit(app.session, player), app, wanted)


async def _open(visit: Visit, app: Navigator, wanted: Position | date | None = None) -> None:
    app.show(PuzzleScreen(await visit.open(wanted)))


class PuzzleScreen(TablePage):
    """While a card is wanted the hand has the focus, and takes the arrows and Enter."""

    table: PuzzleTable
    BINDINGS = [
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("confirm", "go_on"),
        bind("select", "go_on"),
        HINT,
        bind("skip", "solution", N_("solution")),
        bind("rematch", "again", N_("again")),
        bind("help", "help", N_("help")),
        bind("back", "menu", N_("menu")),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.table = sitting, PuzzleTable(sitting)
        self._job: Worker[None] | None = None

    @property
    def playing_out(self) -> bool:
        """Whether the table is at work, and not waiting for the player."""
        return not (self.table.hand.choice or (self._job and self._job.is_finished))

    @property
    def _at_the_end(self) -> bool:
        return self.table.shown == len(self.sitting.steps)

    def on_mount(self) -> None:
        self._start(self._solve)
        self.set_timer(_AFTER_THE_FIRST_FRAME, lambda: self.work_on(self.sitting.visit.prepare))

    def key_words(self, binding: Binding) -> str:
        stage = self.sitting.stage
        if binding.id in ("left", "right"):
            return N_("look ahead") if stage is Stage.CHOOSING else N_("step")
        if binding.id == "confirm" and stage is not Stage.CHOOSING:
            return N_("again") if stage is Stage.MISSED and self._at_the_end else N_("go on")
        if binding.id == "rematch" and stage is Stage.MISSED and self._at_the_end:
            return ""
        if binding.id in CARDS and self.narrow:  # the cards show their keys, and the hint needs the room
            return ""
        return "" if binding.id == "quit" else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choosing = self.sitting.stage is Stage.CHOOSING
        allowed = {"hint": choosing, "step": not choosing, "go_on": not choosing}
        return bool(self.sitting.steps) if action == "again" else allowed.get(action, True)

    def action_step(self, by: int) -> None:
        self._start(partial(self._step_to, max(0, min(self.table.shown + by, len(self.sitting.steps)))))

    def action_go_on(self) -> None:
        stage = self.sitting.stage
        if not self._at_the_end and (stage is Stage.SHOWN or not self.playing_out):
            self.action_step(1)
        elif self.playing_out:
            self._start(partial(self._jump_to, len(self.sitting.steps)))
        elif stage is Stage.MISSED:
            self.action_again()
        elif self.sitting.day:
            self.app.push_screen(ShareDialog(self.sitting, at_the_end=True), self._answered)
        else:
            self._answered("next")

    def action_hint(self) -> None:
        if self.table.hand.choice:
            self._start(self._hint)

    def action_solution(self) -> None:
        self._start(self._solution)

    def action_again(self) -> None:
        self.sitting.start_again()
        self._start(self._solve)

    def action_help(self) -> None:
        self.app.push_screen(ShareDialog(self.sitting, at_the_end=False), self._answered)

    def action_menu(self) -> None:
        self.post_message(requests.Open("menu"))

    def _answered(self, answer: str | None) -> None:
        route = partial(_open, self.sitting.visit)
        if answer == "next":
            self.post_message(requests.Run(route))
        elif answer == "code":
            self.app.push_screen(CodeDialog(route))

    def _start(self, job: Callable[[], Awaitable[None]]) -> None:
        """It takes the place of whatever the table was showing or asking."""

        async def work() -> None:
            await job()

        if self._job:
            self._job.cancel()
        self._job = self.work_on(work)

    async def _solve(self, hinted: Card | None = None) -> None:
        sitting, table = self.sitting, self.table
        table.go_to(len(sitting.steps))
        self._follow_stage()
        while sitting.stage is Stage.CHOOSING:
            await sitting.play(await table.hand.ask(self._choice(hinted)))
            hinted = None
            self._follow_stage()
            await table.show_next_step()
            self._comment()
            while not self._at_the_end:
                await table.pacer.pause(_BETWEEN_PLAYS)
                await table.show_next_step()
        self._comment()

    async def _hint(self) -> None:
        await self._solve(await self.sitting.hint())

    async def _solution(self) -> None:
        await self.sitting.show_solution()
        self._follow_stage()
        await self._jump_to(0)

    async def _step_to(self, steps: int) -> None:
        if steps > self.table.shown:
            await self._jump_to(self.table.shown)
            await self.table.show_next_step()
        await self._jump_to(steps)

    async def _jump_to(self, steps: int) -> None:
        self.table.go_to(steps)
        self._comment()

    def _choice(self, hinted: Card | None) -> PuzzleChoice:
        feed, coach = self.table.feed, self.sitting.visit.session.features.coach
        keys = [key_name(card, app_context(self).keymap) for card in CARDS]
        choice = PuzzleChoice(TurnContext(feed.scene.view(YOU), feed.narrator, keys, coach), self.sitting)
        if hinted:
            choice.wanted, choice.remark = hinted, PromptText(words.hint(hinted), Tone.ADVICE)
            choice.lesson = ""
        return choice

    def _follow_stage(self) -> None:
        hand = self.table.hand
        hand.can_focus = self.sitting.stage is Stage.CHOOSING
        self.set_focus(hand if hand.can_focus else None)
        self.refresh_bindings()

    def _comment(self) -> None:
        sitting, table = self.sitting, self.table
        if sitting.stage is Stage.CHOOSING:
            return
        caption = "" if table.plan.narration else table.feed.caption
        if self._at_the_end and sitting.stage is Stage.MISSED:
            table.say(words.verdict(sitting), "risky", _("Try again, or step back to see why."))
        elif self._at_the_end:
            table.say(words.verdict(sitting), "gold", words.idea(sitting))
        elif sitting.stage is Stage.MISSED and table.shown > sitting.slip:
            table.say(_("That does not win. See how it goes on."), "risky")
        else:
            table.say(
                caption or _("Step through it, one card at a time.") * (sitting.stage is not Stage.SOLVED),
                "ink",
            )
        self.refresh_bindings()
