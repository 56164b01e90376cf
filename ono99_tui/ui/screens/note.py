"""A question that lies over the hand, and leaves the rest of the table in view."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.geometry import clamp

from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.words import Words


class Note(Dialog):
    least_width = 0

    def __init__(
        self,
        plan: Callable[[], FloorPlan],
        heading: str,
        words: str,
        buttons: Mapping[str, str],
        escape: str | None = None,
    ) -> None:
        super().__init__(heading, buttons)
        self._plan, self._words, self.escape = plan, Words(words, classes="centred"), escape

    def body(self) -> ComposeResult:
        yield self._words

    def say(self, words: str) -> None:
        self._words.update(words)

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
