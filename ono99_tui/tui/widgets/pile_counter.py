"""Draws the middle of the table: the total, the danger bar and the two piles."""

import math

from textual.geometry import Region
from textual.reactive import var

from ono99_tui.app.moments import Moment
from ono99_tui.i18n import _
from ono99_tui.text.names import count_of_cards
from ono99_tui.text.narrator import Danger, danger, danger_words
from ono99_tui.tui.art import draw_card, draw_large
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.widgets.feed_widget import FeedWidget

_INKS = dict(zip(Danger, ("calm", "wary", "risky", "brink", "danger"), strict=True))


class PileCounter(FeedWidget):
    """A `PileCounter` shows the total, the danger bar and the piles, or a headline such as "O'NO!"."""

    moves_in = (Moment.COUNT, Moment.FLASH, Moment.BUST)
    preview: var[int | None] = var(None)
    """This is the total that the selected card would make, or `None` to show no preview."""

    def watch_preview(self) -> None:
        self.refresh(Region(0, self.area.height - 2, self.area.width, 2))

    def draw(self, canvas: Canvas) -> None:
        feed, figure = self.feed, self.local(self.plan.total_area)
        jolt = feed.beat.moment in (Moment.SLAM, Moment.FLASH, Moment.BUST)
        sway = round(2 * math.sin(feed.progress * 2 * math.pi) * (1 - feed.progress)) if jolt else 0
        if headline := self._headline():
            words, ink, below = headline
            room = Region(sway, 0, canvas.width, figure.height)
            draw_large(canvas, room, words, ink)
            canvas.centre(canvas.height - 1, below, ink, "bold")
            return
        self._draw_piles(canvas)
        ink = _INKS[danger(feed.counted, feed.scene.rules.limit)]
        # The widest total decides the lettering, so that the digits never shrink.
        draw_large(canvas, figure.translate((sway, 0)), str(feed.counted), ink, like=["109"])
        has_words = canvas.height - figure.height > 1
        self._draw_bar(canvas, Region(figure.x, canvas.height - 1 - has_words, figure.width, 1), ink)
        if has_words:
            told_ink = _INKS[danger(feed.settled_scene.total, feed.settled_scene.rules.limit)]
            words = f" {danger_words(feed.settled_scene)} "
            if len(words) > canvas.width:
                words = f" {danger_words(feed.settled_scene, brief=True)} "
            canvas.centre(
                canvas.height - 1, words, told_ink, "bold", figure if len(words) <= figure.width else None
            )

    def _headline(self) -> tuple[str, str, str] | None:
        """Return the headline to show in place of the total, its ink and the words below it, or `None`."""
        scene, narrator, moment = self.feed.scene, self.feed.narrator, self.feed.beat.moment
        if scene.winner is not None:
            ink = "gold" if narrator.cheers(scene) else "muted"
            return narrator.headline(scene), ink, narrator.place(scene)
        if moment in (Moment.FLASH, Moment.BUST):
            return "O'NO!", "ink" if moment is Moment.FLASH else "danger", ""
        if moment is Moment.EXIT:
            return _("OUT"), "danger", ""
        return None

    def _draw_bar(self, canvas: Canvas, bar: Region, ink: str) -> None:
        """Draw how near the total is to the limit, and how the selected card would change that."""
        feed, limit = self.feed, self.feed.scene.rules.limit
        roomy = self.plan.middle.height - self.plan.total_area.height > 2
        # Right below the digits, a full block would run into them.
        solid, empty, change = tuple("█░▒" if roomy else "▄▂▄" if canvas.look.half_blocks else "═─▒")

        def length(total: int) -> int:
            return max(0, min(bar.width, bar.width * total // limit))

        def stretch(start: int, end: int, glyph: str, colour: str) -> None:
            canvas.text(bar.x + start, bar.y, glyph * (end - start), colour)

        filled = length(feed.counted)
        stretch(0, bar.width, empty, "line")
        stretch(0, filled, solid, ink)
        if feed.beat.moment is Moment.COUNT:
            stretch(filled, length(feed.settled_scene.total), solid, "minus")  # A -10 removes this part.
        if self.preview is not None and self.preview != feed.counted:
            mark = length(self.preview)
            if self.preview < feed.counted:
                stretch(max(0, min(mark, filled - 1)), filled, change, "minus")
            else:
                end = min(max(mark, filled + 1), bar.width)
                stretch(min(filled, end - 1), end, change, "danger" if self.preview > limit else "ink")

    def _draw_piles(self, canvas: Canvas) -> None:
        feed = self.feed
        if self.plan.discards:
            landed = feed.settled_scene if feed.beat.moment is Moment.FLIGHT else feed.scene
            if landed.top_card:
                draw_card(canvas, self.local(self.plan.discards), landed.top_card)
            else:
                canvas.box(self.local(self.plan.discards), "line")
        if self.plan.draws:
            draws = self.local(self.plan.draws)
            count = feed.scene.draw_count if feed.scene.round else len(feed.scene.rules.deck)
            if count:
                draw_card(canvas, draws, None)
            else:
                canvas.box(draws, "line")
            words = count_of_cards(count)
            face = draws.shrink((1, 1, 1, 1))
            for y, line in enumerate(words.split(maxsplit=1), face.y + (face.height - 1) // 2):
                canvas.centre(y, line.center(9), "back-ink" if count else "muted", "bold", face)
