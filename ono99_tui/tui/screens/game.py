"""Shows a game in progress. Its `LiveTable` is the full screen's `Display` for the `Presenter`."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Click
from textual.geometry import clamp
from textual.widget import Widget

from ono99_tui.app.choosing import CardChoice, Sum, TurnContext, TurnKeys
from ono99_tui.app.moments import SHOWDOWN_SECONDS, thinking_seconds
from ono99_tui.app.presenter import Presenter
from ono99_tui.app.scores import Rivalry, rivalry_at
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Record, Seat
from ono99_tui.host.link import Link
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _
from ono99_tui.settings.declarations import DECLARED, SPEEDS, TEMPO
from ono99_tui.tui.context import Explain, Open, ShowResult, app_context, too_small
from ono99_tui.tui.feed import Feed, Pacer
from ono99_tui.tui.keys import QUIT, bind, key_name, now, turn_keys
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.screens.table import Note, TableScreen
from ono99_tui.tui.widgets.hand import HINT, Hand
from ono99_tui.tui.widgets.tabletop import Tabletop

if TYPE_CHECKING:
    from ono99_tui.tui.screens.match_card import MatchCard


class Showdown(Widget):
    """A `Showdown` is an invisible widget that takes the keys while the hands lie face up after a round."""

    BINDINGS = [
        bind("confirm", "go_on", N_("go on")),
        bind("hold", "hold", N_("wait")),
    ]

    def __init__(self, say: Callable[[str, str], None]) -> None:
        super().__init__()
        self.ready_at = 0.0
        self.held = False
        self._say, self._over = say, asyncio.Event()

    async def wait(self, seconds: float | None) -> None:
        """Wait that long, or until the player goes on.

        If `seconds` is `None`, or once the player presses the key to hold, only the player can end the wait.
        """
        screen, focused = self.screen, self.screen.focused
        self._over.clear()
        self.can_focus, self.ready_at = True, now()
        screen.set_focus(self)
        if seconds is None:
            self.action_hold()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._over.wait(), seconds)
        if self.held:
            await self._over.wait()
        self.can_focus = self.held = False
        self._say("", "ink")
        screen.set_focus(focused)

    def action_go_on(self) -> None:
        self._over.set()

    def action_hold(self) -> None:
        """Make the wait last until the player ends it, or end it if it is already held."""
        if self.held:
            self.action_go_on()
            return
        self.held = True
        key = key_name("confirm", app_context(self).keymap)
        self._say(_("Press {key} or click to go on.").format(key=key), "accent")
        self.refresh_bindings()


_PRAISE_SECONDS = 2.5


class LiveTable(Tabletop):
    """A `LiveTable` is a `Tabletop` that shows a link's game, and asks the player for their cards.

    It is the `Display` of its own `Presenter`, and that protocol says when each method is called.
    `reading_seconds` is an extra pause before someone else's play.
    """

    def __init__(
        self,
        link: Link,
        label: str,
        session: Session,
        choice: Callable[[TurnContext], CardChoice] = CardChoice,
        reading_seconds: float = 0,
    ) -> None:
        welcome = link.welcome
        feed = Feed(
            welcome.rules,
            welcome.seats,
            welcome.own_seats,
            remarks=session.settings.remarks,
            face_at=session.face_at,
        )
        self.hosted = welcome.hosted
        super().__init__(feed, label, spectating=self.hosted and not welcome.own_seats)
        self.presenter = Presenter(link, self, session, choice)
        behind = (lambda: self.presenter.behind) if self.hosted else None
        self.pacer = Pacer(self.feed, lambda: session.settings, self._in_view, behind)
        self.showdown = Showdown(self.prompt.say)
        self.hand.can_focus = bool(welcome.own_seats)
        self._link, self._reading_seconds = link, reading_seconds

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.showdown

    def on_click(self, event: Click) -> None:
        if event.chain == 1 and event.time >= self.showdown.ready_at:
            self.showdown.action_go_on()

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self.pacer.look_again())

    def on_resize(self) -> None:
        self.pacer.look_again()

    def on_unmount(self) -> None:
        self.app.screen_change_signal.unsubscribe(self)
        self._link.close()

    async def ask(self, dialog: Dialog) -> str:
        """Open a dialog once the table is in view, and return its answer. Cancelling this closes it."""
        await self.pacer.until_watched()
        try:
            # `push_screen_wait` would run the app's pending callbacks in this worker, so cancelling the
            # worker would cancel them too.
            return await asyncio.shield(self.app.push_screen(dialog, wait_for_dismiss=True))
        except asyncio.CancelledError:
            # A bot has played for this person meanwhile. The dialog's help may be open above it.
            while self.app.is_running and dialog in self.app.screen_stack:
                self.app.pop_screen()
            raise

    async def note(
        self, heading: str, words: str, buttons: Mapping[str, str], escape: str | None = None
    ) -> str:
        """Show a `Note` over the hand, and return the name of the button that was chosen."""
        return await self.ask(Note(lambda: self.plan, heading, words, buttons, escape))

    @property
    def turn_keys(self) -> TurnKeys:
        return turn_keys(app_context(self).keymap)

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        if fresh:
            for event in events:
                await self.show(event)
        else:
            self.feed.jump(events)
        if self.is_running:  # A quick key may have closed the screen already.
            await self.wait_for_refresh()  # This keeps any bot from loading before the table shows.

    async def show(self, event: Event) -> None:
        await self.pacer.show(event)

    async def end_round(self, *, lost_here: bool) -> None:
        """Leave the hands face up for a moment, or until a key or click if someone here lost the round."""
        # Even at the highest speed, someone who is still playing gets a glimpse of the hands.
        hurried = self.presenter.watching or (self.hosted and self.presenter.behind)
        tempo = self.pacer.tempo if hurried else max(self.pacer.tempo, TEMPO["fast"])
        if lost_here or tempo:
            await self.showdown.wait(None if lost_here else SHOWDOWN_SECONDS * tempo)
        await self.pacer.pause(0)

    def reseat(self, seats: Sequence[Seat]) -> None:
        self.feed.seats = seats

    def introduce(self, seat: int, face: str) -> None:
        """Store the face that an outside bot supplied for its seat."""
        self.feed.supplied_faces[seat] = face

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        name = self.feed.narrator.names[seat]
        words = _("Pass the keyboard to {name}. Everyone else: no peeking!").format(name=name)
        self.feed.hand_to(seat)
        await self.note(name, words, {"ready": _("Show my cards")}, escape="menu")
        self.feed.jump(seen)

    async def turn_to(self, seat: int) -> None:
        if seat != self.feed.holder:
            await self.pacer.pause(0.5)  # This leaves time to see the card that was just drawn.
            self.feed.hand_to(seat)

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        """Pause briefly, and then show the game as `seen`, to hide the hand before the next person's turn."""
        await self.pacer.pause(0.5)
        self.feed.jump(seen)

    async def choose(self, choice: CardChoice) -> int:
        await self.pacer.pause(0)
        return await self.hand.ask(choice)

    async def call_sum(self, sum: Sum) -> None:
        """Ask the player to work out the new total, and praise a right answer."""
        from ono99_tui.tui.screens.sums import SumDialog

        if await self.ask(SumDialog(lambda: self.plan, sum)) == "right":
            await self._praise(sum.praise)

    async def _praise(self, words: str) -> None:
        """Show praise in the prompt for a few seconds, and hold up play for a moment."""
        praise = f"★ {words}"
        self.prompt.say(praise, "calm")
        # The praise stays while play goes on. Pause briefly, so the next prompt cannot replace it unread.
        self.set_timer(_PRAISE_SECONDS, lambda: self._take_back(praise))
        await asyncio.sleep(0.7 * max(self.pacer.tempo, TEMPO["fast"]))

    def _take_back(self, words: str) -> None:
        """Clear the prompt if it still shows these words."""
        if self.prompt.words[0] == words:
            self.prompt.say("")

    async def offer_to_skip(self) -> None:
        """Ask whether to watch the bots finish the game, or to skip to the result."""
        buttons = {"skip": _("Skip to the result"), "watch": _("Watch")}
        self.hand.can_focus = False  # This takes the hand's keys off the key bar.
        self.screen.set_focus(None)
        answer = await self.note(_("Only bots are left"), _("Do you want to see them finish?"), buttons)
        self.pacer.skipping = answer == "skip"
        self.refresh_bindings()

    async def wait_before_next_play(self) -> None:
        """Pause before someone else's play is shown."""
        await self.pacer.pause(thinking_seconds(self.feed.scene) + self._reading_seconds)

    def _in_view(self) -> bool:
        return self.is_attached and self.screen.is_active and not too_small(self.app.size)


