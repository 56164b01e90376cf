"""Feeds a table's events to the screen no faster than the eye can follow."""

import asyncio
from collections.abc import AsyncIterator, Callable
from time import monotonic

from ono99_tui.engine.events import Event
from ono99_tui.frontend.moments import moments
from ono99_tui.settings.declarations import TEMPO, Settings
from ono99_tui.ui.feed import Feed

_FRAME_SECONDS = 1 / 30


class Pacer:
    def __init__(
        self,
        feed: Feed,
        settings: Callable[[], Settings],
        watched: Callable[[], bool] = lambda: True,
        behind: Callable[[], bool] | None = None,
    ) -> None:
        """Pass `behind` for a hosted game. It then skips ahead if late, and dialogs do not pause it."""
        self._behind = behind
        self.skipping = False
        self._feed, self._settings, self._watched = feed, settings, watched
        self._changed = asyncio.Event()
        self._overrun = 0.0

    @property
    def tempo(self) -> float:
        """What to multiply a length of time by."""
        return 0 if self.skipping or (self._behind and self._behind()) else TEMPO[self._settings().speed]

    def look_again(self) -> None:
        """Call this when the table may have come back into view."""
        self._changed.set()

    async def show(self, event: Event) -> None:
        """With reduced motion the result shows at once, and stays for as long as its moments would take."""
        script = moments(event, self._feed.scene) if self.tempo else []
        if not script or self._settings().reduced_motion:
            self._feed.publish(event)
            await self.pause(sum(seconds for _moment, seconds in script))
            return
        self._feed.publish(event, script[0][0])
        for moment, seconds in script:
            async for progress in self._frames(seconds):
                self._feed.advance(moment, progress)
        self._feed.advance(None)
        await self.pause(0)

    async def pause(self, seconds: float) -> None:
        """Wait that long at the current speed, and then for as long as the table is out of view."""
        async for _progress in self._frames(seconds):
            pass
        if not self._behind:
            await self.until_watched()

    async def until_watched(self) -> None:
        while not self._watched():
            self._changed.clear()
            await self._changed.wait()

    async def _frames(self, seconds: float) -> AsyncIterator[float]:
        """Yield the progress of each frame by the clock, so a slow machine drops frames and keeps pace."""
        start = monotonic() - self._overrun
        while (length := seconds * self.tempo) and (passed := monotonic() - start) < length:
            yield passed / length
            await asyncio.sleep(min(_FRAME_SECONDS, length - passed))
        if length:
            self._overrun = min(monotonic() - start - length, _FRAME_SECONDS)
