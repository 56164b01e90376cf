"""Lets asynchronous code wait for a call that blocks, for the first of several tasks, or for a change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from threading import Thread
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Run `work` in a new daemon thread, and return its result.

    Unlike `asyncio.to_thread`, this never waits for a pool or delays the program's exit.
    """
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
    """Run the jobs together, and return or raise as the first one to end does. The others are cancelled."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def forever() -> NoReturn:
    """Wait until cancelled. This is for a job in `first_of` that must not be the one to end it."""
    while True:
        await asyncio.Future()


class ChangeSignal:
    """Wakes every task that is waiting for some state to change, each time that `notify` is called."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()

    def notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until the condition is true. It is checked now and after each change."""
        while not condition():
            await self._changed.wait()

    async def follow(self, read: Callable[[], T | None]) -> AsyncIterator[T]:
        """Yield each new value that `read` returns, now and after each change, until it returns `None`.

        A slow listener skips some values.
        """
        last = None
        while True:
            changed = self._changed
            if (now := read()) is None:
                return
            if now != last:
                yield (last := now)
            await changed.wait()
