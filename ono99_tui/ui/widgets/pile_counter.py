"""The middle of the table: the total, the danger bar and the two piles."""

import math

from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.engine import Card, events
from ono99_tui.engine.turn import Turn
from ono99_tui.text import ngettext
from ono99_tui.text.narrator import danger
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.art.pixels import draw_pixels, largest
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.widgets.canvas_widget import FeedWidget
from ono99_tui.ui.widgets.flying_card import FLIGHT_SECONDS

_DANGER_COLOURS = ("calm", "wary", "risky", "danger")


class PileCounter(FeedWidget):
    card_size = Size(9, 5)
    count = reactive(1.0)
    """Runs while a card flies in and the total counts up to its new value."""
    shake = reactive(1.0)
    _landing = 0.0
    _covered_card: Card | None = None

    def hear(self, beat: Beat) -> None:
        match beat.event:
            case events.Played(card=card):
                seconds = FLIGHT_SECONDS + (0.6 if card is Card.NINETY_NINE else 0.25)
                self._landing, self._covered_card = FLIGHT_SECONDS / seconds, beat.before.top_card
                self.start_progress("count", seconds * beat.tempo)
            case events.Busted():
                self.start_progress("shake", 0.8 * beat.tempo)
            case events.RoundStarted() | None:
                self.start_progress("count", 0)
            case Turn():
                return
        self.refresh()

    @property
    def shown_total(self) -> int:
        scene = self.feed.scene
        counted = max(0.0, (self.count - self._landing) / (1 - self._landing))
        return round(scene.total_before + (scene.total - scene.total_before) * counted)

    @property
    def discard_area(self) -> Region:
        return Region(0, (self._figure_height - self.card_size.height + 2) // 2, *self.card_size)

    @property
    def _figure_height(self) -> int:
        return self.size.height - (3 if self.size.height < 10 else 4)

    def draw(self, canvas: Canvas) -> None:
        scene, total = self.feed.scene, self.shown_total
        level, words = danger(total, scene.rules.limit)
        colour = _DANGER_COLOURS[level]
        self._draw_piles(canvas)

        side = self.card_size.width + 1
        figure = Region(side, 1, canvas.width - 2 * side, self._figure_height)
        sway = round(2 * math.sin(self.shake * 8 * math.pi) * (1 - self.shake))
        # Sized for two digits at least, so that it does not shrink on the way from 9 to 10.
        if lettering := largest(("88", str(total)), figure.size, canvas):
            draw_pixels(canvas, figure.translate((sway, 0)), str(total), lettering, colour)
        else:
            canvas.centre(figure.y + figure.height // 2, str(total), colour, "bold", figure)

        bar = Region(side, canvas.height - 2, figure.width, 1)
        filled = max(0, min(bar.width, bar.width * total // scene.rules.limit))
        full, empty = "━─" if canvas.height < 10 else "█░"
        canvas.text(
            canvas.text(bar.x, bar.y, full * filled, colour), bar.y, empty * (bar.width - filled), "line"
        )
        canvas.centre(
            bar.y + 1, f" {words} ", colour, "bold reverse" if level == 3 and full == "━" else "bold"
        )

    def _draw_piles(self, canvas: Canvas) -> None:
        scene, discards = self.feed.scene, self.discard_area
        top_card = scene.top_card if self.count >= self._landing else self._covered_card
        if top_card:
            draw_card(canvas, discards, top_card)
        else:
            canvas.box(discards, "line")
        draws = discards.translate((canvas.width - discards.width, 0))
        if scene.draw_count:
            draw_card(canvas, draws, None)
        else:
            canvas.box(draws, "line")
        words = ngettext("{count} card", "{count} cards", scene.draw_count).format(count=scene.draw_count)
        face = draws.shrink((1, 1, 1, 1))
        for y, line in enumerate(words.split(maxsplit=1), face.y + (face.height - 1) // 2):
            canvas.centre(
                y, line.center(min(face.width, 9)), "back-ink" if scene.draw_count else "muted", "bold", face
            )
