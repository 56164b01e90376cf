"""The keys that work right now, from the screen's bindings. Each can be clicked."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Region

from ono99_tui.ui import keys
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.look import surroundings
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget


class KeyBar(CanvasWidget):
    def __init__(self, words: Callable[[Binding], str]) -> None:
        super().__init__()
        self._words = words

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def draw(self, canvas: Canvas) -> None:
        bindings = [active.binding for active in self.screen.active_bindings.values()]
        keymap = surroundings(self).keymap
        entries = [
            (keys.spell(ids, keymap), does) for does, ids in keys.legend(bindings, self._words).items()
        ]
        needed = sum(
            cell_len("".join(piece for piece, _id in pieces) + f" {does}") for pieces, does in entries
        )
        gap = max(1, min(4, (canvas.width - needed) // max(len(entries), 1)))
        x = max(0, (canvas.width - needed - gap * (len(entries) - 1)) // 2)
        for pieces, does in entries:
            for piece, id in pieces:
                x = self._write(canvas, x, piece, id, "accent", "bold")
            x = self._write(canvas, x + 1, does, pieces[0][1], "muted") + gap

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
