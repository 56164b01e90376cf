"""One card of the hand. Each is a widget of its own, so that lifting one does not repaint all four."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.events import Click
from textual.geometry import Region

from ono99_tui.engine import Card
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.frontend.appearance import outcome_of
from ono99_tui.frontend.choosing import CardChoice
from ono99_tui.frontend.coaching import Ranking
from ono99_tui.frontend.moments import Moment
from ono99_tui.text import _
from ono99_tui.text.counts import percent
from ono99_tui.text.names import shorten
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.widgets.feed_widget import FeedWidget


class CardSlot(FeedWidget):
    moves_in = (Moment.DEAL,)

    def __init__(
        self, feed: Feed, slot: int, pointed_at: Callable[[int], None], clicked: Callable[[int, Click], None]
    ) -> None:
        super().__init__(feed)
        self.slot, self._pointed_at, self._clicked = slot, pointed_at, clicked
        self._choice: CardChoice | None = None
        self._ranking: Ranking | None = None
        self._selected = False

    def offer(self, choice: CardChoice | None, *, selected: bool) -> None:
        offered = choice, choice.ranking if choice else None, selected
        if offered != (self._choice, self._ranking, self._selected):
            self._choice, self._ranking, self._selected = offered
            self.refresh()

    def on_click(self, event: Click) -> None:
        if self._choice and event.button == 1:
            event.stop()
            self._clicked(self.slot, event)

    def on_mouse_move(self) -> None:
        if not self._selected:
            self._pointed_at(self.slot)

    def draw(self, canvas: Canvas) -> None:
        scene, holder, area = self.feed.hands_scene, self.feed.holder, self.local(self.plan.card(self.slot))
        if not scene.hands[holder] or scene.gap == (holder, self.slot):
            canvas.box(area, "line")
        elif (card := scene.hands[holder][self.slot]) and self._choice:
            self._draw_playable(canvas, self._choice, card)
        else:
            dealt = self.feed.progress if self.feed.beat.moment is Moment.DEAL else 1
            turned_up = dealt * (HAND_SIZE + 1) > self.slot + 1
            draw_card(canvas, area, card if turned_up else None, foot=self.plan.can_lift)
            self._write_owner(canvas, area)
            if turned_up:
                self._mark_pocket(canvas, area, "card-ink")

    def _mark_pocket(self, canvas: Canvas, card: Region, ink: str) -> None:
        scene, holder = self.feed.hands_scene, self.feed.holder
        if self.slot in (
            scene.hands[holder].index(each)
            for each in scene.pockets_held(holder)
            if each in scene.hands[holder]
        ):
            canvas.text(card.x, card.y, "★", ink, "bold")

    def _write_owner(self, canvas: Canvas, card: Region) -> None:
        """Where the hand changes owner, each card with a free bottom edge has their name on it."""
        if self.feed.hand_needs_a_name and self.plan.has_key_row:
            name = shorten(self.feed.narrator.names[self.feed.holder], card.width - 4)
            canvas.badge(
                card.x + (card.width - cell_len(name)) // 2 - 1, card.bottom - 1, f" {name} ", "accent"
            )

    def _draw_playable(self, canvas: Canvas, choice: CardChoice, card: Card) -> None:
        """A tall card has its outcome inside and its key below. A low one has both on its edges."""
        place, tall, selected = self.local(self.plan.card(self.slot)), self.plan.can_lift, self._selected
        area = place.translate((0, -(selected and tall)))
        effect = outcome_of(choice.view, card, sums=choice.context.sums)
        word, outcome = effect.warning, effect.label
        ink, lines = "dull-ink" if word else "card-ink", DOUBLE if selected else ROUND
        draw_card(canvas, area, card, lines, foot=tall, dull=bool(word))
        inside = area.shrink((0, 1, 0, 1))
        if word or not tall:
            canvas.box(area, ink, lines)  # over the card's label
        if word and len(f" {word} {outcome} ") <= inside.width:
            outcome = f"{word} {outcome}"
        elif word and tall:
            _write(canvas, inside, area.y, word, "dull-bust", "bold")
        elif word:
            outcome += "!"
        _write(canvas, inside, area.bottom - 1 - tall, outcome, "dull-bust" if word else ink, "bold")
        self._write_owner(canvas, area)
        self._mark_pocket(canvas, area, ink)

        name = choice.context.keys[self.slot]
        key, (note, picked_out) = name and _("key {number}").format(number=name), _note(choice, card)
        if tall:
            if self.plan.has_key_row:
                _write(canvas, place, place.bottom, key, "accent" if selected else "muted", "")
            else:
                _write(canvas, inside, area.bottom - 1, key, ink, "bold" * selected)
            free_row = place.bottom - 1 if selected else 0
            look = "bold reverse" * picked_out
            _write(canvas, place, free_row, note, "accent" if picked_out else "ink", look)
        else:
            words = f"{name} {note.split()[-1]}" if note and not choice.wanted else key
            _write(canvas, inside, area.y, words, ink, "bold reverse" * (picked_out or selected))


def _write(canvas: Canvas, within: Region, y: int, words: str, ink: str, look: str) -> None:
    if words:
        canvas.centre(y, f" {words} " if len(words) + 2 <= within.width else words, ink, look, within)


def _note(choice: CardChoice, card: Card) -> tuple[str, bool]:
    """The note to show with a card, and whether to highlight it."""
    if card is choice.wanted:
        return _("this one"), True
    if choice.ranking is None or card not in choice.view.safe:
        return "", False
    chance = percent(choice.ranking.chances[card])
    return (f"{_('BEST')} {chance}", True) if card is choice.ranking.best else (chance, False)
