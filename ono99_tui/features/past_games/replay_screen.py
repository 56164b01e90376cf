"""Shows a replay in the full screen."""

from collections.abc import Sequence
from dataclasses import replace

from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.app.choosing import CardChoice, TurnContext, TurnKeys
from ono99_tui.app.moments import SHOWDOWN_SECONDS
from ono99_tui.app.session import Session
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.record import Record
from ono99_tui.features.coach import COACH
from ono99_tui.features.coach.review import Decision, mistakes_by_move
from ono99_tui.features.past_games import NEXT_MISTAKE, PREVIOUS_MISTAKE, SHOW_HANDS
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _
from ono99_tui.text.names import card_name, count_of_mistakes, deal_number
from ono99_tui.tui.context import Explain, app_context
from ono99_tui.tui.feed import Feed, Pacer
from ono99_tui.tui.keys import bind, key_name
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.table import TableScreen
from ono99_tui.tui.widgets.tabletop import Tabletop

_BETWEEN_STEPS = 0.4


async def open_replay(app: Navigator, record: Record, step: int = 0) -> None:
    """Open a replay of the record. If there is no screen below it, closing the replay ends the app."""
    alone = len(app.screen_stack) == 1
    app.push_screen(ReplayScreen(record, app.session, step), lambda _answer: app.exit() if alone else None)


