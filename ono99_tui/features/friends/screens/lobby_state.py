"""Keeps the latest lobby for the screens."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple

from textual.widget import Widget

from ono99_tui.app.remarks import Ending
from ono99_tui.engine.record import Record
from ono99_tui.features.friends.connection import HostConnection, RoomConnection
from ono99_tui.features.friends.lobby import Attendee, Lobby
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences


class FinishedGame(NamedTuple):
    """Holds what the standings of a finished game show, so that they can be shown again."""

    record: Record
    series: str
    faces: Mapping[int, str]
    ending: Ending


class LobbyState:
    """Holds the connection and the latest lobby for all screens, and tells them when the lobby changes."""

    def __init__(
        self,
        lobby: Lobby,
        connection: RoomConnection,
        own: HostConnection | None,
        table: Settings,
        link: str = "",
    ) -> None:
        self.lobby, self.connection, self._link = lobby, connection, link
        self.own = own
        """This is the same connection if it is the host's, and `None` for a guest."""
        self.table = Preferences(table, lambda _changes: self.set_table())
        """These are the host's choices. They last as long as the room, and do not change the menu's."""
        self.farewell = ""
        """This says why the room has closed. It is empty until then."""
        self.last_result: FinishedGame | None = None
        self.go_on: asyncio.Event | None = None
        """Setting this event leaves the result for the next game.

        It is `None` unless that game is waiting.
        """
        self._listeners: dict[Widget, Callable[[], None]] = {}

    @property
    def link(self) -> str:
        return self.own.link if self.own else self._link

    @property
    def guests(self) -> tuple[Attendee, ...]:
        return self.lobby.attendees[1:]

    def set_table(self, *, hints: bool | None = None, watch: bool | None = None) -> None:
        """Send the host's choices to the room. An argument that is `None` keeps its current value."""
        hints = self.lobby.hints if hints is None else hints
        host = self.lobby.host
        host = host if watch is None else host._replace(watches=watch)
        if self.own:
            self.own.set_table(self.table.settings, hints=hints, watch=host.watches)
        # The next key may come before the updated lobby does.
        self.hear(self.lobby._replace(hints=hints, attendees=(host, *self.guests)))

    def listen(self, widget: Widget, listener: Callable[[], None]) -> None:
        """Call `listener` now, and after each change for as long as the widget is attached."""
        self._listeners[widget] = listener
        listener()

    def hear(self, lobby: Lobby) -> None:
        """Store a new lobby, and call the listeners."""
        self.lobby = lobby
        self._listeners = {widget: each for widget, each in self._listeners.items() if widget.is_attached}
        for listener in self._listeners.values():
            listener()
