"""The widgets of the table, put where the floor plan says."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from ono99_tui.engine import events
from ono99_tui.front.choosing import CardChoice, Tone
from ono99_tui.text import _
from ono99_tui.ui.feed import Beat, Feed
from ono99_tui.ui.floor_plan import floor_plan
from ono99_tui.ui.widgets.captions import Narration, Prompt
from ono99_tui.ui.widgets.felt import Felt
from ono99_tui.ui.widgets.flying_card import FlyingCard
from ono99_tui.ui.widgets.hand import Hand
from ono99_tui.ui.widgets.log import GameLog
from ono99_tui.ui.widgets.pile_counter import PileCounter
from ono99_tui.ui.widgets.seat import SeatPanel, token_area
from ono99_tui.ui.widgets.token_display import TokenDisplay

_INKS = {Tone.INVITING: "accent", Tone.PLAIN: "ink", Tone.ADVICE: "calm", Tone.WARNING: "danger"}


class Tabletop(Widget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        seats = range(len(feed.seats))
        self.felt = Felt(feed)
        self.seats = [SeatPanel(feed, seat) for seat in seats]
        self.tokens = [TokenDisplay(feed, seat) for seat in seats]
        self.pile = PileCounter(feed)
        self.narration = Narration(feed)
        self.hand = Hand(feed, self._show_choice)
        self.prompt = Prompt()
        self.side_log = GameLog(feed)
        self.flying_card = FlyingCard()
        feed.subscribe(self._throw_played_card)

    def compose(self) -> ComposeResult:
        # Placed before the first frame, which would otherwise show everything in a heap.
        self._arrange(Size(self.app.size.width, self.app.size.height - 2))
        yield self.felt
        yield from self.seats
        yield from self.tokens
        yield from (self.pile, self.narration, self.hand, self.prompt, self.side_log, self.flying_card)

    def on_resize(self) -> None:
        self._arrange(self.size)

    def _arrange(self, size: Size) -> None:
        players = len(self.seats)
        plan = floor_plan(size, players)
        for seat, (panel, tokens) in enumerate(zip(self.seats, self.tokens, strict=True)):
            area = plan.seats[(seat - self.feed.bottom_seat) % players]
            panel.place(area)
            tokens.place(token_area(area))
        self.felt.rail, self.felt.covered = plan.rail, [*plan.seats, plan.hand]
        self.felt.place(plan.felt)
        self.felt.refresh()
        self.pile.card_size = plan.pile_card
        self.pile.place(plan.pile)
        self.narration.place(plan.narration)
        self.hand.place(plan.hand)
        self.prompt.place(plan.prompt)
        self.side_log.place(plan.log)
        self.side_log.display = bool(plan.log.width)

    def _show_choice(self, choice: CardChoice | None) -> None:
        if choice is None:
            self.narration.aside = ""
            self.prompt.say("")
            return
        chances = _("Your chance of surviving this round, with each card:") if choice.ranking else ""
        self.narration.aside = choice.lesson or chances
        self.prompt.say(choice.remark.words, _INKS[choice.remark.tone])

    def _throw_played_card(self, beat: Beat) -> None:
        if isinstance(played := beat.event, events.Played) and beat.tempo:
            if played.seat == self.feed.holder:
                source = self.hand.slot_area(played.slot).translate(self.hand.region.offset)
            else:
                source = self.seats[played.seat].region
            pile = self.pile.discard_area.translate(self.pile.region.offset)
            origin = -self.region.offset
            self.flying_card.throw(played.card, source.translate(origin), pile.translate(origin), beat.tempo)
