"""A link to a host in the same process."""

import asyncio
from collections.abc import Callable

from ono99_tui.table.link import Command, Happened, Update, Welcome


class LocalLink:
    """The host only ever adds to its queue, so no front end can hold up or break the host."""

    def __init__(
        self,
        welcome: Welcome,
        on_command: Callable[["LocalLink", Command], None],
        save: Callable[[], bool],
        on_close: Callable[["LocalLink"], None],
    ) -> None:
        self.welcome, self.save = welcome, save
        self._on_command, self._on_close = on_command, on_close
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._closed = False
        self.latest_move = 0

    def deliver(self, update: Update | Exception) -> None:
        """An exception is raised by `receive`, once all that came before it has been received."""
        if isinstance(update, Happened):
            self.latest_move = update.move
        self._updates.put_nowait(update)

    async def receive(self) -> Update:
        update = await self._updates.get()
        if isinstance(update, Exception):
            raise update
        return update

    def send(self, command: Command) -> None:
        if not self._closed:
            self._on_command(self, command)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._on_close(self)
