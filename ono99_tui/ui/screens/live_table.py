"""The table of a game in progress: the full screen's side of the `Presenter`."""

from collections.abc import Callable, Sequence

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event
from ono99_tui.engine.seats import Seat
from ono99_tui.front.choosing import Asked, CardChoice
from ono99_tui.front.notices import Notices
from ono99_tui.front.presenter import Presenter
from ono99_tui.table.link import Link
from ono99_tui.text import _
from ono99_tui.ui import keys
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.look import surroundings, too_small
from ono99_tui.ui.pacer import TEMPO, THINKING_SECONDS, Pacer
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.dialog import Dialog, Question
from ono99_tui.ui.screens.round_end import RoundEndDialog
from ono99_tui.ui.widgets.tabletop import Tabletop


class LiveTable(Tabletop):
    def __init__(
        self,
        link: Link,
        preferences: Preferences,
        notices: Notices,
        choice: Callable[[Asked], CardChoice] = CardChoice,
        thinking_seconds: float = THINKING_SECONDS,
    ) -> None:
        welcome = link.welcome
        super().__init__(Feed(welcome.rules, welcome.seats, welcome.own_seats))
        self.presenter = Presenter(link, self, lambda: preferences.settings, notices, choice)
        self.skipping = False
        self.hand.can_focus = bool(welcome.own_seats)
        self._link, self._preferences, self._thinking_seconds = link, preferences, thinking_seconds
        self._pacer = Pacer(self.feed, self._tempo, self._in_view)

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._pacer.look_again())

    def on_resize(self) -> None:
        self._pacer.look_again()

    def on_unmount(self) -> None:
        self.app.screen_change_signal.unsubscribe(self)
        self._link.close()

    async def ask(self, dialog: Dialog) -> str:
        await self._pacer.pause(0)
        return await self.app.push_screen_wait(dialog)

    @property
    def card_keys(self) -> Sequence[str]:
        return [keys.key_name(card, surroundings(self).keymap) for card in keys.CARDS]

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        if fresh:
            for event in events:
                await self.show(event)
        else:
            self.feed.jump(events)
        await self.wait_for_refresh()  # no bot is loaded before the table shows

    async def show(self, event: Event) -> None:
        await self._pacer.show(event)

    async def end_round(self, *, attended: bool) -> None:
        if attended:
            await self.ask(RoundEndDialog(self.feed))
        else:
            await self._pacer.pause(1.5)  # the hands lie face up on the seats

    def reseat(self, seats: Sequence[Seat]) -> None:
        self.feed.seats = seats

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        name = self.feed.narrator.names[seat]
        words = _("Pass the keyboard to {name}. Everyone else: no peeking!").format(name=name)
        self.feed.hand_to(seat)
        await self.ask(Question(name, words, {"ready": _("Show my cards")}, escape="menu"))
        self.feed.jump(seen)

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        await self._pacer.pause(0.5)
        self.feed.jump(seen)

    async def choose(self, choice: CardChoice) -> int:
        await self._pacer.pause(0)
        return await self.hand.ask(choice)

    async def call_sum(self, view: View, card: Card) -> None:
        from ono99_tui.ui.screens.sums import SumDialog

        await self.ask(SumDialog(view, card))

    async def offer_to_skip(self) -> None:
        buttons = {"skip": _("Skip to the result"), "watch": _("Watch")}
        question = Question(_("Only bots are left"), _("Do you want to see them finish?"), buttons)
        self.hand.can_focus = False  # which takes its keys off the key bar
        self.screen.set_focus(None)
        self.skipping = await self.ask(question) == "skip"
        self.refresh_bindings()

    async def wait_for_another(self) -> None:
        await self._pacer.pause(self._thinking_seconds)

    def _tempo(self) -> float:
        return 0 if self.skipping else TEMPO[self._preferences.settings.speed]

    def _in_view(self) -> bool:
        return self.is_attached and self.screen.is_active and not too_small(self.app.size)
