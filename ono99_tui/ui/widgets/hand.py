"""The player's four cards."""

from dataclasses import dataclass
from functools import partial

from textual import events as input_events
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from ono99_tui.engine import Card, View, events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.text import _
from ono99_tui.ui.art.canvas import DOUBLE, ROUND, Canvas
from ono99_tui.ui.art.cards import draw_card
from ono99_tui.ui.feed import Beat
from ono99_tui.ui.floor_plan import CARD_GAP
from ono99_tui.ui.keys import now
from ono99_tui.ui.widgets.drawn import Subscriber


class Hand(Subscriber, can_focus=True):
    @dataclass
    class Selected(Message):
        slot: int

    @dataclass
    class Chosen(Message):
        slot: int
        move: int

    deal = reactive(1.0)
    selected: reactive[int | None] = reactive(None)
    notes: reactive[dict[Card, tuple[str, bool]]] = reactive(dict)
    """Words to put with each card, and whether to pick them out."""
    view: View | None = None
    """Set only while the player is being asked for a card."""
    _totals = True
    _asked_at = 0.0

    def ask(self, view: View, *, totals: bool) -> None:
        self.view, self._totals = view, totals
        self._asked_at = now()
        self.refresh()

    def rest(self) -> None:
        self.view, self.selected, self.notes = None, None, {}
        self.refresh()

    def hear(self, beat: Beat) -> None:
        match beat.event:
            case events.Dealt(self.feed.holder):
                self.play_out("deal", 0.45 * beat.tempo)
                self.refresh()
            case events.Played(self.feed.holder) | events.Drew(self.feed.holder):
                self.refresh()
            case events.RoundStarted() | events.RoundEnded() | None:
                self.refresh()

    def slot_area(self, slot: int) -> Region:
        width = (self.size.width + CARD_GAP) // HAND_SIZE
        return Region(slot * width, 1, width - CARD_GAP, self.size.height - 2)

    def draw(self, canvas: Canvas) -> None:
        scene, holder = self.feed.scene, self.feed.holder
        for slot, card in enumerate(scene.hands[holder]):
            area = self.slot_area(slot)
            if scene.gap == (holder, slot):
                canvas.box(area, "line")
            elif self.view and card:
                self._draw_playable(canvas, self.view, slot, card)
            else:
                turned_up = self.deal * (HAND_SIZE + 1) > slot + 1
                draw_card(canvas, area, card if turned_up else None, foot=1)
        if holder in scene.out and not scene.hands[holder]:
            canvas.centre(canvas.height // 2, _("No cards: out of this game."), "muted")

    def _draw_playable(self, canvas: Canvas, view: View, slot: int, card: Card) -> None:
        home, lifted = self.slot_area(slot), slot == self.selected
        area = home.translate((0, -lifted))
        draw_card(canvas, area, card, DOUBLE if lifted else ROUND, foot=1)
        foot, total = Region(area.x + 1, area.bottom - 2, area.width - 2, 1), view.total_after(card)
        if card not in view.legal or (self._totals and view.rules.busts(total)):
            words = _("BUST {total}").format(total=total) if card in view.legal else _("TOO HIGH")
            canvas.badge(foot.x, foot.y, words.center(foot.width), "card-bust", "number")
        elif view.rules.is_swap(view.hand):
            canvas.centre(foot.y, _("trade"), "card-ink", "bold", foot)
        else:
            canvas.centre(foot.y, f"→ {total if self._totals else '?'}", "card-ink", "bold", foot)

        key = _("key {number}").format(number=slot + 1)
        note, picked_out = self.notes.get(card, ("", False))
        canvas.centre(home.bottom, key, "accent" if lifted else "muted", within=home)
        if note:  # in the row that the card leaves free
            y = home.bottom - 1 if lifted else 0
            canvas.centre(
                y, f" {note} ", "accent" if picked_out else "ink", "bold reverse" * picked_out, home
            )
        canvas.hotspot(home.grow((1, 0, 1, 0)), partial(self._choose, slot))

    def on_key(self, event: input_events.Key) -> None:
        if self.view is None or event.time < self._asked_at:
            return  # pressed before the player could have seen this turn
        if event.key in ("1", "2", "3", "4"):
            self._choose(int(event.key) - 1)
        elif event.key in ("enter", "space") and self.selected is not None:
            self._choose(self.selected)
        elif event.key in ("right", "enter", "space"):
            self._select(0 if self.selected is None else (self.selected + 1) % HAND_SIZE)
        elif event.key == "left":
            self._select(((self.selected or 0) - 1) % HAND_SIZE)

    def on_click(self, event: input_events.Click) -> None:
        # The second half of a double click must not play the next card, or answer "Sure?", unseen.
        if event.time < self._asked_at or event.chain > 1:
            event.prevent_default()

    def on_mouse_move(self, event: input_events.MouseMove) -> None:
        for slot in range(HAND_SIZE):
            if self.view and slot != self.selected and self.slot_area(slot).contains(event.x, event.y):
                self._select(slot)

    def _select(self, slot: int) -> None:
        self.selected = slot
        self.post_message(self.Selected(slot))

    def _choose(self, slot: int) -> None:
        if self.view:
            self.selected = slot
            self.post_message(self.Chosen(slot, self.view.move))
