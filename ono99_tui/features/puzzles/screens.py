"""Lets a person solve puzzles in the full screen."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.app.choosing import PromptText, Tone, TurnContext
from ono99_tui.app.features import Answer, Page, Route, TextBox
from ono99_tui.features.puzzles import ANOTHER
from ono99_tui.features.puzzles.board import PuzzleChoice, PuzzleTable
from ono99_tui.features.puzzles.ideas_page import IdeasPage
from ono99_tui.features.puzzles.maker import read_shared
from ono99_tui.features.puzzles.session import NOTCHES, OpenPuzzle, PuzzleSession, PuzzleStage, Wanted
from ono99_tui.features.puzzles.solver import YOU
from ono99_tui.features.puzzles.words import (
    hint,
    how_hard,
    idea,
    line_to_share,
    puzzle_rules,
    title,
    verdict,
    wrong_code,
)
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.tui.context import Open, RunRoute, app_context, copy
from ono99_tui.tui.keys import CARDS, bind, turn_keys
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import Dialog, Question
from ono99_tui.tui.screens.table import TableScreen
from ono99_tui.tui.screens.text_page import TextPageDialog
from ono99_tui.tui.widgets.base import Words, ink
from ono99_tui.tui.widgets.hand import HINT


class ShareDialog(Dialog):
    """A `ShareDialog` shows the line to share, and lets the player copy it.

    At the end of a day's puzzle it also offers more puzzles or the menu. At any other time it is the help,
    with the rules and a button to type a code.
    """

    about = (N_("Copy the line, and send it to a friend. They can paste it to get the same puzzle."),)

    def __init__(self, current: OpenPuzzle, *, at_the_end: bool) -> None:
        buttons = {"another": _("More puzzles"), "menu": _("Close")}
        if not at_the_end:
            buttons = {"code": _("Type a code"), "close": _("Close")}
        super().__init__(title(current), {"copy": _("Copy")} | buttons)
        self._current, self._at_the_end = current, at_the_end
        self._copied = Words(_("Copy this line to share it. It gives no card away."), classes="centred muted")

    def action_help(self) -> None:
        if self._at_the_end:
            super().action_help()
        else:
            self.answer("close")

    def body(self) -> ComposeResult:
        if not self._at_the_end:
            yield from (Words(sentence, classes="gap") for sentence in puzzle_rules())
        yield Words(ink(line_to_share(self._current), "accent", "bold"), classes="centred gap")
        yield self._copied
        code = _("Code: {code}").format(code=self._current.code)
        yield Words(
            f"{how_hard(self._current)} {code}" if self._current.day else how_hard(self._current),
            classes="centred gap muted",
        )

    def act_on(self, name: str) -> None:
        if name == "copy":
            copy(self.app, line_to_share(self._current), self._copied.update)
        else:
            super().act_on(name)


def _code_page(puzzles: PuzzleSession) -> Page:
    """Return the page that asks for a puzzle's code, and opens that puzzle."""

    def read(text: str) -> Route | None:
        return partial(_open, puzzles, wanted=puzzle) if (puzzle := read_shared(text)) else None

    return Page(
        _("Type a code"),
        [_("Every puzzle has a code.")],
        _("Type or paste the code from a friend."),
        {"use": Answer(_("Play"), returns=True), "cancel": Answer(_("Close"))},
        text_box=TextBox(_("Code"), "P…", read, wrong_code()),
    )


_BETWEEN_PLAYS, _AFTER_THE_FIRST_FRAME = 0.5, 0.3
"""These are delays in seconds.

The first gives the player time to see a play that they did not choose. The second lets the screen appear
before more puzzles are made.
"""


async def open_puzzles(app: Navigator, player: Person, wanted: Wanted = None) -> None:
    await _open(PuzzleSession(app.session, player), app, wanted)


