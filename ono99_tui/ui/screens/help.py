"""The whole game on one screen."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal

from ono99_tui.engine import Rules
from ono99_tui.text import _
from ono99_tui.text.guide import card_effects, goal, tip
from ono99_tui.ui import keys
from ono99_tui.ui.look import surroundings
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.pictures import CardPicture
from ono99_tui.ui.widgets.words import Columns, Words, chip, ink


class HelpDialog(Dialog):
    BINDINGS = [keys.bind("help", "escape")]

    def __init__(self, rules: Rules, bindings: Sequence[Binding]) -> None:
        super().__init__(_("How to play"), {"close": _("Got it")})
        self._rules, self._bindings_to_explain = rules, bindings

    def body(self) -> ComposeResult:
        effects = card_effects(self._rules)
        yield Horizontal(*(CardPicture(card) for card, _effect in effects), id="cards")
        yield Words("\n".join(goal(self._rules)), classes="strong")
        yield Columns([(chip(card), effect) for card, effect in effects], id="effects", classes="gap")
        yield Words(tip(self._rules), classes="gap calm")
        keymap = surroundings(self).keymap
        rows = [
            (ink(" ".join(keys.key_name(id, keymap) for id in ids), "accent", "bold"), ink(does, "muted"))
            for does, ids in keys.legend(self._bindings_to_explain, lambda binding: binding.tooltip).items()
        ]
        half = (len(rows) + 1) // 2
        yield Container(Columns(rows[:half]), Columns(rows[half:]), id="keys", classes="gap")
