"""A record, step by step on the real table, with the coach beside it."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.record import Record
from ono99_tui.features.coach import COACH
from ono99_tui.features.coach.review import Decision, mistakes_by_move
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.frontend.choosing import CardChoice, TurnContext
from ono99_tui.frontend.session import Session
from ono99_tui.table.threads import in_thread
from ono99_tui.text import N_, _, counts
from ono99_tui.text.names import card_name
from ono99_tui.text.tables import deal_number
from ono99_tui.ui import requests
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.pacer import Pacer
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.tabletop import Tabletop


async def open_replay(app: Navigator, record: Record) -> None:
    """With no screen below it, closing the replay ends the app."""
    alone = len(app.screen_stack) == 1
    app.push_screen(ReplayScreen(record, app.session), lambda _answer: app.exit() if alone else None)


class ReplayScreen(TablePage):
    AUTO_FOCUS = ""
    BINDINGS = [
        bind("left", "step(-1)", N_("step"), N_("back, forward")),
        bind("right", "step(1)", N_("step"), N_("back, forward")),
        bind("up", "round(-1)", N_("round"), N_("round back, round on")),
        bind("down", "round(1)", N_("round"), N_("round back, round on")),
        bind("erase", "step(-1)"),
        bind("confirm", "step(1)"),
        bind("select", "step(1)"),
        bind("page_up", "round(-1)"),
        bind("page_down", "round(1)"),
        bind("first", "go_to(0)", in_help=N_("first step, last step")),
        bind("last", "end", in_help=N_("first step, last step")),
        bind("next_mistake", "mistake(1)", N_("mistakes"), N_("next mistake, the one before")),
        bind("previous_mistake", "mistake(-1)", N_("mistakes"), N_("next mistake, the one before")),
        bind("hint", "hint", N_("hint"), N_("hint")),
        bind("show_hands", "flip", N_("show hands"), N_("show hands")),
        bind("log", "log", in_help=N_("log of the game")),
        bind("help", "help"),
        bind("back", "dismiss", N_("close"), N_("close")),
        bind("quit", "app.quit"),
    ]

    def __init__(self, record: Record, session: Session) -> None:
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
        """For each step that is followed by a play, the index of that play."""
        self._mistakes: dict[int, Decision] | None = None
        """The mistakes, keyed by the step before each. `None` until the coach has judged the game."""
        self._face_up = self._hinting = False
        self._showing: Worker[None] | None = None
        self.step = 0
        self._redraw()

    def on_mount(self) -> None:
        self.work_on(self._ask_the_coach)

    async def _ask_the_coach(self) -> None:
        found = await in_thread(lambda: mistakes_by_move(self._record))
        self._mistakes = {self._timeline.step_before[move]: each for move, each in found.items()}
        if not self._showing:
            self._say_where()

    def key_words(self, binding: Binding) -> str:
        return N_("hide hands") if binding.id == "show_hands" and self._face_up else binding.description

    def action_help(self) -> None:
        scene, bindings = self.feed.scene, list(Binding.make_bindings(self.BINDINGS))
        self.post_message(requests.Explain(scene.rules, scene.players_left, bindings))

    def action_step(self, by: int) -> None:
        if by > 0 and self.step < self._timeline.last_step:
            if self._showing:
                self._redraw()
            self.step, self._hinting = self.step + 1, False
            self._say_where()
            self._showing = self.work_on(self._show_step)
        else:
            self.action_go_to(self.step + by)

    async def _show_step(self) -> None:
        for event in self._timeline.events(self.step, self.step, self._viewers):
            await self._pacer.show(event)
        self._showing = None
        if self._holder != self.feed.holder:
            self._redraw()
        else:
            self._say_where()

    def action_mistake(self, by: int) -> None:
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
        self._face_up = not self._face_up
        self.refresh_bindings()
        self._redraw()

    @property
    def _holder(self) -> int:
        """Whose hand to show: the person on turn. A bot's is shown for a hint, or if there are no people."""
        plays, people = self._record.plays, self._record.people
        if (move := self._moves.get(self.step)) is None:
            return self.feed.holder
        seat = plays[move].seat
        if self._hinting or not people or seat in people:
            return seat
        return self.feed.holder if self.feed.holder in people else people[0]

    @property
    def _viewers(self) -> Sequence[int]:
        return range(len(self.feed.seats)) if self._face_up else [self.feed.holder]

    def _redraw(self) -> None:
        """Jump to the current step, cancelling any animation."""
        if self._showing:
            self._showing.cancel()
            self._showing = None
        self.feed.holder = self._holder
        self.feed.jump(self._timeline.events(0, self.step, self._viewers))
        self._say_where()

    def _say_where(self) -> None:
        advice = self._advice() if self._hinting and self._mistakes is not None else None
        best = advice.view.hand.index(advice.ranking.best) if advice and advice.ranking else None
        for each in self.table.hand.slots:
            each.offer(advice if best is not None else None, selected=each.slot == best)
        self.table.narration.aside = _("Chances to survive:") if best is not None else ""
        if advice:
            self.table.prompt.say(advice.remark.words if advice.ranking else _("No card is safe."), "calm")
        elif self._mistakes and self.step in self._mistakes:
            self.table.prompt.say(self._mark(self._mistakes), "risky")
        else:
            self.table.prompt.say(self._progress(), "accent")

    def _advice(self) -> CardChoice:
        view, keys = self.feed.scene.view(self.feed.holder), [""] * HAND_SIZE
        choice = CardChoice(TurnContext(view, self.feed.narrator, keys, COACH))
        choice.hint()
        return choice

    def _mark(self, mistakes: dict[int, Decision]) -> str:
        mistake = mistakes[self.step]
        return self.feed.narrator.about(
            mistake.view.seat,
            _("Mistake {number} of {count}: you are about to play the {card}."),
            _("Mistake {number} of {count}: {name} is about to play the {card}."),
            number=list(mistakes).index(self.step) + 1,
            count=len(mistakes),
            card=card_name(mistake.played),
        )

    def _progress(self) -> str:
        step = _("Step {number} of {count}").format(number=self.step, count=self._timeline.last_step)
        if self._mistakes is None:
            return f"{step} · {_('The coach is looking…')}"
        return f"{step} · {counts.mistakes(len(self._mistakes))}"
