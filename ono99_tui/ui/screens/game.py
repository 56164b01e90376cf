"""A game at the table."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.binding import Binding

from ono99_tui.engine.record import Record
from ono99_tui.frontend.choosing import CardChoice, TurnContext
from ono99_tui.frontend.rivalry import Rivalry, rivalry_at
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import DECLARED, SPEEDS
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.link import Link
from ono99_tui.table.threads import in_thread
from ono99_tui.text import N_
from ono99_tui.ui import requests
from ono99_tui.ui.keys import QUIT, bind
from ono99_tui.ui.screens.live_table import LiveTable
from ono99_tui.ui.screens.table_page import TablePage
from ono99_tui.ui.widgets.hand import HINT, Hand

if TYPE_CHECKING:
    from ono99_tui.ui.screens.match_card import MatchCard

_CARD_SECONDS = 2.5
_AFTER_THE_FIRST_FRAME = 0.1
"""Seconds. The table shows first. `wait_for_refresh` will not do: it returns before the paint."""


class GameScreen(TablePage):
    table: LiveTable
    BINDINGS = [
        HINT,
        bind("skip", "skip", N_("skip to the result")),
        bind("log", "log", N_("log"), N_("log of the game")),
        bind("faster", "speed(1)", in_help=N_("faster, slower")),
        bind("slower", "speed(-1)", in_help=N_("faster, slower")),
        bind("help", "help", N_("help")),
        bind("back", "menu", N_("menu"), N_("save, go to the menu")),
    ]

    def __init__(
        self, link: Link, session: Session, choice: Callable[[TurnContext], CardChoice] = CardChoice
    ) -> None:
        super().__init__()
        self._mode = session.features.mode_of(link.welcome.kind)
        self.table = LiveTable(link, self._mode.table_label(link.welcome), session, choice)
        self._preferences, self._hints = session.preferences, link.welcome.hints
        self._session, self._welcome = session, link.welcome
        self._card: MatchCard | None = None
        self._rivalry: Rivalry | None = None

    @classmethod
    def all_bindings(cls) -> list[Binding]:
        return list(Binding.make_bindings([*Hand.BINDINGS, *cls.BINDINGS, QUIT]))

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("faster", "slower"):
            return DECLARED["speed"].offered()[self._preferences.settings.speed]
        if binding.id == "hint":
            return self._mode.hint_key
        return "" if binding.id == "hold" and self.table.showdown.held else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        table, presenter = self.table, self.table.presenter
        if action == "hint":
            return self._hints and not (presenter.watching or table.showdown.can_focus)
        return action != "skip" or (presenter.watching and (presenter.lost or not table.shared))

    def on_mount(self) -> None:
        self.work_on(self.follow_game)
        self.set_timer(_AFTER_THE_FIRST_FRAME, lambda: self.work_on(self._recall))

    async def _recall(self) -> None:
        """Look up the score with the characters. That can be slow, so nothing waits for it."""
        welcome = self._welcome
        if not any(seat.bot in CHARACTERS for seat in welcome.seats):
            return
        games = await self._session.history()
        self._rivalry = await in_thread(lambda: rivalry_at(welcome.seats, welcome.own_seats, games))
        self.table.feed.rivalry = self._rivalry
        if self._card:
            self._card.line_up.rivalry = self._rivalry

    async def _show_who_you_meet(self) -> None:
        await asyncio.sleep(_AFTER_THE_FIRST_FRAME)
        from ono99_tui.ui.screens.match_card import MatchCard

        welcome, seconds = self._welcome, _CARD_SECONDS * self.table.pacer.tempo
        self._card = MatchCard(welcome, self.table.feed.faces, seconds)
        self._card.line_up.rivalry = self._rivalry
        await self.table.ask(self._card)
        self._card = None

    async def follow_game(self) -> None:
        if self._welcome.new and not self._welcome.shared and self.table.pacer.tempo:
            await self._show_who_you_meet()
        record = await self.table.presenter.follow_game()
        await self.table.pacer.until_watched()
        self.show_result(record)

    def show_result(self, record: Record) -> None:
        self.post_message(requests.ShowResult(record))

    def action_skip(self) -> None:
        self.table.pacer.skipping = True
        self.table.showdown.action_go_on()

    def action_speed(self, step: int) -> None:
        index = SPEEDS.index(self._preferences.settings.speed) + step
        self._preferences.change(speed=SPEEDS[max(0, min(index, len(SPEEDS) - 1))])
        self.refresh_bindings()

    def action_help(self) -> None:
        scene = self.table.feed.scene
        self.post_message(requests.Explain(scene.rules, scene.players_left, self.all_bindings()))

    def action_menu(self) -> None:
        self.post_message(requests.Open("menu"))
