"""The lines of a menu, each with its key. It is one canvas, because every widget delays the first frame."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from ono99_tui.frontend.home import Entry, Line
from ono99_tui.text import N_
from ono99_tui.text.names import first_clauses, shorten
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.keys import SHORTCUTS, bind, is_free
from ono99_tui.ui.look import app_context
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_MARGIN = 4
"""The cells before a label: the cursor, and the key."""
_WIDEST_LABEL = 16


class MenuLines(CanvasWidget, can_focus=True):
    ground = "panel"
    BINDINGS = [
        bind("confirm", "press", N_("choose")),
        bind("select", "press"),
        bind("up", "move(-1)", N_("move")),
        bind("down", "move(1)", N_("move")),
        bind("left", "step(-1)", N_("move")),
        bind("right", "step(1)", N_("move")),
        *SHORTCUTS,
    ]

    def __init__(self, lines: Sequence[Line], chosen: Callable[[str], None], start: str = "") -> None:
        super().__init__()
        self.lines, self._chosen, self._at = lines, chosen, start

    @property
    def entry(self) -> Entry:
        """The one under the cursor."""
        return next((each for each in self._entries() if each.name == self._at), self.lines[0][0])

    def point_at(self, name: str) -> None:
        self._at = name
        self.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "shortcut":
            return any(self._key_of(each) == parameters[0] for each in self._entries())
        return action != "step" or len(self._line) > 1

    def action_press(self) -> None:
        self._chosen(self.entry.name)

    def action_shortcut(self, letter: str) -> None:
        self._chosen(next(each.name for each in self._entries() if each.key == letter))

    def action_move(self, by: int) -> None:
        self.point_at(self.lines[(self.lines.index(self._line) + by) % len(self.lines)][0].name)

    def action_step(self, by: int) -> None:
        self.point_at(self._line[(self._line.index(self.entry) + by) % len(self._line)].name)

    def draw(self, canvas: Canvas) -> None:
        for y, line in enumerate(self.lines):
            self.draw_line(canvas, Region(0, y, canvas.width, 1), line)

    def draw_line(self, canvas: Canvas, area: Region, line: Line, kept_free: int = 0) -> None:
        """`kept_free` is how many cells at its end the caller will draw in."""
        (first, *others), y = line, area.y
        label_width = min(_WIDEST_LABEL, max(cell_len(each[0].label) for each in self.lines) + 2)
        left = area.x + _MARGIN
        if line == self._line:
            canvas.text(area.x, y, "›", "accent", "bold")
        if others:
            canvas.text(left - 2, y, self._key_of(first), "calm", "bold")
            canvas.text(left, y, first.label, "ink", "bold")
            start = left + (label_width if first.label else 0) - 1
            canvas.hotspot(Region(area.x, y, start - area.x, 1), partial(self._chosen, first.name))
            self._draw_choices(canvas, Region(start, y, area.right - start, 1), line)
            return
        label_ink, detail_ink, key_ink = ("accent",) * 3 if line == self._line else ("ink", "muted", "calm")
        lit, on = ("reverse", "ground") if line == self._line else ("", None)
        canvas.text(left - 3, y, " " * (area.right - left + 3), label_ink, lit, on)
        canvas.text(left - 2, y, self._key_of(first), key_ink, f"bold {lit}", on)
        canvas.text(left, y, shorten(first.label, label_width - 1), label_ink, f"bold {lit}", on)
        detail = first_clauses(first.detail, area.right - left - label_width - kept_free)
        canvas.text(left + label_width, y, detail, detail_ink, lit, on)
        canvas.hotspot(area, partial(self._chosen, first.name))

    def _draw_choices(self, canvas: Canvas, area: Region, line: Line) -> None:
        x, spare = area.x, area.width - sum(cell_len(each.detail) + 3 for each in line)
        for each in line:
            key = "" if each is line[0] else self._key_of(each)  # the first is at the start of the line
            start, detail = canvas.text(x, area.y, key, "calm", "bold"), each.detail
            if each is line[0] and each.label:  # a long standing gives way to the choices after it
                detail = first_clauses(detail, cell_len(detail) + spare + 2)
            if each == self.entry:
                end = canvas.badge(start, area.y, f" {detail} ", "accent")
            else:
                end = canvas.text(start, area.y, f" {detail} ", "muted")
            canvas.hotspot(Region(x, area.y, end - x, 1), partial(self._chosen, each.name))
            x = end + max(0, min(3, spare // len(line)))

    @property
    def _line(self) -> Line:
        return next(line for line in self.lines if self.entry in line)

    def _entries(self) -> list[Entry]:
        return [entry for line in self.lines for entry in line]

    def _key_of(self, entry: Entry) -> str:
        return entry.key if is_free(entry.key, app_context(self).keymap) else ""