_CARD_SECONDS = 2.5
_AFTER_THE_FIRST_FRAME = 0.1
"""Other work waits this many seconds, so that the table shows first.

`wait_for_refresh` will not do, because it returns before the paint.
"""


class GameScreen(TableScreen):
    """A `GameScreen` shows one game on a `LiveTable`, with the keys for hints, speed, the log and help."""

    table: LiveTable
    BINDINGS = [
        HINT,
        bind("skip", "skip", N_("skip to the result")),
        bind("log", "log", N_("log"), N_("log of the game")),
        bind("faster", "speed(1)", in_help=N_("faster, slower")),
        bind("slower", "speed(-1)", in_help=N_("faster, slower")),
        bind("back", "menu", N_("menu"), N_("save, go to the menu")),
    ]

    def __init__(
        self, link: Link, session: Session, choice: Callable[[TurnContext], CardChoice] = CardChoice
    ) -> None:
        super().__init__()
        mode = session.features.mode_of(link.welcome.kind)
        self.table = LiveTable(link, mode.table_label(link.welcome), session, choice)
        self._preferences, self._hints = session.preferences, link.welcome.hints
        self._session, self._welcome = session, link.welcome
        self._card: MatchCard | None = None
        self._rivalry: Rivalry | None = None

    @classmethod
    def all_bindings(cls) -> list[Binding]:
        """Return every key binding that works during a game, for the help dialog."""
        return list(Binding.make_bindings([*Hand.BINDINGS, *cls.BINDINGS, QUIT]))

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("faster", "slower"):
            return DECLARED["speed"].offered()[self._preferences.settings.speed]
        return "" if binding.id == "hold" and self.table.showdown.held else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table, presenter = self.table, self.table.presenter
        if action == "hint":
            return self._hints and not (presenter.watching or table.showdown.can_focus)
        return action != "skip" or (presenter.watching and (presenter.lost or not table.hosted))

    def on_mount(self) -> None:
        self.work_on(self.follow_game)
        self.set_timer(_AFTER_THE_FIRST_FRAME, lambda: self.work_on(self._recall))

    async def _recall(self) -> None:
        """Look up the player's score against the characters. That can be slow, so nothing waits for it."""
        welcome = self._welcome
        if not any(seat.bot in CHARACTERS for seat in welcome.seats):
            return
        games = await self._session.history()
        self._rivalry = await in_thread(lambda: rivalry_at(welcome.seats, welcome.own_seats, games))
        self.table.feed.rivalry = self._rivalry
        if self._card:
            self._card.line_up.rivalry = self._rivalry

    async def _show_who_you_meet(self) -> None:
        """Show the `MatchCard` that introduces the players, and wait until it closes."""
        await asyncio.sleep(_AFTER_THE_FIRST_FRAME)
        from ono99_tui.tui.screens.match_card import MatchCard

        welcome, seconds = self._welcome, _CARD_SECONDS * self.table.pacer.tempo
        self._card = MatchCard(welcome, self.table.feed.faces, seconds)
        self._card.line_up.rivalry = self._rivalry
        await self.table.ask(self._card)
        self._card = None

    async def follow_game(self) -> None:
        """Show the game until it ends, and then show its result."""
        if self._welcome.new and not self._welcome.hosted and self.table.pacer.tempo:
            await self._show_who_you_meet()
        record = await self.table.presenter.follow_game()
        await self.table.pacer.until_watched()
        self.show_result(record)

    def show_result(self, record: Record) -> None:
        self.post_message(ShowResult(record))

    def action_skip(self) -> None:
        self.table.pacer.skipping = True
        self.table.showdown.action_go_on()

    def action_speed(self, step: int) -> None:
        index = SPEEDS.index(self._preferences.settings.speed) + step
        self._preferences.change(speed=SPEEDS[clamp(index, 0, len(SPEEDS) - 1)])
        self.refresh_bindings()

    def explanation(self) -> Explain:
        bindings = self.all_bindings()
        if not self._welcome.own_seats:  # Someone who watches has no cards to play, and no game to save.
            bindings = [
                replace(each, tooltip=each.description or each.tooltip)
                for each in bindings
                if each not in (*Hand.BINDINGS, HINT)
            ]
        return replace(super().explanation(), bindings=bindings)

    def action_menu(self) -> None:
        self.post_message(Open("menu"))
