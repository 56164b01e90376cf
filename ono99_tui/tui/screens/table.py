"""Defines the base of the screens that show a table, and the dialogs that open over any table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.geometry import clamp

from ono99_tui.i18n import N_, _
from ono99_tui.text.narrator import gone_words
from ono99_tui.tui.context import Explain
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.floor_plan import FloorPlan
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.base import BaseScreen, Dialog, Question
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.captions import GameLog
from ono99_tui.tui.widgets.tabletop import Tabletop


class TableScreen(BaseScreen[None]):
    """A `TableScreen` is the base of the screens that a `Tabletop` fills."""

    table: Tabletop

    @property
    def log_width(self) -> int:
        return self.table.plan.log.width

    def content(self) -> ComposeResult:
        yield self.table

    def explanation(self) -> Explain:
        scene, own = self.table.feed.scene, super().explanation()
        about = [*own.about, *self.table.feed.narrator.charms(scene.rules)]
        return replace(own, about=about, rules=scene.rules, players=scene.players_left)

    def action_hint(self) -> None:
        self.table.hand.hint()

    def action_log(self) -> None:

        self.app.push_screen(LogDialog(self.table.feed))


class Note(Question):
    """A `Note` is a small dialog that lies over the hand, so that the rest of the table stays in view."""

    about: Sequence[str] = ()
    least_width = 0
    """The note is as wide as the hand, but at least this wide if the felt has room."""

    def __init__(
        self,
        plan: Callable[[], FloorPlan],
        heading: str,
        words: str,
        buttons: Mapping[str, str],
        escape: str | None = None,
    ) -> None:
        super().__init__(heading, words, buttons, escape)
        self._plan = plan
        self.words.remove_class("gap")

    def explanation(self) -> Explain:
        """Return the help of the table that the note lies on, unless the note has its own."""
        tables = [screen for screen in self.app.screen_stack if isinstance(screen, TableScreen)]
        return super().explanation() if self.about else tables[-1].explanation()

    def say(self, words: str) -> None:
        """Replace the note's text."""
        self.words.update(words)

    def on_mount(self) -> None:
        self._lie_over_the_hand()

    def on_resize(self) -> None:
        self._lie_over_the_hand()

    def _lie_over_the_hand(self) -> None:
        plan = self._plan()
        hand = plan.hand or plan.narration
        bottom = max(hand.bottom, plan.prompt.bottom)
        width = max(hand.width, min(self.least_width, plan.felt.width))
        left = clamp(hand.x - (width - hand.width) // 2, 0, max(0, plan.felt.width - width))
        self.panel.styles.width, self.panel.styles.min_height = width, bottom - hand.y
        self.panel.styles.offset = (left, bottom - plan.felt.height)


class LogDialog(Dialog):
    """A `LogDialog` shows the game's log, and which special cards are on the discard pile."""

    about = (N_("The log has every play of this game. Gone counts the special cards on the discard pile."),)
    BINDINGS = [
        bind("log", "escape"),
        bind("up", "scroll(-1)", N_("scroll")),
        bind("down", "scroll(1)", N_("scroll")),
    ]

    def __init__(self, feed: Feed) -> None:
        super().__init__(_("Log"), {"close": _("Close")})
        self._story = GameLog(feed)
        self._gone = gone_words(feed.scene)

    def body(self) -> ComposeResult:
        yield Words(self._gone, classes="centred calm")
        yield self._story

    def action_scroll(self, rows: int) -> None:
        self._story.look_back(-rows)
