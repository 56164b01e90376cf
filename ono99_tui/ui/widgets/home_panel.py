"""The menu's panel: the player's face, the lines, and the difficulty beside Play."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from ono99_tui.frontend.home import Line
from ono99_tui.settings.preferences import Preferences
from ono99_tui.table.cast import LEVELS
from ono99_tui.table.faces import USUAL_FACE
from ono99_tui.text import _
from ono99_tui.text.names import bot_name
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.portraits import PORTRAIT, draw_portrait, portrait_size
from ono99_tui.ui.widgets.menu_lines import MenuLines

SPACING = 4
"""The rows that a roomy panel has beyond its lines: a frame, and a gap inside its first and last line."""
_LEAST_FOR_LINES = 56


class HomePanel(MenuLines):
    def __init__(
        self,
        lines: Sequence[Line],
        chosen: Callable[[str], None],
        start: str,
        preferences: Preferences,
        changed: Callable[[], None],
    ) -> None:
        super().__init__(lines, chosen, start)
        self._preferences, self._changed = preferences, changed
        self.face = USUAL_FACE

    def point_at(self, name: str) -> None:
        super().point_at(name)
        self._changed()

    @property
    def arrows_set_level(self) -> bool:
        return not super().check_action("step", ())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "step" or super().check_action(action, parameters)

    def action_step(self, by: int) -> None:
        if self.arrows_set_level:
            self._step_level(by)
        else:
            super().action_step(by)

    def _step_level(self, by: int) -> None:
        settings = self._preferences.settings
        level = (
            LEVELS[(LEVELS.index(settings.level) + by) % len(LEVELS)]
            if settings.level in LEVELS
            else LEVELS[0]
        )
        self._preferences.change(seats=settings.seats_at(level))
        self.point_at("play")

    def draw(self, canvas: Canvas) -> None:
        roomy, area = canvas.height >= len(self.lines) + SPACING, canvas.area
        if roomy:
            canvas.box(area, "line")
            area = area.shrink((1, 2, 1, 2) if canvas.width > _LEAST_FOR_LINES else (1, 1, 1, 1))
        if area.width >= _LEAST_FOR_LINES + PORTRAIT.width + 3 and portrait_size(canvas, PORTRAIT):
            self._draw_face(
                canvas, Region(area.x + 1, area.y + (area.height - PORTRAIT.height) // 3, *PORTRAIT)
            )
            area = area.shrink((0, 0, 0, PORTRAIT.width + 3))
        for number, line in enumerate(self.lines):
            gaps = roomy * ((number > 0) + (number == len(self.lines) - 1))
            row = Region(area.x, area.y + number + gaps, area.width, 1)
            if line[0].name == "play":
                self._draw_play(canvas, row, line)
            else:
                self.draw_line(canvas, row, line)

    def _draw_face(self, canvas: Canvas, area: Region) -> None:
        draw_portrait(canvas, area, None, face=self.face)
        canvas.hotspot(area, partial(self._chosen, self.lines[0][0].name))

    def _draw_play(self, canvas: Canvas, row: Region, line: Line) -> None:
        level = self._preferences.settings.level
        picker = f" ‹ {bot_name(level) if level else _('mixed')} › "
        left = row.right - cell_len(picker)
        canvas.hotspot(Region(left, row.y, 3, 1), partial(self._step_level, -1))  # the first hotspot wins
        canvas.hotspot(Region(left, row.y, cell_len(picker), 1), partial(self._step_level, 1))
        self.draw_line(canvas, row, line, kept_free=cell_len(picker))
        if self.entry in line:
            canvas.badge(left, row.y, picker, "accent")
        else:
            canvas.text(left, row.y, picker, "accent", "bold")
