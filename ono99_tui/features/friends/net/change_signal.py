"""Waiting for a change, for any number of listeners."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

T = TypeVar("T")


class ChangeSignal:
    def __init__(self) -> None:
        self._changed = asyncio.Event()

    def notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def follow(self, read: Callable[[], T | None]) -> AsyncIterator[T]:
        """What `read` gives now and after each change, until that is `None`. A slow listener skips some."""
        last = None
        while True:
            changed = self._changed
            if (now := read()) is None:
                return
            if now != last:
                yield (last := now)
            await changed.wait()
