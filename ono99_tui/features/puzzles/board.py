"""Lays out and draws the table for a puzzle, with its goal, Orla's open hand and the face-up pile."""

from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.app.appearance import Status, mood_of, statuses
from ono99_tui.app.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.app.moments import Moment
from ono99_tui.engine.cards import HAND_SIZE, HOLD, Card
from ono99_tui.engine.events import Drew
from ono99_tui.features.puzzles.hosting import RULES, SEATS
from ono99_tui.features.puzzles.progress import Source
from ono99_tui.features.puzzles.session import OpenPuzzle
from ono99_tui.features.puzzles.solver import ORLA, YOU, Position
from ono99_tui.features.puzzles.words import goal, lesson, status, title, too_high, your_turn
from ono99_tui.i18n import _
from ono99_tui.text.names import card_label, card_label_within
from ono99_tui.tui.art import colour_of, draw_card, draw_chip, draw_portrait
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.feed import Beat, Feed, Pacer
from ono99_tui.tui.floor_plan import LEAST, NOWHERE, FloorPlan, centred, hand_extent, stack
from ono99_tui.tui.widgets.feed_widget import FeedWidget
from ono99_tui.tui.widgets.tabletop import Flyer, Tabletop, Trip


class _Scale(NamedTuple):
    """Holds the sizes of the table's parts, for a window that is at least as large as `needs`."""

    needs: Size
    card: Size
    her_rows: int
    pile_rows: int
    counter_width: int


_SCALES = (
    _Scale(Size(150, 40), Size(21, 11), 10, 13, 40),
    _Scale(Size(106, 28), Size(15, 8), 6, 9, 31),
    _Scale(Size(76, 23), Size(11, 6), 5, 7, 17),
)
_NO_PILE_CARD = Size(99, 3)
"""No counter has room for a card this wide. The last card would read as part of the total."""


class Plan(NamedTuple):
    """A `Plan` gives the place of everything on a puzzle's table, for one size of window."""

    floor: FloorPlan
    """This places the widgets that a puzzle shares with an ordinary game."""
    opponent: Region
    """This is the area for Orla's portrait or name, her cards, and her status."""
    her_cards: Region
    pile: Region
    """This is the area for the pile, which is one row of cards."""

    def her_card(self, slot: int) -> Region:
        """Return the area of the card in that slot of Orla's hand."""
        x, y, width, height = self.her_cards
        step = (width + 1) // HAND_SIZE
        return Region(x + slot * step, y, step - 1, height)


@lru_cache(maxsize=4)
def plan_for(room: Size) -> Plan:
    """Return the layout for this much room, at the largest scale that fits."""
    width, height = max(room.width, LEAST.width), max(room.height, LEAST.height)
    fitting = (each for each in _SCALES if width >= each.needs.width and height >= each.needs.height)
    return _roomy(width, height, scale) if (scale := next(fitting, None)) else _small(width, height)


def _roomy(width: int, height: int, scale: _Scale) -> Plan:
    """Return the layout for a window that fits `scale`, with the total beside the pile."""
    hand, across = hand_extent(scale.card), min(width - 2, scale.needs.width + 10)
    rows = [scale.her_rows, scale.pile_rows, 1 + hand.height + 1]
    top, middle, below = stack(rows, 1, height - 1)
    opponent, her_cards = (centred(width, top, each, scale.her_rows) for each in (across, hand.width))
    counter, pile = centred(width, middle, across, scale.pile_rows).split_vertical(scale.counter_width)
    narration, prompt = (centred(width, y, across, 1) for y in (below, below + 1 + hand.height))
    yours = centred(width, below + 1, *hand)
    felt = Region(0, 0, width, height)
    floor = FloorPlan(felt, [yours, her_cards], counter, _NO_PILE_CARD, narration, yours, prompt)
    return Plan(floor, opponent, her_cards, pile.shrink((0, 0, 0, 1)))


