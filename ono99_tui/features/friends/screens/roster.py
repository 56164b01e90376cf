"""Who has come to a hosted table, and the bots that fill it up."""

from rich.cells import cell_len
from textual.geometry import Size

from ono99_tui.features.friends.lobby import Presence
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import attendee_name, bot_names, role
from ono99_tui.text import _
from ono99_tui.text.names import shorten
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.portraits import likeness
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_ONE_COLUMN = 4


class Roster(CanvasWidget):
    ground = "panel"

    def __init__(self, state: LobbyState) -> None:
        super().__init__()
        self._state = state

    @property
    def _entries(self) -> list[tuple[str, str, str, str]]:
        """A mark, a name, its ink, and a word about them."""
        lobby, entries = self._state.lobby, []
        for each in lobby.attendees:
            mark, ink = ("●", "ink") if each.presence is Presence.HERE else ("○", "muted")
            entries.append((mark, attendee_name(each, lobby), ink, role(each, lobby)))
        bots = zip(lobby.bots, bot_names(lobby), strict=True)
        return entries + [("·", name, likeness(bot).ink, _("bot")) for bot, name in bots]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        count = len(self._entries)
        return count if count <= _ONE_COLUMN and viewport.height >= 20 else (count + 1) // 2

    def draw(self, canvas: Canvas) -> None:
        entries, rows = self._entries, max(canvas.height, 1)
        width = canvas.width // (1 if len(entries) <= rows else 2)
        for index, (mark, name, ink, note) in enumerate(entries):
            x, y = index // rows * width, index % rows
            canvas.text(x, y, mark, "calm" if mark == "●" else ink)
            end = canvas.text(x + 2, y, shorten(name, width - 3), ink, "bold")
            if end + 1 + cell_len(note) < x + width:
                canvas.text(end + 1, y, note, "risky" if mark == "○" else "muted")
