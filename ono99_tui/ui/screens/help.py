"""The help dialog: the rules, the cards and the keys."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal

from ono99_tui.engine import Card, Rules
from ono99_tui.text import _
from ono99_tui.text.guide import card_effects, deck_size, goal, tip
from ono99_tui.ui import keys
from ono99_tui.ui.look import app_context
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.pictures import CardPicture
from ono99_tui.ui.widgets.words import Columns, Words, chip, ink


class HelpDialog(Dialog):
    BINDINGS = [keys.bind("help", "escape")]

    def __init__(self, rules: Rules, players_left: int, bindings: Sequence[Binding]) -> None:
        super().__init__(_("How to play"), {"close": _("Got it")})
        self._rules, self._players_left, self._bindings_to_explain = rules, players_left, bindings

    def body(self) -> ComposeResult:
        kinds = card_effects(self._rules, self._players_left)
        yield Horizontal(*(CardPicture(kind.card) for kind in kinds if kind.card is not Card.TEN), id="cards")
        rows = [
            (ink(f"{kind.copies:2}×", "muted"), chip(kind.card, kind.label), kind.effect) for kind in kinds
        ]
        with Container(id="rules"):
            yield Words("\n".join(goal(self._rules)), id="goal", classes="strong")
            yield Container(Words(deck_size(self._rules), classes="muted"), Columns(rows), id="deck")
        yield Words(tip(self._rules, self._players_left), id="tip", classes="calm")
        yield self._keys()

    def _keys(self) -> Container:
        keymap = app_context(self).keymap
        rows = [
            (ink(" ".join(keys.key_name(id, keymap) for id in ids), "accent", "bold"), ink(does, "muted"))
            for does, ids in keys.legend(self._bindings_to_explain, lambda binding: binding.tooltip).items()
        ]
        half = (len(rows) + 1) // 2
        both = Container(Columns(rows[:half]), Columns(rows[half:]), classes="if-roomy")
        return Container(both, Columns(rows, classes="if-narrow"), id="keys")
