"""Feeds a table's events to the screen no faster than the eye can follow."""

import asyncio
from collections.abc import Callable

from ono99_tui.engine import Card, events
from ono99_tui.engine.events import Event
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.widgets.flying_card import FLIGHT_SECONDS

TEMPO = {"slow": 2.2, "normal": 1.0, "fast": 0.4, "instant": 0.0}
THINKING_SECONDS = 0.28


def _seconds_after(event: Event, deal_is_done: bool) -> float:
    match event:
        case events.Played(card=Card.NINETY_NINE):
            return 0.9
        case events.Played():
            return FLIGHT_SECONDS
        case events.Dealt() if deal_is_done:
            return 0.45
        case events.Swapped() | events.Reshuffled():
            return 0.5
        case events.Busted() | events.Stuck() | events.TokenLost() | events.WentOut():
            return 0.9
        case events.Won():
            return 1.6
    return 0


class Pacer:
    def __init__(self, feed: Feed, tempo: Callable[[], float], watched: Callable[[], bool]) -> None:
        self._feed, self._tempo, self._watched = feed, tempo, watched
        self._news = asyncio.Event()

    def look_again(self) -> None:
        """Call this when the table may have come back into view."""
        self._news.set()

    async def show(self, event: Event) -> None:
        self._feed.publish(event, self._tempo())
        scene = self._feed.scene
        await self.pause(_seconds_after(event, sum(map(bool, scene.hands)) + len(scene.out) == scene.players))

    async def pause(self, seconds: float) -> None:
        """Wait that long at the current speed, and then for as long as the table is out of view."""
        if seconds := seconds * self._tempo():
            await asyncio.sleep(seconds)
        while not self._watched():
            self._news.clear()
            await self._news.wait()