class ReplayScreen(TableScreen):
    """A `ReplayScreen` steps back and forth through a record on the table, and points out the mistakes."""

    about = (N_("This is a replay. Step through the game with the arrows, or let it play by itself."),)
    AUTO_FOCUS = ""
    BINDINGS = [
        bind("left", "step(-1)", N_("step"), N_("back, forward")),
        bind("right", "step(1)", N_("step"), N_("back, forward")),
        bind("up", "round(-1)", N_("round"), N_("round back, round on")),
        bind("down", "round(1)", N_("round"), N_("round back, round on")),
        bind("erase", "step(-1)"),
        bind("confirm", "step(1)"),
        bind("select", "play", N_("play"), N_("play by itself, or pause")),
        bind("page_up", "round(-1)"),
        bind("page_down", "round(1)"),
        bind("first", "go_to(0)", in_help=N_("first step, last step")),
        bind("last", "end", in_help=N_("first step, last step")),
        bind(NEXT_MISTAKE, "mistake(1)", N_("mistakes"), N_("next mistake, the one before")),
        bind(PREVIOUS_MISTAKE, "mistake(-1)", N_("mistakes"), N_("next mistake, the one before")),
        bind("hint", "hint", N_("hint"), N_("hint")),
        bind(SHOW_HANDS, "flip", N_("show hands"), N_("show hands")),
        bind("log", "log", in_help=N_("log of the game")),
        bind("back", "dismiss", N_("close"), N_("close")),
        bind("quit", "app.quit"),
    ]

    def __init__(self, record: Record, session: Session, step: int = 0) -> None:
        super().__init__()
        self.feed = Feed(
            record.rules,
            record.seats,
            record.own_seats,
            remarks=session.settings.remarks,
            face_at=session.face_at,
        )
        self.table = Tabletop(self.feed, f"{_('Replay')} · {deal_number(record.seed)}")
        self.table.hand.can_focus = False
        self._pacer = Pacer(self.feed, lambda: session.settings)
        self._record, self._timeline = record, Timeline(record)
        self._moves = dict(zip(self._timeline.step_before, range(len(record.plays)), strict=False))
        """This maps each step that is followed by a play to the index of that play."""
        self._mistakes: dict[int, Decision] | None = None
        """These are the mistakes, keyed by the step before each. It is `None` until they are found."""
        self._face_up, self._hinting = not record.people, False
        self._playing = False
        """This says whether the replay goes on by itself."""
        self._showing: Worker[None] | None = None
        self.step = step
        self._redraw()

    def on_mount(self) -> None:
        self.work_on(self._ask_the_coach)

    async def _ask_the_coach(self) -> None:
        """Find the game's mistakes in a thread, and then update the prompt."""
        found = await in_thread(lambda: mistakes_by_move(self._record))
        self._mistakes = {self._timeline.step_before[move]: each for move, each in found.items()}
        if not self._showing:
            self._say_where()

    def key_words(self, binding: Binding) -> str:
        if binding.id == "select" and self._playing:
            return N_("pause")
        return N_("hide hands") if binding.id == SHOW_HANDS.id and self._face_up else binding.description

    def explanation(self) -> Explain:
        return replace(super().explanation(), bindings=list(Binding.make_bindings(self.BINDINGS)))

    def action_play(self) -> None:
        """Let the replay go on by itself, or pause it after the step that is showing."""
        self._playing = not self._playing and self.step < self._timeline.last_step
        self.refresh_bindings()
        if self._playing and not self._showing:
            self._step_on()

    def action_step(self, by: int) -> None:
        self._playing = False
        self.refresh_bindings()
        if by > 0 and self.step < self._timeline.last_step:
            if self._showing:
                self._redraw()
            self._step_on()
        else:
            self.action_go_to(self.step + by)

    def _step_on(self) -> None:
        self.step, self._hinting = self.step + 1, False
        self._say_where()
        self._showing = self.work_on(self._show_step)

    async def _show_step(self) -> None:
        """Animate the current step, and go on to the next if the replay is playing by itself."""
        for event in self._timeline.events(self.step, self.step, self._viewers):
            await self._pacer.show(event)
        if self._playing:
            await self._pacer.pause(SHOWDOWN_SECONDS if self.feed.scene.showdown else _BETWEEN_STEPS)
        self._showing = None
        if self._holder != self.feed.holder:
            self._redraw()
        else:
            self._say_where()
        if self._playing and self.step < self._timeline.last_step:
            self._step_on()
        elif self._playing:
            self.action_play()

    def action_mistake(self, by: int) -> None:
        """Go to the next mistake if `by` is 1, or to the previous one if it is -1."""
        beyond = [step for step in self._mistakes or () if (step - self.step) * by > 0]
        if beyond:
            self.action_go_to(min(beyond, key=lambda step: step * by))

    def action_hint(self) -> None:
        self._hinting = not self._hinting and self.step in self._moves
        self._redraw()

    def action_round(self, by: int) -> None:
        self.action_go_to(self._timeline.round_start(self.step, by))

    def action_end(self) -> None:
        self.action_go_to(self._timeline.last_step)

    def action_go_to(self, step: int) -> None:
        self.step, self._hinting = max(0, min(step, self._timeline.last_step)), False
        self._redraw()

    def action_flip(self) -> None:
        """Show all hands face up, or hide them again."""
        self._face_up = not self._face_up
        self.refresh_bindings()
        self._redraw()

    @property
    def _holder(self) -> int:
        """Return the seat whose hand to show, which is the person on turn or else the one shown last.

        A bot's hand is shown on its turn only for a hint, or if the game has no people.
        """
        plays, people = self._record.plays, self._record.people
        if (move := self._moves.get(self.step)) is None:
            return self.feed.holder
        seat = plays[move].seat
        if self._hinting or not people or seat in people:
            return seat
        return self.feed.holder if self.feed.holder in people else people[0]

    @property
    def _viewers(self) -> Sequence[int]:
        """Return the seats whose cards are face up."""
        return range(len(self.feed.seats)) if self._face_up else [self.feed.holder]

    def _redraw(self) -> None:
        """Jump to the current step, cancelling any animation."""
        if self._showing:
            self._showing.cancel()
            self._showing, self._playing = None, False
            self.refresh_bindings()
        self.feed.holder = self._holder
        self.feed.jump(self._timeline.events(0, self.step, self._viewers))
        self._say_where()

    def _say_where(self) -> None:
        """Show the hint in the prompt if it is on, or else the coming mistake, or else the step's number."""
        advice = self._advice() if self._hinting and self._mistakes is not None else None
        best = advice.view.hand.index(advice.ranking.best) if advice and advice.ranking else None
        for each in self.table.hand.slots:
            each.offer(advice if best is not None else None, selected=each.slot == best)
        self.table.narration.override = _("Chances to survive:") if best is not None else ""
        if advice:
            self.table.prompt.say(advice.remark.words if advice.ranking else _("No card is safe."), "calm")
        elif self._mistakes and self.step in self._mistakes:
            self.table.prompt.say(self._mark(self._mistakes), "risky")
        elif self._mistakes and self.step - 1 in self._mistakes:
            why = _("That was a mistake. Press {key} to see the choice.")
            key = key_name("left", app_context(self).keymap)
            self.table.prompt.say(f"{self._step_number()} · {why.format(key=key)}", "risky")
        else:
            self.table.prompt.say(self._progress(), "accent")

    def _advice(self) -> CardChoice:
        """Return a `CardChoice` for the hand that is shown, with the coach's hint already filled in."""
        view, keys = self.feed.scene.view(self.feed.holder), TurnKeys([""] * HAND_SIZE)
        choice = CardChoice(TurnContext(view, self.feed.narrator, keys, COACH))
        choice.hint()
        return choice

    def _mark(self, mistakes: dict[int, Decision]) -> str:
        """Return the sentence that announces the mistake which follows the current step."""
        mistake = mistakes[self.step]
        return self.feed.narrator.about(
            mistake.view.seat,
            _("Mistake {number} of {count}: you are about to play the {card}."),
            _("Mistake {number} of {count}: {name} is about to play the {card}."),
            number=list(mistakes).index(self.step) + 1,
            count=len(mistakes),
            card=card_name(mistake.played),
        )

    def _step_number(self) -> str:
        return _("Step {number} of {count}").format(number=self.step, count=self._timeline.last_step)

    def _progress(self) -> str:
        """Return the words that give the current step's number, and how many mistakes the game has."""
        step = self._step_number()
        if self._mistakes is None:
            return f"{step} · {_('The coach is looking…')}"
        return f"{step} · {count_of_mistakes(len(self._mistakes))}"