async def _open(puzzles: PuzzleSession, app: Navigator, wanted: Wanted = None) -> None:
    app.show(PuzzleScreen(await puzzles.open(wanted)))


class PuzzleScreen(TableScreen):
    """A `PuzzleScreen` lets the player solve one puzzle, and step through the plays afterwards.

    While the player is to choose a card, the hand has the focus and takes the arrows and Enter.
    """

    table: PuzzleTable
    BINDINGS = [
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("confirm", "go_on"),
        bind("select", "go_on"),
        HINT,
        bind("skip", "solution", N_("solution")),
        bind("rematch", "again", N_("again")),
        bind(ANOTHER, "another", N_("another")),
        bind("back", "menu", N_("menu")),
    ]

    def __init__(self, current: OpenPuzzle) -> None:
        super().__init__()
        self.current, self.table = current, PuzzleTable(current)
        self._job: Worker[None] | None = None

    @property
    def playing_out(self) -> bool:
        """Return whether the table is busy showing plays, rather than waiting for the player."""
        return not (self.table.hand.choice or (self._job and self._job.is_finished))

    @property
    def _at_the_end(self) -> bool:
        """Return whether the table has shown every step so far."""
        return self.table.shown == len(self.current.steps)

    def on_mount(self) -> None:
        self._start(self._solve)
        self.set_timer(_AFTER_THE_FIRST_FRAME, lambda: self.work_on(self.current.puzzles.prepare))

    def key_words(self, binding: Binding) -> str:
        stage = self.current.stage
        if binding.id in ("left", "right"):
            return N_("look ahead") if stage is PuzzleStage.CHOOSING else N_("step")
        if binding.id == "confirm" and stage is not PuzzleStage.CHOOSING:
            if not self._at_the_end:
                return N_("next card")
            if stage is PuzzleStage.MISSED:
                return N_("again")
            return N_("share") if self.current.day else N_("next puzzle")
        if binding.id == "rematch" and stage is PuzzleStage.MISSED and self._at_the_end:
            return ""
        if binding.id in CARDS and self.narrow:  # The cards show their keys, and the hint needs the room.
            return ""
        return "" if binding.id == "quit" else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choosing = (stage := self.current.stage) is PuzzleStage.CHOOSING
        allowed = {
            "hint": choosing or stage is PuzzleStage.MISSED,
            "step": not choosing,
            "go_on": not choosing,
        }
        return bool(self.current.steps) if action == "again" else allowed.get(action, True)

    def action_step(self, by: int) -> None:
        self._start(partial(self._step_to, max(0, min(self.table.shown + by, len(self.current.steps)))))

    def action_go_on(self) -> None:
        """Show the next step or skip the animation. After the last step, retry a miss or else move on."""
        stage = self.current.stage
        if not self._at_the_end and (stage is PuzzleStage.SHOWN or not self.playing_out):
            self.action_step(1)
        elif self.playing_out:
            self._start(partial(self._jump_to, len(self.current.steps)))
        elif stage is PuzzleStage.MISSED:
            self.action_again()
        elif self.current.day:
            self.app.push_screen(ShareDialog(self.current, at_the_end=True), self._answered)
        else:
            self._answered("another")

    def action_hint(self) -> None:
        """Give a hint. After a miss, start again with it."""
        missed = self.current.stage is PuzzleStage.MISSED
        if missed:
            self.current.start_again()
        if missed or self.table.hand.choice:
            self._start(partial(self._solve, with_hint=True))

    def action_solution(self) -> None:
        self._start(self._solution)

    def action_again(self) -> None:
        self.current.start_again()
        self._start(self._solve)

    def action_help(self) -> None:
        self.app.push_screen(ShareDialog(self.current, at_the_end=False), self._answered)

    def action_another(self) -> None:
        unsolved = not self.current.result.settled
        buttons = {
            "another": _("Skip") if unsolved else _("Next puzzle"),
            "easier": _("Easier"),
            "harder": _("Harder"),
            "ideas": _("An idea…"),
        }
        words = f"{how_hard(self.current)} {_('Skipping it costs nothing.') * unsolved}"
        self.app.push_screen(
            Question(_("Another puzzle"), words, buttons | {"close": _("Close")}), self._answered
        )

    def action_menu(self) -> None:
        self.post_message(Open("menu"))

    def _answered(self, answer: str | None) -> None:
        """Act on the answer of a dialog: open another puzzle, list the ideas or ask for a code."""
        puzzles = self.current.puzzles
        if answer in NOTCHES:
            puzzles.skip(self.current, NOTCHES[answer])
            self.post_message(RunRoute(partial(_open, puzzles)))
        elif answer == "ideas":
            self.app.push_screen(IdeasPage(puzzles.session, puzzles.player))
        elif answer == "code":
            self.app.push_screen(TextPageDialog(_code_page(puzzles)))

    def _start(self, job: Callable[[], Awaitable[None]]) -> None:
        """Run `job` in a worker, and cancel whatever the table was showing or asking."""

        async def work() -> None:
            await job()

        if self._job:
            self._job.cancel()
        self._job = self.work_on(work)

    async def _solve(self, with_hint: bool = False) -> None:
        """Ask for cards and show what follows each, until the try ends. The first request may have a hint."""
        current, table = self.current, self.table
        table.go_to(len(current.steps))
        self._follow_stage()
        while current.stage is PuzzleStage.CHOOSING:
            choice = self._choice()
            if with_hint:
                choice.wanted, choice.lesson, with_hint = await current.hint(), "", False
                choice.remark = PromptText(
                    hint(choice.wanted), Tone.ADVICE if choice.wanted else Tone.WARNING
                )
            await current.play(await table.hand.ask(choice))
            self._follow_stage()
            await table.show_next_step()
            self._comment()
            while not self._at_the_end:
                await table.pacer.pause(_BETWEEN_PLAYS)
                await table.show_next_step()
        self._comment()

    async def _solution(self) -> None:
        await self.current.show_solution()
        self._follow_stage()
        await self._jump_to(0)

    async def _step_to(self, steps: int) -> None:
        """Go to the position after that many steps, and animate the next play if that is forward."""
        if steps > self.table.shown:
            await self._jump_to(self.table.shown)
            await self.table.show_next_step()
        await self._jump_to(steps)

    async def _jump_to(self, steps: int) -> None:
        self.table.go_to(steps)
        self._comment()

    def _choice(self) -> PuzzleChoice:
        feed, coach = self.table.feed, self.current.puzzles.session.features.coach
        keys = turn_keys(app_context(self).keymap)
        return PuzzleChoice(TurnContext(feed.scene.view(YOU), feed.narrator, keys, coach), self.current)

    def _follow_stage(self) -> None:
        """Give the hand the focus only while the player is choosing, and update the keys for the stage."""
        hand = self.table.hand
        hand.can_focus = self.current.stage is PuzzleStage.CHOOSING
        self.set_focus(hand if hand.can_focus else None)
        self.refresh_bindings()

    def _comment(self) -> None:
        """While the player steps through a finished try, comment on the play that is being shown."""
        current, table = self.current, self.table
        if current.stage is PuzzleStage.CHOOSING:
            return
        caption = "" if table.plan.narration else table.feed.caption
        if self._at_the_end and current.stage is PuzzleStage.MISSED:
            table.say(verdict(current), "risky", _("Try again, or step back to see why."))
        elif self._at_the_end:
            table.say(verdict(current), "gold", idea(current))
        elif current.stage is PuzzleStage.MISSED and table.shown > current.slip:
            table.say(_("That does not win. See how it goes on."), "risky")
        else:
            table.say(
                caption
                or _("Step through it, one card at a time.") * (current.stage is not PuzzleStage.SOLVED),
                "ink",
            )
        self.refresh_bindings()
