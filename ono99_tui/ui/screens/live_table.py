"""The table of a game in progress: the full screen's side of the `Presenter`."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.events import Click

from ono99_tui.engine.events import Event
from ono99_tui.engine.seats import Seat
from ono99_tui.frontend.choosing import CardChoice, TurnContext
from ono99_tui.frontend.moments import SHOWDOWN_SECONDS, thinking_seconds
from ono99_tui.frontend.presenter import Presenter
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.table.link import Link
from ono99_tui.text import _
from ono99_tui.ui import keys
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.look import app_context, too_small
from ono99_tui.ui.pacer import Pacer
from ono99_tui.ui.widgets.showdown import Showdown
from ono99_tui.ui.widgets.tabletop import Tabletop

if TYPE_CHECKING:  # dialogs are imported when they open, so that the first frame need not wait
    from ono99_tui.frontend.sums import Sum
    from ono99_tui.ui.screens.dialog import Dialog

_PRAISE_SECONDS = 2.5


class LiveTable(Tabletop):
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
        self.shared = welcome.shared
        super().__init__(feed, label, for_the_room=self.shared and not welcome.own_seats)
        self.presenter = Presenter(link, self, session, choice)
        behind = (lambda: self.presenter.behind) if self.shared else None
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

    async def ask(self, dialog: "Dialog") -> str:
        await self.pacer.until_watched()
        try:
            # Not `push_screen_wait`: it runs the app's pending callbacks in this worker, so cancelling the
            # worker would cancel them too.
            return await asyncio.shield(self.app.push_screen(dialog, wait_for_dismiss=True))
        except asyncio.CancelledError:
            if self.app.is_running and dialog.is_active:  # a bot has played for you meanwhile
                self.app.pop_screen()
            raise

    async def note(
        self, heading: str, words: str, buttons: Mapping[str, str], escape: str | None = None
    ) -> str:
        from ono99_tui.ui.screens.note import Note

        return await self.ask(Note(lambda: self.plan, heading, words, buttons, escape))

    @property
    def card_keys(self) -> Sequence[str]:
        return [keys.key_name(card, app_context(self).keymap) for card in keys.CARDS]

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        if fresh:
            for event in events:
                await self.show(event)
        else:
            self.feed.jump(events)
        if self.is_running:  # a quick key may have left it already
            await self.wait_for_refresh()  # no bot is loaded before the table shows

    async def show(self, event: Event) -> None:
        await self.pacer.show(event)

    async def end_round(self, *, lost_here: bool) -> None:
        # Even at the highest speed, someone who is still playing gets a glimpse.
        hurried = self.presenter.watching or (self.shared and self.presenter.behind)
        tempo = self.pacer.tempo if hurried else max(self.pacer.tempo, TEMPO["fast"])
        if lost_here or tempo:
            await self.showdown.wait(None if lost_here else SHOWDOWN_SECONDS * tempo)
        await self.pacer.pause(0)

    def reseat(self, seats: Sequence[Seat]) -> None:
        self.feed.seats = seats

    def introduce(self, seat: int, face: str) -> None:
        self.feed.bot_faces[seat] = face

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        name = self.feed.narrator.names[seat]
        words = _("Pass the keyboard to {name}. Everyone else: no peeking!").format(name=name)
        self.feed.hand_to(seat)
        await self.note(name, words, {"ready": _("Show my cards")}, escape="menu")
        self.feed.jump(seen)

    async def turn_to(self, seat: int) -> None:
        if seat != self.feed.holder:
            await self.pacer.pause(0.5)  # for a look at the card that was just drawn
            self.feed.hand_to(seat)

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        await self.pacer.pause(0.5)
        self.feed.jump(seen)

    async def choose(self, choice: CardChoice) -> int:
        await self.pacer.pause(0)
        return await self.hand.ask(choice)

    async def call_sum(self, sum: "Sum") -> None:
        from ono99_tui.ui.screens.sums import SumDialog

        if await self.ask(SumDialog(lambda: self.plan, sum)) == "right":
            await self.praise(sum.praise, pause=0.7)

    async def praise(self, words: str, pause: float = 1.4) -> None:
        praise = f"★ {words}"
        self.prompt.say(praise, "calm")
        # The praise stays while play goes on. Pause briefly, so the next prompt cannot replace it unread.
        self.set_timer(_PRAISE_SECONDS, lambda: self._take_back(praise))
        await asyncio.sleep(pause * max(self.pacer.tempo, TEMPO["fast"]))

    def _take_back(self, words: str) -> None:
        if self.prompt.words[0] == words:
            self.prompt.say("")

    async def offer_to_skip(self) -> None:
        buttons = {"skip": _("Skip to the result"), "watch": _("Watch")}
        self.hand.can_focus = False  # which takes its keys off the key bar
        self.screen.set_focus(None)
        answer = await self.note(_("Only bots are left"), _("Do you want to see them finish?"), buttons)
        self.pacer.skipping = answer == "skip"
        self.refresh_bindings()

    async def wait_for_another(self) -> None:
        await self.pacer.pause(thinking_seconds(self.feed.scene) + self._reading_seconds)

    def _in_view(self) -> bool:
        return self.is_attached and self.screen.is_active and not too_small(self.app.size)
