"""The whole game on one screen."""

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Region

from ono99_tui.engine import Rules
from ono99_tui.text import _
from ono99_tui.text.guide import card_effects, goal, tip
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import CHIP_WIDTH, draw_card, draw_chip
from ono99_tui.ui.screens.dialog import Dialog

_CARD_ROWS = 7


class HelpDialog(Dialog):
    BINDINGS = [Binding("question_mark", "escape")]
    panel_width = 80

    def __init__(self, rules: Rules, keys: list[tuple[str, str]] | None = None) -> None:
        super().__init__(_("How to play"), {"close": _("Got it")})
        self._rules, self._keys = rules, keys or _keys_for_playing()

    def rows(self, width: int) -> int:
        return 19 + _CARD_ROWS * self.tall

    def draw(self, canvas: Canvas) -> None:
        effects, y = card_effects(self._rules), 1
        if self.tall:
            for index, (card, _effect) in enumerate(effects):
                draw_card(canvas, Region(2 + 12 * index, 0, 11, _CARD_ROWS), card)
            y += _CARD_ROWS
        for line in goal(self._rules):
            y = canvas.paragraph(Region(1, y, canvas.width - 1, 2), line, "ink", "bold")
        y += 1
        for card, effect in effects:
            canvas.text(draw_chip(canvas, 1, y, card, CHIP_WIDTH) + 2, y, effect)
            y += 1
        canvas.paragraph(Region(1, y + 1, canvas.width - 1, 2), tip(self._rules), "calm")

        for index, (key, does) in enumerate(self._keys):
            x, y = 11 + 34 * (index // 4), canvas.height - 4 + index % 4
            canvas.text(x - cell_len(key), y, key, "accent", "bold")
            canvas.text(x + 2, y, does, "muted")


def _keys_for_playing() -> list[tuple[str, str]]:
    return [
        ("1 2 3 4", _("play that card")),
        ("← → Enter", _("choose, then play")),
        (_("mouse"), _("click a card")),
        ("h", _("hint")),
        ("l", _("log of the game")),
        ("+ -", _("faster, slower")),
        ("Esc", _("save, go to the menu")),
        ("q", _("save and quit")),
    ]
