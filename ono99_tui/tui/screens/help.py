"""Shows the help: what a screen is for, its keys, and how to play."""

from collections.abc import Sequence
from typing import Self

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal

from ono99_tui.engine import Card, Rules
from ono99_tui.i18n import _
from ono99_tui.settings.declarations import Settings
from ono99_tui.text.guide import card_effects, deck_size, goal, tip
from ono99_tui.tui import keys
from ono99_tui.tui.context import app_context
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.widgets.base import Columns, Words, chip, ink
from ono99_tui.tui.widgets.pictures import CardPicture


class BaseHelp(Dialog):
    """This is the base of the two kinds of help. The key that opened one also closes it."""

    BINDINGS = [bind("help", "escape")]


class AboutDialog(BaseHelp):
    """An `AboutDialog` says what the screen below it is for and lists its keys.

    It also leads to the rules.
    """

    def __init__(self, about: Sequence[str], bindings: Sequence[Binding], settings: Settings) -> None:
        super().__init__(_("Help"), {"close": _("Close"), "rules": _("How to play")})
        self.sentences, self.escape = about, "close"
        self._bindings_to_explain, self._settings = bindings, settings

    def body(self) -> ComposeResult:
        yield from (Words(sentence, classes="gap") for sentence in self.sentences)
        yield _key_list(self._bindings_to_explain, app_context(self).keymap)

    def act_on(self, name: str) -> None:
        if name == "rules":
            self.app.switch_screen(HelpDialog.for_the_next_game(self._settings))
        else:
            super().act_on(name)


class HelpDialog(BaseHelp):
    """A `HelpDialog` explains the goal, the cards and the keys, for the rules in use."""

    def __init__(
        self, rules: Rules, players_left: int, bindings: Sequence[Binding], about: Sequence[str] = ()
    ) -> None:
        super().__init__(_("How to play"), {"close": _("Close")})
        self._rules, self._players_left, self._bindings_to_explain = rules, players_left, bindings
        self.sentences = about

    @classmethod
    def for_the_next_game(cls, settings: Settings) -> Self:
        """Return the help for the game that Play would start."""
        return cls(settings.table_rules, len(settings.seats), GameScreen.all_bindings())

    def body(self) -> ComposeResult:
        if self.sentences:
            yield Words("\n".join(self.sentences), id="about", classes="calm")
        kinds = card_effects(self._rules, self._players_left)
        yield Horizontal(*(CardPicture(kind.card) for kind in kinds if kind.card is not Card.TEN), id="cards")
        rows = [
            (ink(f"{kind.copies:2}×", "muted"), chip(kind.card, kind.label), kind.effect) for kind in kinds
        ]
        with Container(id="rules"):
            yield Words("\n".join(goal(self._rules)), id="goal", classes="strong")
            yield Container(Words(deck_size(self._rules), classes="muted"), Columns(rows), id="deck")
        yield Words(tip(self._rules, self._players_left), id="tip", classes="calm")
        yield _key_list(self._bindings_to_explain, app_context(self).keymap)


def _key_list(bindings: Sequence[Binding], keymap: keys.Keymap) -> Container:
    """Return a list of the keys whose bindings have a tooltip, in two columns if the window is wide."""
    rows = [
        (ink(" ".join(keys.key_name(id, keymap) for id in ids), "accent", "bold"), ink(does, "muted"))
        for does, ids in keys.legend(bindings, lambda binding: binding.tooltip, keymap).items()
    ]
    half = (len(rows) + 1) // 2
    both = Container(*(Columns(each) for each in (rows[:half], rows[half:]) if each), classes="if-roomy")
    return Container(both, Columns(rows, classes="if-narrow"), id="keys")
