"""The lines of text around the table."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.engine.rules import STANDARD
from ono99_tui.text import _
from ono99_tui.text.names import direction_name, rules_name
from ono99_tui.ui.art.canvas import Canvas, wrap
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.floor_plan import FloorPlan
from ono99_tui.ui.widgets.feed_widget import FeedWidget


class TitleBar(FeedWidget):
    def __init__(self, feed: Feed, label: str) -> None:
        super().__init__(feed)
        self.label = label

    def draw(self, canvas: Canvas) -> None:
        """Draw as much of the left and right texts as fits without covering a seat."""
        scene = self.feed.scene
        beside = [seat for seat in self.plan.seats if seat.y == 0]
        room = min((seat.x - 1 for seat in beside), default=canvas.width // 2 + 2)
        number = _("Round {number}").format(number=max(scene.round, 1))
        way = direction_name(scene.turn.direction)
        x = 0
        if room >= cell_len(number) + 11 and canvas.width > 50:
            x = canvas.badge(0, 0, " O'NO 99 ", "accent")
        x = canvas.text(x + 1, 0, number, "ink", "bold")
        if x + 1 + cell_len(way) <= room:
            x = canvas.text(x + 1, 0, way, "muted")
        rules = _("{edition} rules").format(edition=rules_name(scene.rules))
        usual = scene.rules.name == STANDARD.name
        wordings: tuple[str, ...] = (self.label,) if usual else (f"{rules} · {self.label}", self.label)
        if scene.rules.twist:  # it changes how to play, so it stays when the label must go
            wordings = (f"{rules_name(scene.rules)} · {self.label}", rules_name(scene.rules))
        for words in wordings:
            if cell_len(words) < min(canvas.width - x - 1, room if beside else canvas.width):
                canvas.right(canvas.width - 1, 0, words, "calm" if scene.rules.twist else "muted")
                break


class Narration(FeedWidget):
    """What just happened, in one sentence."""

    aside = reactive("")
    """Text from the coach or a lesson, shown in place of the caption."""

    def place(self, plan: FloorPlan, area: Region) -> None:
        """A long `aside` takes the full width of the felt, and grows upwards."""
        if len(wrap(self.aside, area.width)) > area.height:
            rows = len(wrap(self.aside, plan.felt.width))
            area = Region(0, area.bottom - rows, plan.felt.width, rows)
        super().place(plan, area)

    def watch_aside(self) -> None:
        if self.area:
            self.place(self.plan, self.plan.narration)

    def draw(self, canvas: Canvas) -> None:
        if self.aside:
            canvas.paragraph(self.aside, "calm", "bold")
        else:
            canvas.paragraph(self.feed.caption, "ink", "" if self.feed.scene.in_play else "bold")


class Prompt(FeedWidget):
    """The line under the hand, which speaks to the player."""

    words = reactive(("", "ink"))

    alert = reactive("")
    """Why play is held up. It is shown in place of `words`."""
    alert_action: Callable[[], None] | None = None
    lead = reactive("")
    """It goes in front of the words, as a countdown does."""
    idle: reactive[tuple[tuple[str, str, Callable[[], object]], ...]] = reactive(())
    """What to offer while there is nothing to say: each a key, its words, and what a click does."""

    def say(self, words: str, ink: str = "ink") -> None:
        self.words = (words, ink)

    def draw(self, canvas: Canvas) -> None:
        words, ink = (self.alert, "risky") if self.alert else self.words
        if not words:
            self._draw_idle(canvas)
            return
        canvas.paragraph(f"{self.lead} {words}", "risky" if self.lead else ink, "bold")
        if self.alert and self.alert_action:
            canvas.hotspot(canvas.area, self.alert_action)

    def _draw_idle(self, canvas: Canvas) -> None:
        in_a_row = -(-len(self.idle) // max(canvas.height, 1))
        for y in range(canvas.height):
            row = self.idle[y * in_a_row : (y + 1) * in_a_row]
            width = sum(cell_len(f"{key} {words}") for key, words, _action in row)
            gap = max(1, min(3, (canvas.width - width) // max(len(row), 1)))
            x = (canvas.width - width - gap * (len(row) - 1)) // 2
            for key, words, action in row:
                end = canvas.text(canvas.text(x, y, key, "calm", "bold") + 1, y, words, "muted")
                canvas.hotspot(Region(x, y, end - x, 1), action)
                x = end + gap
