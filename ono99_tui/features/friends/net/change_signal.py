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

    async def follow(self, read: Callable[[], T]) -> AsyncIterator[T]:
        """What `read` gives now, and whenever that has changed. A slow listener skips to the latest."""
        last = read()
        yield last
        while True:
            await self.until(lambda: read() != last)
            yield (last := read())
