"""The single lines of text around the table."""

from rich.cells import cell_len
from textual.reactive import reactive

from ono99_tui.engine import events
from ono99_tui.text import _
from ono99_tui.text.names import direction_name, rules_name
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget, FeedWidget


class TitleBar(FeedWidget):
    ground = "ground"

    def __init__(self, feed: Feed, label: str) -> None:
        super().__init__(feed)
        self.label = label

    def hear(self, beat: Beat) -> None:
        before, scene = beat.before, self.feed.scene
        if (before.round, before.turn.direction) != (scene.round, scene.turn.direction):
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        scene = self.feed.scene
        x = canvas.badge(0, 0, " O'NO 99 ", "accent")
        x = canvas.text(x + 2, 0, _("Round {number}").format(number=max(scene.round, 1)), "ink", "bold")
        x = canvas.text(x + 2, 0, direction_name(scene.turn.direction), "muted")
        end = canvas.right(canvas.width - 1, 0, self.label, "muted")
        rules = _("{edition} rules").format(edition=rules_name(scene.rules)) + " · "
        if x + cell_len(rules) < end:
            canvas.right(end, 0, rules, "muted")


class Narration(FeedWidget):
    """What just happened: the last play, and as much of what followed from it as fits."""

    aside = reactive("")
    """The coach's or the lesson's words, which take its place."""

    def hear(self, beat: Beat) -> None:
        if not isinstance(beat.event, events.Drew | events.Dealt):
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        if self.aside:
            canvas.centre(0, self.aside, "calm", "bold")
            return
        line = ""
        for event, sentence in reversed(self.feed.story):
            if line and cell_len(f"{sentence} {line}") > canvas.width:
                break
            line = f"{sentence} {line}".strip()
            if isinstance(event, events.Played | events.Swapped | events.RoundStarted | events.Won):
                break
        canvas.centre(0, line)


class Prompt(CanvasWidget):
    """The line under the hand, which speaks to the player."""

    ground = "felt"
    words = reactive(("", "ink"))

    def say(self, words: str, ink: str = "ink") -> None:
        self.words = (words, ink)

    def draw(self, canvas: Canvas) -> None:
        canvas.centre(0, *self.words, "bold")
