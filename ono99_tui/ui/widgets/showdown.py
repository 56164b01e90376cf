"""The wait at the end of a round, while the hands lie face up. This widget only handles the keys."""

import asyncio
import contextlib
from collections.abc import Callable

from textual.widget import Widget

from ono99_tui.text import N_, _
from ono99_tui.ui.keys import bind, key_name
from ono99_tui.ui.look import app_context
from ono99_tui.ui.repeat_guard import now


class Showdown(Widget):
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
        """Wait that long. With `None`, or once the player holds the wait, only the player can end it."""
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
        if self.held:
            self.action_go_on()
            return
        self.held = True
        key = key_name("confirm", app_context(self).keymap)
        self._say(_("Press {key} or click to go on.").format(key=key), "accent")
        self.refresh_bindings()
