"""A review's mistakes: the list, and the hand of the one that is selected."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.features.coach.debrief import Mistake
from ono99_tui.text import _
from ono99_tui.text.counts import percent
from ono99_tui.text.names import card_label, card_letters, shorten
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_card, draw_chip
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget

_FIGURED_WIDTH = len("played 100%")


class Selection:
    def __init__(self, mistakes: Sequence[Mistake], on_change: Callable[[], None]) -> None:
        self.mistakes, self._on_change = mistakes, on_change
        self.index = 0

    @property
    def mistake(self) -> Mistake:
        return self.mistakes[self.index]

    def select(self, index: int) -> None:
        self.index = index
        self._on_change()

    def draw_letter(self, canvas: Canvas, x: int, y: int, index: int) -> None:
        """Three cells that can be clicked."""
        label = f" {self.mistakes[index].letter} "
        if index == self.index:
            canvas.badge(x, y, label, "ink", "panel")
        else:
            canvas.text(x, y, label, "ink", "bold", on="felt")
        canvas.hotspot(Region(x, y, len(label), 1), partial(self.select, index))


class MistakeList(CanvasWidget):
    """A row for each mistake, or with one row in all, just their letters."""

    ground = "panel"

    def __init__(self, heading: str, selection: Selection) -> None:
        super().__init__()
        self._heading, self._selection = heading, selection

    def draw(self, canvas: Canvas) -> None:
        selection = self._selection
        if canvas.height == 1:
            left = canvas.width - 3 * len(selection.mistakes)
            canvas.text(0, 0, shorten(self._heading, left - 1), "calm", "bold")
            for index in range(len(selection.mistakes)):
                selection.draw_letter(canvas, left + 3 * index, 0, index)
            return
        canvas.text(0, 0, self._heading, "calm", "bold")
        for index, mistake in enumerate(selection.mistakes):
            y, view, selected = 1 + index, mistake.decision.view, index == selection.index
            look = ("ink", "bold") if selected else ("muted", "")
            canvas.text(0, y, "›" * selected, "accent", "bold")
            selection.draw_letter(canvas, 2, y, index)
            canvas.text(6, y, _("Round {number}").format(number=view.round), *look)
            canvas.text(16, y, _("at {total}").format(total=view.total), *look)
            canvas.hotspot(Region(0, y, canvas.width, 1), partial(selection.select, index))


class MistakeHand(CanvasWidget):
    """The selected mistake: its round and total, the hand, and which card was played and which was better."""

    ground = "panel"

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection

    def draw(self, canvas: Canvas) -> None:
        mistake = self._selection.mistake
        view, played, ranking = mistake.decision
        step = (canvas.width + 1) // HAND_SIZE
        keyed = f"{mistake.where} {_('Chances to survive:')}"
        figures = mistake.answered and step > _FIGURED_WIDTH
        canvas.centre(
            0, keyed if figures and cell_len(keyed) <= canvas.width else mistake.where, "ink", "bold"
        )
        for slot, card in enumerate(view.hand):
            area = Region(slot * step, 1, step - 1, canvas.height - 2)
            better = mistake.answered and slot == view.hand.index(ranking.best)
            if area.height < 3:
                label = card_label(card) if len(card_label(card)) <= area.width else card_letters(card)
                draw_chip(canvas, area.x, area.y, card, label.center(area.width))
            else:
                draw_card(canvas, area, card, DOUBLE if better else ROUND, dull=card not in view.safe)
            if better or slot == view.hand.index(played):
                word = _("better") if better else _("played")
                words = f"{word} {percent(ranking.chances[card])}" if figures else word
                look = ("accent", "bold reverse") if better else ("risky", "bold")
                canvas.centre(area.bottom, words.center(area.width), *look, area)