def _small(width: int, height: int) -> Plan:
    """Return the layout for a window that is too small for any scale.

    The total lies beside Orla's cards, and the prompt also shows the narration.
    """
    rows = [3, 7, 5 if height > 20 else 3, 3] if height >= 17 else [2, 2, 3, 3]
    across = min(width, 64)
    bands = zip(stack(rows, 1, height - 1), rows, strict=True)
    top, pile, yours, prompt = (centred(width, y, across, count) for y, count in bands)
    opponent, counter = top.split_vertical(-across // 5)
    her_cards = Region(opponent.x + 5, top.y, opponent.width - 12, top.height if top.height > 2 else 1)
    felt = Region(0, 0, width, height)
    yours = centred(width, yours.y, min(across, 48) // 4 * 4 - 1, yours.height)
    floor = FloorPlan(felt, [yours, her_cards], counter, _NO_PILE_CARD, NOWHERE, yours, prompt)
    return Plan(floor, opponent, her_cards, pile)


_INKS = {YOU: "accent", ORLA: "orla"}


class Outlook(NamedTuple):
    """Holds the position that the widgets show, and the card whose effect they preview."""

    position: Position
    card: Card | None = None
    """This is the card that is lifted in the hand, or is being played, in that position."""


class OpenWidget(FeedWidget):
    """This is the base class of the widgets that only a puzzle has. It redraws when `outlook` changes."""

    outlook: reactive[Outlook | None] = reactive(None)
    places: Plan

    def __init__(self, feed: Feed, current: OpenPuzzle) -> None:
        super().__init__(feed)
        self.current = current

    @property
    def ahead(self) -> Outlook:
        """Return the outlook to draw, which is the puzzle's start until one has been set."""
        return self.outlook or Outlook(self.current.puzzle)


class GoalBar(OpenWidget):
    """A `GoalBar` is the title bar. It shows the goal, a dot for each play, and the person's rating."""

    def draw(self, canvas: Canvas) -> None:
        puzzle, left, wide = self.current.puzzle, self.ahead.position.left, canvas.width >= 76
        dots = (" " * wide).join("●" * (puzzle.left - left) + "○" * left)
        x = canvas.badge(0, 0, " O'NO 99 ", "accent") + 1 if wide else 0
        x = canvas.text(x, 0, goal(puzzle), "ink", "bold") + 1
        x = canvas.text(x + wide, 0, dots, "gold")
        current = self.current
        rated = current.source == Source.RATED
        full = status(current) if rated else title(current)
        for label in (full, full.partition(" · ")[0], str(current.rating) if rated else ""):
            if x + cell_len(label) + 1 < canvas.width:
                canvas.right(canvas.width - wide, 0, label, "muted")
                break


class Opponent(OpenWidget):
    """An `Opponent` shows Orla and her open hand.

    Her cards go grey if they would bust, both on her turn and as a preview after the player's lifted card.
    """

    def draw(self, canvas: Canvas) -> None:
        self._draw_orla(canvas)
        scene, (position, card) = self.feed.hands_scene, self.ahead
        if card and position.turn.seat == YOU:
            position = position.after(card)
        tested = scene.loser == ORLA or (position.turn.seat == ORLA and not position.busted)
        total = scene.total_before if scene.loser == ORLA else position.total
        for slot, held in enumerate(filter(None, scene.hands[ORLA])):
            if scene.gap != (ORLA, slot) or scene.loser == ORLA:
                busts = tested and not scene.rules.safe((held,), total)
                _draw_held(canvas, self.local(self.places.her_card(slot)), held, busts=busts)

    def _draw_orla(self, canvas: Canvas) -> None:
        scene, cards, name = self.feed.settled_scene, self.local(self.places.her_cards), "Orla"
        if cards.height < 5:
            canvas.text(0, cards.height // 2, name, _INKS[ORLA], "bold")
            canvas.right(canvas.width, 0, _("total"), "muted")
            if canvas.height == 2:  # The pile below has no room for a heading
                canvas.text(0, 1, _("Pile: ↑ Orla draws, ↓ you"), "muted")
            return
        portrait = Region(cards.right, 0, min(cards.x, 2 * cards.height + 4), cards.height)
        draw_portrait(canvas, portrait, self.feed.seats[ORLA].bot, mood=mood_of(scene, ORLA))
        y = (cards.height - 1) // 2
        canvas.right(cards.x - 2, y, name, _INKS[ORLA], "bold")
        for each in {Status.TO_PLAY, Status.TO_PLAY_TWO, Status.BUST} & {*statuses(scene, ORLA)}:
            canvas.right(cards.x - 2, y + 1, each.words, "danger" if each is Status.BUST else "ink")


class Pile(OpenWidget):
    """Shows the draw pile as one row of cards, from left to right, each tagged with whoever will draw it.

    Orla's tags are above the row and the player's below, on the side of their hands. A card keeps its place
    when the cards before it are drawn.
    """

    def __init__(self, feed: Feed, current: OpenPuzzle) -> None:
        super().__init__(feed, current)
        self._draw_count = feed.scene.draw_count

    @property
    def drawn(self) -> int:
        """Return how many cards have been drawn from the pile since the puzzle began."""
        return self._draw_count - self.feed.scene.draw_count

    def place_of(self, index: int) -> Region:
        """Return the area of the pile's card at `index`, in floor plan coordinates."""
        area, count = self.places.pile, len(self.current.puzzle.pile)
        step = min(area.width // count, max(5, area.height))
        rows = 1 if area.height < 7 else 3 if step < 7 else min(area.height - 4, 7)
        y = area.y + (area.height - rows + 1) // 2 if rows > 1 else area.y
        return Region(area.x + index * step, y, max(3, step - 1), rows)

    def draw(self, canvas: Canvas) -> None:
        (position, lifted), pile = self.ahead, self.current.puzzle.pile
        first = len(pile) - len(position.pile)
        drawers = [each for each in enumerate(position.drawers(lifted), first) if each[0] >= self.drawn]
        if drawers and canvas.height > 2:
            y = self.local(self.place_of(0)).y - 2
            canvas.text(0, y, _("Who draws what, from left to right:"), "muted")
        for seat, run in groupby(drawers, key=lambda each: each[1]):
            areas = {index: self.local(self.place_of(index)) for index, _seat in run}
            for index, area in areas.items():
                # The word "Hold" needs four cells, so it also takes the gap beside a narrow card.
                area = area.grow((0, int(pile[index] is HOLD and area.width == 3 and area.height > 1), 0, 0))
                (draw_card if area.height > 3 else _draw_tile)(canvas, area, pile[index])
                if area.height == 1:
                    canvas.centre(1, "↑" if seat == ORLA else "↓", _INKS[seat], "bold", area)
            if canvas.height > 2:
                _draw_tag(canvas, Region.from_union(list(areas.values())), seat)


def _draw_tag(canvas: Canvas, cards: Region, seat: int) -> None:
    """Name who draws these neighbouring cards, on a band as wide as they are."""
    name, y = ("Orla", cards.y - 1) if seat == ORLA else (_("you"), cards.bottom)
    canvas.badge(cards.x, y, name.center(cards.width), _INKS[seat])


def _draw_held(canvas: Canvas, area: Region, card: Card, *, busts: bool) -> None:
    """Draw one of Orla's cards in the form that fits the area, and mark it if it `busts`."""
    if area.height > 1 and area.width > 5:
        draw_card(canvas, area, card, dull=busts)
        canvas.centre(area.bottom - 1, f" {_('BUST')} " * busts, "dull-bust", "bold", area)
    elif busts:
        canvas.text(
            area.x,
            area.y + area.height // 2,
            f"{card_label(card)}!".center(area.width),
            "dull-bust",
            on="dull",
        )
    else:
        _draw_tile(canvas, area, card)


def _draw_tile(canvas: Canvas, area: Region, card: Card) -> None:
    """Draw a card with no border, which fits in an area as narrow as three cells."""
    label = card_label_within(card, area.width)
    y = area.y + area.height // 2
    draw_chip(canvas, area.x, y, card, label.center(area.width))
    if area.height > 2:
        for edge, row in zip("▄▀" if canvas.look.half_blocks else "██", (y - 1, y + 1), strict=True):
            canvas.text(area.x, row, edge * area.width, colour_of(card))


class PuzzleChoice(CardChoice):
    """A `PuzzleChoice` refuses a card that busts, so that a wrong key does not count as a miss."""

    def __init__(self, context: TurnContext, current: OpenPuzzle) -> None:
        super().__init__(context)
        self._position, self.lesson = current.position, lesson(current)
        self.remark = PromptText(your_turn(current), Tone.INVITING)

    def pick(self, slot: int) -> bool:
        if (card := self.view.hand[slot]) not in self.view.safe:
            self.remark = PromptText(too_high(self._position, card), Tone.WARNING)
        return card in self.view.safe


class OpenFlyer(Flyer):
    """An `OpenFlyer` animates a drawn card face up, from its place in the pile.

    Orla's cards fly to and from their own slots in her open hand.
    """

    def __init__(self, pile: Pile) -> None:
        super().__init__(pile.feed)
        self._pile = pile

    def trip_in(self, beat: Beat) -> Trip | None:
        if beat.moment is Moment.DRAW and isinstance(drew := beat.event, Drew):
            start = self._pile.place_of(self._pile.drawn - 1)
            size = Size(max(start.width, 6), max(start.height, 3))
            return Trip(size, start, self.card_place(drew.seat, drew.slot), drew.card)
        return super().trip_in(beat)

    def card_place(self, seat: int, slot: int) -> Region:
        return self._pile.places.her_card(slot) if seat == ORLA else super().card_place(seat, slot)


class PuzzleTable(Tabletop):
    """A `PuzzleTable` is the game's table with the goal, Orla's open hand and the pile added.

    These replace the usual title, seats and tokens. It can animate the next step, or jump to any step.
    """

    def __init__(self, current: OpenPuzzle) -> None:
        feed = Feed(RULES, SEATS, [YOU], remarks=False)
        feed.jump(current.events[0])
        feed.caption = ""  # The plays that led to the total are no part of the puzzle.
        self._open = GoalBar(feed, current), Opponent(feed, current), (pile := Pile(feed, current))
        super().__init__(feed, "", flyer=OpenFlyer(pile))
        self.pacer = Pacer(feed, lambda: current.puzzles.session.settings)
        self._current = current
        self.shown = 0
        """This is how many of the open puzzle's steps the table has shown."""

    @property
    def places(self) -> Plan:
        return plan_for(self.app.size - Size(0, 1))

    @property
    def plan(self) -> FloorPlan:
        return self.places.floor

    def compose(self) -> ComposeResult:
        self.on_resize()
        replaced = (self.title, *self.seats, *self.tokens)
        yield from (widget for widget in super().compose() if widget not in replaced)
        yield from self._open

    def on_resize(self) -> None:
        places = self.places
        for widget, area in zip(self._open, (places.floor.title, places.opponent, places.pile), strict=True):
            widget.places = places
            widget.place(places.floor, area)

    async def show_next_step(self) -> None:
        """Animate the first step that the table has not shown yet."""
        step = self._current.steps[self.shown]
        self._look(Outlook(step.before, step.card))
        self.shown += 1
        for event in self._current.events[self.shown]:
            await self.pacer.show(event)
        self._look(Outlook(step.after))

    def go_to(self, steps: int) -> None:
        """Jump to the position after that many steps, with no animation."""
        self.shown = steps
        self.feed.jump(chain(*self._current.events[: steps + 1]))
        self.feed.caption = self.feed.caption if steps else ""
        self._look(Outlook(self._current.at(steps)))

    def say(self, words: str, ink: str, detail: str = "") -> None:
        """Show `words` in the prompt, and `detail` in the narration.

        A small table has no narration, so there the detail follows the words.
        """
        self.narration.override = detail
        self.prompt.say(words if self.plan.narration else f"{words} {detail}", ink)

    def show_choice(self) -> None:
        super().show_choice()
        if choice := self.hand.choice:
            slot = self.hand.selected
            self._look(Outlook(self._current.position, None if slot is None else choice.view.hand[slot]))
            self.say(*self.prompt.words, choice.lesson if slot is None or self.plan.narration else "")

    def _look(self, outlook: Outlook) -> None:
        """Give a new outlook to each of the puzzle's own widgets."""
        for widget in self._open:
            widget.outlook = outlook
