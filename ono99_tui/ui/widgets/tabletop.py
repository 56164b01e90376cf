"""The widgets of the table, put where the floor plan says."""

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from ono99_tui.frontend.choosing import Tone
from ono99_tui.text import _
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.floor_plan import NOWHERE, FloorPlan, floor_plan, plan_without_hand
from ono99_tui.ui.look import app_context
from ono99_tui.ui.widgets.captions import Narration, Prompt, TitleBar
from ono99_tui.ui.widgets.felt import Felt
from ono99_tui.ui.widgets.flyer import Flyer
from ono99_tui.ui.widgets.gone import Gone
from ono99_tui.ui.widgets.hand import Hand
from ono99_tui.ui.widgets.log import GameLog
from ono99_tui.ui.widgets.pile_counter import PileCounter
from ono99_tui.ui.widgets.seat import SeatPanel, token_area
from ono99_tui.ui.widgets.token_display import TokenDisplay

_INKS = {Tone.INVITING: "accent", Tone.PLAIN: "ink", Tone.ADVICE: "calm", Tone.WARNING: "risky"}


class Tabletop(Widget):
    DEFAULT_CSS = """
    Tabletop {
        height: 1fr;
        background: $felt;
        layers: felt things above air;
        overflow: hidden;

        & > CanvasWidget, & > Showdown {
            position: absolute;
            layer: things;
        }
        & > Showdown {
            width: 0;
            height: 0;
        }
        & > Felt {
            layer: felt;
        }
        & > TokenDisplay, & > CardSlot, & > Narration {
            layer: above;
        }
        & > Flyer {
            layer: air;
        }
    }
    """

    def __init__(
        self, feed: Feed, label: str, *, for_the_room: bool = False, flyer: Flyer | None = None
    ) -> None:
        super().__init__()
        self.feed, self._for_the_room = feed, for_the_room
        seats = range(len(feed.seats))
        self.felt = Felt(feed)
        self.title = TitleBar(feed, label)
        self.seats = [SeatPanel(feed, seat) for seat in seats]
        self.tokens = [TokenDisplay(feed, seat) for seat in seats]
        self.pile = PileCounter(feed)
        self.gone = Gone(feed)
        self.narration = Narration(feed)
        self.hand = Hand(feed, self.show_choice)
        self.prompt = Prompt(feed)
        self.side_log = GameLog(feed)
        self.flyer = flyer or Flyer(feed)
        self._arranged: FloorPlan | None = None
        feed.subscribe(self._hear)

    @property
    def plan(self) -> FloorPlan:
        window = self.app.size
        room = Size(window.width, window.height - 1)
        if self._for_the_room:
            return plan_without_hand(room, len(self.seats))
        portraits = app_context(self).look.portraits
        return floor_plan(room, len(self.seats), showdown=self.feed.scene.showdown, portraits=portraits)

    def alert(self, words: str) -> None:
        """Say why play is held up. A plan with no prompt line shows it in the narration instead."""
        if words != self.prompt.alert:
            self.prompt.alert = words
            if self._for_the_room:
                self.narration.aside = "" if self.plan.prompt else words

    def compose(self) -> ComposeResult:
        self._arrange()  # before the first frame, which would otherwise show everything in a heap
        yield from (self.felt, self.title, *self.seats, *self.tokens, self.pile, self.gone, self.narration)
        yield from (self.hand, *self.hand.slots, self.prompt, self.side_log, self.flyer)

    def on_resize(self) -> None:
        self._arrange()

    def _hear(self, beat: Beat) -> None:
        if self.is_attached and (beat.event is None or beat.before.showdown != self.feed.scene.showdown):
            self._arrange()

    def _arrange(self) -> None:
        plan, feed = self.plan, self.feed
        if self._arranged == plan:
            return
        self._arranged = plan
        for seat, (panel, tokens) in enumerate(zip(self.seats, self.tokens, strict=True)):
            area = plan.seats[feed.place_of(seat)]
            panel.place(plan, area)
            tokens.place(plan, token_area(area, feed.scene.rules.tokens_of(seat)))
        for each in self.hand.slots:
            card = plan.card(each.slot)
            each.place(
                plan, Region(card.x, plan.hand.y, card.width, plan.hand.height) if plan.hand else NOWHERE
            )
        for widget, area in (
            (self.felt, plan.felt),
            (self.title, plan.title),
            (self.pile, plan.middle),
            (self.gone, plan.gone),
            (self.narration, plan.narration),
            (self.hand, plan.hand),
            (self.prompt, plan.prompt),
            (self.side_log, plan.log),
            (self.flyer, NOWHERE),
        ):
            widget.place(plan, area)

    def show_choice(self) -> None:
        choice, slot = self.hand.choice, self.hand.selected
        if choice is None:
            self.narration.aside, self.pile.preview = "", None
            self.prompt.say("")
            return
        self.narration.aside = choice.lesson
        if choice.ranking:
            key = choice.context.keys[choice.view.hand.index(choice.ranking.best)]
            self.narration.aside = _("Best: key {key}. Chances to survive:").format(key=key)
        self.prompt.say(choice.remark.words, _INKS[choice.remark.tone])
        shown = slot is not None and not choice.context.sums
        self.pile.preview = choice.view.total_after(choice.view.hand[slot or 0]) if shown else None
