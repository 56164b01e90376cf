"""A game at the table. The `Table` runs it; this screen shows it and asks the people."""

import asyncio

from textual.binding import Binding

from ono99_tui.engine import Card, View, events
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import SPEEDS
from ono99_tui.table.seating import new_game
from ono99_tui.table.table import Table
from ono99_tui.text import _, advice
from ono99_tui.text.names import speed_name
from ono99_tui.text.tables import deal_number
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.pacer import TEMPO, THINKING_SECONDS, Pacer
from ono99_tui.ui.screens.choosing import ChoosingStage
from ono99_tui.ui.screens.dialog import Dialog, Question
from ono99_tui.ui.screens.standings import StandingsDialog
from ono99_tui.ui.screens.summary import SummaryDialog
from ono99_tui.ui.widgets.captions import KeyBar, KeyHint


class TableScreen(ChoosingStage[None]):
    BINDINGS = [
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("s", "skip"),
        Binding("escape", "menu"),
    ]

    def __init__(self, table: Table, file: SaveFile | None, label: str | None = None) -> None:
        super().__init__(Feed(table.rules, table.seats), label or deal_number(table.seed))
        self.table = table
        self._file = file
        self._skipping = False
        self._watching = not table.people
        """Whether only bots are left, and the people have been asked what they want."""
        self.pacer = Pacer(self.feed, self._tempo, lambda: self.app.screen is self and not self.app.too_small)
        viewer = table.people[0] if len(table.people) == 1 else None
        self._subscription = table.subscribe(self.pacer.queue.append, viewer)
        if table.record.plays:
            self.feed.jump(table.events(viewer))
        else:
            self.pacer.queue.extend(table.events(viewer))

    def key_hints(self) -> list[KeyHint]:
        playing = [KeyHint("1-4", _("play")), KeyHint("h", _("hint"), "h")]
        first = [KeyHint("s", _("skip to the result"), "s")] if self._watching else playing
        return [
            *first,
            KeyHint("l", _("log"), "l"),
            KeyHint("+/-", speed_name(self.app.settings.speed), "plus"),
            KeyHint("?", _("help"), "question_mark"),
            KeyHint("Esc", _("menu"), "escape"),
            KeyHint("q", _("quit"), "q"),
        ]

    def on_mount(self) -> None:
        if self._file:
            self._file.follow(self.table, self.app.cannot_save)
        self.run_worker(self.run_game())

    def on_unmount(self) -> None:
        self.table.close()
        if self._file:
            self._file.close()

    def on_screen_resume(self) -> None:
        self.pacer.look_again()

    def on_resize(self) -> None:
        self.pacer.look_again()

    def action_speed(self, step: int) -> None:
        index = SPEEDS.index(self.app.settings.speed) + step
        self.app.change(speed=SPEEDS[max(0, min(index, len(SPEEDS) - 1))])
        self.query_one(KeyBar).hints = self.key_hints()

    def action_hint(self) -> None:
        if self.view.hand.view:
            self.table.mark_helped()
            super().action_hint()

    def doubt(self, view: View, card: Card) -> str | None:
        return advice.doubt(view, card, tutor=self.app.settings.tutor)

    def action_skip(self) -> None:
        self._skipping = self._watching

    def action_menu(self) -> None:
        if self._file and self._file.failed:
            buttons = {"leave": _("Leave"), "stay": _("Play on")}
            question = Question(
                _("Leave this game?"), _("It could not be saved, so it will be lost."), buttons
            )
            self.app.push_screen(question, lambda answer: self._leave() if answer == "leave" else None)
        else:
            self._leave()

    def _leave(self) -> None:
        if self._file:
            self._file.close()  # now, so that the menu finds it free to continue
        self.workers.cancel_node(self)
        self.app.open_menu()

    async def ask(self, dialog: Dialog) -> str:
        await self.pacer.pause(0)
        return await self.app.push_screen_wait(dialog)

    async def run_game(self) -> None:
        await self.wait_for_refresh()  # no bot is loaded before the table shows
        while True:
            await self.catch_up()
            if (seat := self.table.to_play) is None:
                break
            if seat in self.table.people:
                await self._persons_turn(seat)
            else:
                await self._bots_turn()
        await self._finish()

    async def catch_up(self) -> None:
        """Show all that the table has done since the last look."""
        while self.table.stand_ins:
            self.feed.seats = self.table.seats
            self.app.warn(self.feed.narrator.stand_in(self.table.stand_ins.popleft()))
        while self.pacer.queue:
            if isinstance(await self.pacer.show_next(), events.RoundEnded):
                await self.end_round()
        await self.pacer.pause(0)

    async def _persons_turn(self, seat: int) -> None:
        if self._subscription.seat != seat:
            await self._hand_over(seat)
        view = self.table.view(seat)
        sums = self.app.settings.sums
        slot = await self.choose(view, totals=not sums)
        if self.app.settings.tutor:
            self.table.mark_helped()
        if sums:
            from ono99_tui.ui.screens.sums import SumDialog

            await self.ask(SumDialog(view, view.hand[slot]))
        self.table.play(view.move, view.hand[slot], slot)
        if not self.table.plays_again(view):
            await self._put_hand_down()

    async def _hand_over(self, seat: int) -> None:
        name = self.feed.narrator.names[seat]
        words = _("Pass the keyboard to {name}. Everyone else: no peeking!").format(name=name)
        self._show_hand(None, holder=seat)
        while await self.ask(Question(name, words, {"ready": _("Show my cards")}, escape="menu")) == "menu":
            self.action_menu()
        self._show_hand(seat, holder=seat)

    async def _put_hand_down(self) -> None:
        """At a shared keyboard: let the player see their new card, and then hide the hand."""
        if len(self.table.people) < 2:
            return
        queue = self.pacer.queue
        while queue and isinstance(
            queue[0], events.Played | events.Swapped | events.Reshuffled | events.Drew
        ):
            await self.pacer.show_next()
        await self.pacer.pause(0.5)
        self._show_hand(None, self.feed.holder)

    def _show_hand(self, viewer: int | None, holder: int) -> None:
        """From now on, see the game as `viewer` does, with the events that are still to be shown."""
        self._subscription.seat, self.feed.holder = viewer, holder
        happened = self.table.events(viewer)
        shown = len(happened) - len(self.pacer.queue)
        self.pacer.queue.clear()
        self.pacer.queue.extend(happened[shown:])
        self.feed.jump(happened[:shown])

    async def _bots_turn(self) -> None:
        if not self.table.people_in and not self._watching:
            await self._offer_to_skip()
        answer, _paused = await asyncio.gather(
            asyncio.to_thread(self.table.ask_bot), self.pacer.pause(THINKING_SECONDS)
        )
        await self.pacer.pause(0)
        self.table.play(*answer)

    async def _offer_to_skip(self) -> None:
        buttons = {"skip": _("Skip to the result"), "watch": _("Watch")}
        answer = await self.ask(
            Question(_("Only bots are left"), _("Do you want to see them finish?"), buttons)
        )
        self._watching, self._skipping = True, answer == "skip"
        self.query_one(KeyBar).hints = self.key_hints()

    async def end_round(self) -> None:
        if self._watching:
            await self.pacer.pause(1.5)  # the hands lie face up on the seats
        else:
            await self.ask(SummaryDialog(self.feed))

    async def _finish(self) -> None:
        match await self.ask(StandingsDialog(self.feed, self.table.record)):
            case "rematch":
                self.app.play(new_game(self.table.rules, self.table.record.seats))
            case _:
                self.app.open_menu()

    def _tempo(self) -> float:
        return 0 if self._skipping else TEMPO[self.app.settings.speed]
