"""Draws the text around the table: the title bar, the narration, the prompt, "Gone" and the log."""

from collections.abc import Callable, Iterator
from itertools import islice

from rich.cells import cell_len
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.remarks import Said
from ono99_tui.engine import events
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.events import Event
from ono99_tui.engine.rules import STANDARD
from ono99_tui.i18n import _
from ono99_tui.text.fitting import shorten, wrap
from ono99_tui.text.names import card_label, direction_name, rules_name
from ono99_tui.tui.art import CHIP_WIDTH, colour_of, draw_chip, likeness
from ono99_tui.tui.background import heat_of
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.feed import Beat, Feed
from ono99_tui.tui.floor_plan import FloorPlan
from ono99_tui.tui.palette import Look
from ono99_tui.tui.widgets.feed_widget import FeedWidget


class TitleBar(FeedWidget):
    """The `TitleBar` shows the round and the direction on the left, and the rules and label on the right."""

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
        if scene.rules.twist:  # A twist changes how to play, so it stays unless the briefing names it.
            twist = rules_name(scene.rules)
            wordings = (f"{twist} · {self.label}", self.label if scene.rules.kits else twist)
        left = max([x, *(seat.right - 1 for seat in beside)])
        for words in wordings:
            if cell_len(words) < canvas.width - left - 1:
                canvas.right(canvas.width - 1, 0, words, "calm" if scene.rules.twist else "muted")
                break


class Narration(FeedWidget):
    """The `Narration` says what just happened, in one sentence."""

    override = reactive("")
    """This text, such as the coach's or a lesson's, is shown in place of the feed's caption."""

    def place(self, plan: FloorPlan, area: Region) -> None:
        """Move to this area.

        If `override` does not fit there, take the felt's full width and grow upwards.
        """
        if len(wrap(self.override, area.width)) > area.height:
            rows = len(wrap(self.override, plan.felt.width))
            area = Region(0, area.bottom - rows, plan.felt.width, rows)
        super().place(plan, area)

    def watch_override(self) -> None:
        if self.area:
            self.place(self.plan, self.plan.narration)

    def draw(self, canvas: Canvas) -> None:
        if self.override:
            canvas.paragraph(self.override, "calm", "bold")
        elif isinstance(self.feed.beat.event, events.Charmed):
            canvas.paragraph(f"★ {self.feed.caption} ★", "gold", "bold")
        else:
            canvas.paragraph(self.feed.caption, "ink", "" if self.feed.scene.in_play else "bold")


class Prompt(FeedWidget):
    """The `Prompt` is the line under the hand, which speaks to the player."""

    words = reactive(("", "ink"))

    alert = reactive("")
    """This says why play is held up. It is shown in place of `words`."""
    alert_action: Callable[[], None] | None = None
    lead = reactive("")
    """This text, such as a countdown, goes in front of the words."""
    idle: reactive[tuple[tuple[str, str, Callable[[], object]], ...]] = reactive(())
    """These actions are offered while there is nothing to say.

    Each has a key, a label and a click handler.
    """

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


class Gone(FeedWidget):
    """Shows how many of each special card are on the discard pile, out of how many there are."""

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
            ink, attributes = ("ink", "bold") if gone else ("muted", "")
            canvas.right(canvas.width - edge, y, f"{gone}/{there_are}", ink, attributes)


_BAD_NEWS = (events.Busted, events.Stuck, events.TokenLost, events.WentOut)


class GameLog(FeedWidget):
    """A `GameLog` lists the game's events and remarks, with the newest at the bottom."""

    back = reactive(0)
    """This is how many rows the log has been scrolled up."""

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
                    # Under a charm, a number may not add itself.
                    sign = "" if self.feed.scene.rules.triggers else "+"
                    canvas.right(chip + CHIP_WIDTH - 1, y, f"{sign}{event.card}", "muted")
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
        """Scroll up by this many rows, or down if the number is negative."""
        hidden = sum(1 for _row in self._rows_newest_first()) - self.size.height
        self.back = max(0, min(self.back + rows, hidden))

    def on_mouse_scroll_up(self) -> None:
        self.look_back(3)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-3)

    def _ink(self, seat: int) -> str:
        return likeness(self.feed.seats[seat].bot).ink

    def _rows_newest_first(self) -> Iterator[tuple[Event | Said, str]]:
        """Yield the event and the text of each row of the log, newest first.

        A play and a round's heading have no text, because they are drawn from the event. The rest is the
        narrator's words.
        """
        for event, sentence in reversed(self.feed.story):
            match event:
                case events.Played() | events.RoundStarted(dealer=None):
                    yield event, ""
                case _:
                    yield from ((event, line) for line in reversed(wrap(sentence, self.size.width - 2)))
                    if isinstance(event, events.RoundStarted):
                        yield event, ""
