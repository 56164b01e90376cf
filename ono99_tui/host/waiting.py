"""Lets asynchronous code wait for a call that blocks, for the first of several tasks, or for a change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from threading import Thread
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but in a new daemon thread: it never waits for a pool or delays exit."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


async def first_of(*jobs: Coroutine[Any, Any, T]) -> T:
    """The result, or the error, of whichever ends first. The others are cancelled."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def forever() -> NoReturn:
    """For a job in `first_of` that must not be the one to end it."""
    while True:
        await asyncio.Future()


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
