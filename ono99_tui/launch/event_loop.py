"""The event loop that both front ends run on. It is the same on every system."""

import asyncio
import errno
import signal
import socket
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from typing import Any


def run(front_end: Coroutine[Any, Any, object]) -> None:
    """Like `asyncio.run`, whose loop on Windows stops listening for good once a caller resets a connection.

    That is https://github.com/python/cpython/issues/93821.
    """
    woken, waker = socket.socketpair()
    with woken, waker, ExitStack() as undo, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        loop = runner.get_loop()
        loop.set_exception_handler(_report_unless_reset)
        # A signal must wake the loop. Windows' `select` sleeps through Ctrl+C, and so does any other if the
        # signal goes to another thread.
        waker.setblocking(False)
        loop.add_reader(woken, woken.recv, 64)
        with suppress(ValueError):  # only the main thread handles signals
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(waker.fileno()))
        runner.run(front_end)


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, accepting a caller who has already hung up is an error, which asyncio would print."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)
