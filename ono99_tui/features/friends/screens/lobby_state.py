"""The latest lobby of a hosted table, for the screens that show it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple

from textual.widget import Widget

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import HostConnection, TableConnection
from ono99_tui.features.friends.lobby import Attendee, Lobby
from ono99_tui.frontend.ending import Ending
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences


class Result(NamedTuple):
    record: Record
    series: str
    faces: Mapping[int, str]
    ending: Ending


class LobbyState:
    def __init__(
        self,
        lobby: Lobby,
        connection: TableConnection,
        own: HostConnection | None,
        table: Settings,
        link: str = "",
    ) -> None:
        self.lobby, self.connection, self._link = lobby, connection, link
        self.own = own
        """The same connection, if it is the host's."""
        self.table = Preferences(table, lambda _changes: self.set_table())
        """The host's choices. They last as long as the table, and leave the menu's alone."""
        self.farewell = ""
        """Why the table has gone, once it has."""
        self.last_result: Result | None = None
        self.go_on: asyncio.Event | None = None
        """It is there while the next game waits for this player to leave the result."""
        self._listeners: dict[Widget, Callable[[], None]] = {}

    @property
    def link(self) -> str:
        return self.own.link if self.own else self._link

    @property
    def guests(self) -> tuple[Attendee, ...]:
        return self.lobby.attendees[1:]

    def set_table(self, *, hints: bool | None = None, watch: bool | None = None) -> None:
        hints = self.lobby.hints if hints is None else hints
        host = self.lobby.attendees[0]
        host = host if watch is None else host._replace(watches=watch)
        if self.own:
            self.own.set_table(self.table.settings, hints=hints, watch=host.watches)
        self.hear(
            self.lobby._replace(hints=hints, attendees=(host, *self.guests))
        )  # the next key may beat the news

    def listen(self, widget: Widget, listener: Callable[[], None]) -> None:
        """It is called now, and after each change for as long as the widget is there."""
        self._listeners[widget] = listener
        listener()

    def hear(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._listeners = {widget: each for widget, each in self._listeners.items() if widget.is_attached}
        for listener in self._listeners.values():
            listener()
