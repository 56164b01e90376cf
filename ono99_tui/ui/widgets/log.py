"""What has happened so far, newest last."""

from collections.abc import Iterator
from itertools import islice

from textual.reactive import reactive

from ono99_tui.engine import events
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.events import Event
from ono99_tui.frontend.remarks import Said
from ono99_tui.text import _
from ono99_tui.text.names import card_label, shorten
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.art.cards import CHIP_WIDTH, draw_chip
from ono99_tui.ui.art.portraits import likeness
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.look import Look
from ono99_tui.ui.widgets.feed_widget import FeedWidget

_BAD_NEWS = (events.Busted, events.Stuck, events.TokenLost, events.WentOut)


class GameLog(FeedWidget):
    back = reactive(0)
    """How many rows it has been scrolled up."""

    _told = 0

    def hear(self, beat: Beat) -> None:
        if self._told != len(self.feed.story) or beat.event is None:
            self._told, self.back = len(self.feed.story), 0
            self.refresh()

    def blank_canvas(self, look: Look) -> Canvas:
        return Canvas(*self.size, "panel", look)

    def draw(self, canvas: Canvas) -> None:
        rows = list(islice(self._rows_newest_first(), self.back, self.back + canvas.height))
        for y, (event, words) in enumerate(reversed(rows)):
            if isinstance(event, events.Played):
                chip = canvas.width - CHIP_WIDTH - 5
                canvas.text(
                    1, y, shorten(self.feed.narrator.names[event.seat], chip - 2), self._ink(event.seat)
                )
                if event.card in NUMBERS:
                    canvas.right(chip + CHIP_WIDTH - 1, y, f"+{event.card}", "muted")
                else:
                    draw_chip(canvas, chip + CHIP_WIDTH - len(card_label(event.card)) - 2, y, event.card)
                canvas.right(canvas.width - 1, y, str(event.total), "ink", "bold")
            elif isinstance(event, events.RoundStarted) and not words:
                canvas.text(1, y, "─" * (canvas.width - 2), "line")
                canvas.centre(y, f" {_('Round {number}').format(number=event.round)} ", "accent", "bold")
            elif isinstance(event, Said):
                canvas.text(1, y, words, self._ink(event.seat), "italic")
            else:
                canvas.text(1, y, words, "danger" if isinstance(event, _BAD_NEWS) else "muted")

    def look_back(self, rows: int) -> None:
        hidden = sum(1 for _row in self._rows_newest_first()) - self.size.height
        self.back = max(0, min(self.back + rows, hidden))

    def on_mouse_scroll_up(self) -> None:
        self.look_back(3)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-3)

    def _ink(self, seat: int) -> str:
        return likeness(self.feed.seats[seat].bot).ink

    def _rows_newest_first(self) -> Iterator[tuple[Event | Said, str]]:
        """A play and a round's heading are drawn from the event; the rest is the narrator's words."""
        for event, sentence in reversed(self.feed.story):
            match event:
                case events.Played() | events.RoundStarted(dealer=None):
                    yield event, ""
                case _:
                    yield from ((event, line) for line in reversed(wrap(sentence, self.size.width - 2)))
                    if isinstance(event, events.RoundStarted):
                        yield event, ""
