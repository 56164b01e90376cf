"""Which special cards have gone this round: all that a player with a good memory would know."""

from ono99_tui.text import _
from ono99_tui.text.names import card_label
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.cards import colour_of
from ono99_tui.ui.heat import heat_of
from ono99_tui.ui.widgets.feed_widget import FeedWidget


class Gone(FeedWidget):
    glows = False

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, heat_of(self.feed).lines)
        canvas.centre(0, f" {_('Gone')} ", "muted")
        edge = 2 if canvas.width > 16 else 1
        specials = self.feed.settled_scene.specials_gone
        roomy = canvas.width > 16 or all(there_are < 10 for _card, _gone, there_are in specials)
        for y, (card, gone, there_are) in enumerate(specials, 1):
            x = canvas.text(edge, y, "█ " if roomy else "", colour_of(card))
            canvas.text(x, y, card_label(card), "muted")
            ink, look = ("ink", "bold") if gone else ("muted", "")
            canvas.right(canvas.width - edge, y, f"{gone}/{there_are}", ink, look)
