"""The keys that work right now, from the screen's bindings. Each can be clicked."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Region

from ono99_tui.text.names import shorten
from ono99_tui.ui import keys
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.look import app_context
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_LEAST_NEEDED_FIRST = [
    {"quit"},
    {"log", "faster", "slower"},
    {"show_hands"},
    {"up", "down"},
    {"left", "right"},
    {"hint"},
    {"friends"},
    {"next_mistake", "previous_mistake"},
    {"skip", "rematch"},
    {"confirm", "select"},
    set(keys.KEYS),
]
_LEAST_GAP, _MOST_GAP = 2, 4


class KeyBar(CanvasWidget):
    def __init__(self, words: Callable[[Binding], str], aside: Callable[[], int]) -> None:
        super().__init__()
        self._words, self._aside = words, aside

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def draw(self, canvas: Canvas) -> None:
        entries = self._entries(canvas.width)
        felt, needed = canvas.width - self._aside(), self._width(entries, gap=0)
        gap = max(_LEAST_GAP, min(_MOST_GAP, (felt - needed) // max(len(entries), 1)))
        x = max(0, (felt - self._width(entries, gap)) // 2)
        for does, ids in entries.items():
            for piece, id in keys.spell(ids, app_context(self).keymap):
                x = self._write(canvas, x, piece, id, "accent", "bold")
            clicked = None if ids[0] in keys.CARDS else ids[0]
            x = self._write(canvas, x + 1, shorten(does, canvas.width - x - 1), clicked, "muted") + gap

    def _entries(self, room: int) -> dict[str, list[str]]:
        """As many as fit. Help and the way out always stay."""
        entries = keys.legend((each.binding for each in self.screen.active_bindings.values()), self._words)
        kept = {"help", "back" if any("back" in ids for ids in entries.values()) else "quit"}
        for spare in _LEAST_NEEDED_FIRST:
            if self._width(entries, _LEAST_GAP) <= room:
                break
            entries = {does: ids for does, ids in entries.items() if ids[0] not in spare or kept & set(ids)}
        return entries

    def _width(self, entries: dict[str, list[str]], gap: int) -> int:
        keymap = app_context(self).keymap
        pieces = [piece for ids in entries.values() for piece, _id in keys.spell(ids, keymap)]
        return cell_len("".join(pieces) + "".join(f" {does}" for does in entries)) + gap * (len(entries) - 1)

    def _write(self, canvas: Canvas, x: int, text: str, id: str | None, ink: str, look: str = "") -> int:
        end = canvas.text(x, 0, text, ink, look)
        if id:
            canvas.hotspot(Region(x, 0, end - x, 1), partial(self._press, id))
        return end

    def _press(self, id: str) -> None:
        for active in self.screen.active_bindings.values():
            if active.binding.id == id:
                self.app.call_later(self.app.run_action, active.binding.action, active.node)
                return
