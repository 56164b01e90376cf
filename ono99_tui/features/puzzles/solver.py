"""Solves a position exactly, and names the idea behind a solution."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from ono99_tui.engine.cards import ADDS, DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.turn import Turn, turn_after
from ono99_tui.i18n import N_, translate

YOU, ORLA = 0, 1
PLAY_COUNTS = range(2, 7)
"""A puzzle takes this many plays. The option `--level` calls that its level."""
_NOBODY_OUT = frozenset[int]()


def kind(card: Card) -> Card:
    """Return `HOLD` for a Reverse, which does the same between two players, and any other card as it is."""
    return HOLD if card is REVERSE else card


def next_turn(turn: Turn, card: Card) -> Turn:
    """Return the turn that follows this card, in a standard game of two players."""
    return turn_after(turn, card, 2, _NOBODY_OUT, STANDARD.passes_double)


class Position(NamedTuple):
    """A `Position` is the whole state of a puzzle at one moment, with nothing hidden."""

    total: int
    hands: tuple[Cards, Cards]
    pile: Cards
    """These are the cards of the draw pile that are shown, top first."""
    left: int
    """This is how many cards the player may still play."""
    turn: Turn = Turn(YOU)

    @property
    def hand(self) -> Cards:
        """Return the hand of whoever is to play."""
        return self.hands[self.turn.seat]

    @property
    def safe(self) -> Cards:
        return STANDARD.safe(self.hand, self.total)

    @property
    def choices(self) -> list[Card]:
        """Return one safe card of each kind in the hand that is to play."""
        return list({kind(card): card for card in self.safe}.values())

    @property
    def busted(self) -> bool:
        return STANDARD.busts(self.total)

    def step(self, slot: int) -> "Step":
        """Return the step that plays the card in this slot."""
        return Step(self, slot, self.after(self.hand[slot], slot))

    def after(self, card: Card, slot: int | None = None) -> "Position":
        """Return the position after `card` is played.

        The drawn card takes the slot of the played one, and a bust draws nothing. `slot` tells equal cards
        apart.
        """
        total, (yours, hers), pile, left, turn = self
        hand = hers if turn.seat else yours
        slot = hand.index(card) if slot is None else slot
        total = STANDARD.total_after(total, card)
        drawn = () if total > STANDARD.limit else pile[:1]
        hand = hand[:slot] + drawn + hand[slot + 1 :]
        hands = (yours, hand) if turn.seat else (hand, hers)
        return Position(total, hands, pile[len(drawn) :], left - (turn.seat == YOU), next_turn(turn, card))

    def drawers(self, first: Card | None = None) -> list[int]:
        """Return the seat that draws each card of the pile.

        This assumes that `first`, if given, is played now, and that no other Double Play follows.
        """
        seats, turn = [], self.turn
        for index in range(len(self.pile)):
            seats.append(turn.seat)
            turn = next_turn(turn, first if first and not index else HOLD)
        return seats


class Step(NamedTuple):
    """A `Step` is one play by either side, with the positions before and after it."""

    before: Position
    slot: int
    after: Position

    @property
    def card(self) -> Card:
        return self.before.hand[self.slot]

    @property
    def seat(self) -> int:
        return self.before.turn.seat

    @property
    def drawn(self) -> Card | None:
        """Return the card that was drawn after the play, or `None` if none was."""
        return self.before.pile[0] if self.before.pile != self.after.pile else None


def cards_to_show(plays: int, doubles: int) -> int:
    """Return how many cards of the pile can matter in a puzzle of that many plays.

    Either side draws once for each play until the player's last, and each Double Play adds one more draw.
    """
    return 2 * plays - 1 + doubles


# Making one puzzle visits thousands of positions, so the search works on whole numbers. A hand is the sum
# of its cards' weights, and a pile uses four bits for each card, with the top card lowest. Those bits hold
# the card's place in `_KINDS`, counted from 1.
_KINDS = (NINETY_NINE, *reversed(NUMBERS), DOUBLE, HOLD, MINUS_TEN)
_WEIGHTS = (0, *(5**place for place in range(len(_KINDS))))
_PLACES = {card: 1 + _KINDS.index(kind(card)) for card in STANDARD.deck}
_LIMIT = STANDARD.limit


def wins(position: Position) -> bool:
    """Return whether the player can leave Orla with no safe card in the plays left, however she defends."""
    total, hands, pile, left, (seat, _direction, owed, next_owes) = position
    if seat == YOU and not left:
        return False
    hand, other = _weight(hands[seat]), _weight(hands[1 - seat])
    return _search(total, hand, other, _packed(pile), left, seat == YOU, owed, next_owes)


def _weight(hand: Cards) -> int:
    """Return the hand as a number in base 5, in which each digit counts the cards of one kind."""
    return sum([_WEIGHTS[_PLACES[card]] for card in hand])


@lru_cache(maxsize=16)
def _packed(pile: Cards) -> int:
    """Return the pile as a number, with four bits for each card and the top card lowest."""
    return sum(_PLACES[card] << 4 * depth for depth, card in enumerate(pile))


@cache
def _options(hand: int, yours: bool) -> list[tuple[int | None, int, bool]]:
    """Return the plays that a hand allows, one for each kind, with the likeliest to succeed first.

    Each holds what the card adds (`None` for a 99), the hand that is left, and whether it is a Double Play.
    """
    held = [
        (None if card is NINETY_NINE else ADDS[card], hand - weight, card is DOUBLE)
        for card, weight in zip(_KINDS, _WEIGHTS[1:], strict=True)
        if hand // weight % 5
    ]
    return held if yours else held[::-1]


@lru_cache(maxsize=1 << 13)
def _search(
    total: int, hand: int, other: int, pile: int, left: int, yours: bool, owed: int, then: int
) -> bool:
    """Return whether the player wins from a position that is given as whole numbers.

    `hand` belongs to the side that is to play, which is the player if `yours` is true. That side owes `owed`
    plays, and the other side then owes `then`.
    """
    drawn, pile, left = _WEIGHTS[pile & 15], pile >> 4, left - yours
    for adds, rest, doubles in _options(hand, yours):
        after, owes = _LIMIT if adds is None else total + adds, 2 if doubles else then
        if after > _LIMIT:
            continue
        if not left and yours is (owed == 2):  # The player would be on turn, with no play left.
            return False
        if owed == 2:
            won = _search(after, rest + drawn, other, pile, left, yours, 1, owes)
        else:
            won = _search(after, other, rest + drawn, pile, left, not yours, owes, 1)
        if won is yours:
            return won
    return not yours


def winning_cards(position: Position) -> list[Card]:
    """Return the safe cards after which the player still wins, one of each kind."""
    return [card for card in position.choices if wins(position.after(card))]


def plays_needed(position: Position) -> int:
    """Return the fewest plays that force Orla to bust, or `position.left + 1` if those left cannot."""
    counts = range(position.left + 1)
    return next((left for left in counts if wins(position._replace(left=left))), position.left + 1)


def best_card(position: Position) -> Card:
    """Return the best card for whoever is to play.

    Orla escapes if she can, and otherwise holds out longest. The player wins as soon as possible, and
    otherwise makes the highest total. With no safe card, the best is the one that adds least.
    """
    if not position.safe:
        return min(position.hand, key=ADDS.__getitem__)

    def merit(card: Card) -> tuple[int, int]:
        after = position.after(card)
        if position.turn.seat == ORLA:
            return plays_needed(after), ADDS[card]
        return -plays_needed(after), after.total

    return max(position.choices, key=merit)


def is_over(position: Position) -> bool:
    """Return whether someone has busted, or the player is on turn with no plays left or no safe card."""
    return position.busted or (position.turn.seat == YOU and not (position.left and position.safe))


def best_line(position: Position) -> Iterator[Step]:
    """Yield the steps of best play by both sides, until Orla has busted or the player cannot go on."""
    while not is_over(position):
        step = position.step(position.hand.index(best_card(position)))
        yield step
        position = step.after


class Idea(Enum):
    """An `Idea` is the trick behind a solution. Its value is its title and its explanation."""

    STOLEN_DRAW = N_("The stolen draw: a Double Play gives you a card that was going to her.")
    ONE_TOO_MANY = N_("One too many: she must play two cards, and can play only one.")
    STEP_BACK = N_("The step back: you go down first, to win later.")
    PATIENT_99 = N_("The patient 99: too soon it fails, so you keep it for the right moment.")
    WAITING = N_("The waiting move: you leave the total alone, and let her move it.")
    REBOUND = N_("The rebound: she takes ten off, and you have the card to climb back.")
    SMALL_STEP = N_("The small step: a lower number wins where the highest does not.")
    DRY = N_("Running dry: she must spend her special cards until none is left.")

    @property
    def title(self) -> str:
        return translate(self.value).partition(":")[0]


def idea_of(line: Sequence[Step]) -> Idea | None:
    """Return the first `Idea` that fits a solution, or `None` if none does.

    `line` must be a whole solution, up to and including Orla's bust.
    """
    start, first = line[0].before, line[0].card
    later = [step.card for step in line[1:] if step.seat == YOU]
    numbers = [NUMBERS[card] for card in start.safe if card in NUMBERS]
    her_next = line[1]
    spent = [step for step in line[:-1] if step.seat == ORLA and not NUMBERS.keys() & step.before.safe]
    facts = {
        Idea.STOLEN_DRAW: any(_steals(line[at:]) for at in range(len(line))),
        Idea.ONE_TOO_MANY: line[-2].seat == ORLA,
        Idea.STEP_BACK: first is MINUS_TEN,
        Idea.PATIENT_99: first is not NINETY_NINE and NINETY_NINE in start.hand and NINETY_NINE in later,
        Idea.WAITING: first in (Card.HOLD, Card.REVERSE) and her_next.after.total != start.total,
        Idea.REBOUND: len(line) > 2
        and (line[-3].seat, line[-3].card, line[-2].seat) == (ORLA, MINUS_TEN, YOU)
        and line[-2].after.total > line[-2].before.total,
        Idea.SMALL_STEP: first in NUMBERS and NUMBERS[first] < max(numbers),
        Idea.DRY: bool(spent),
    }
    return next((idea for idea, holds in facts.items() if holds), None)


def _steals(line: Sequence[Step]) -> bool:
    """Return whether the line opens with a Double Play that wins the player a card that they need.

    Such a card would otherwise have gone to Orla, is not already in the player's hand, and is played later.
    """
    if (line[0].seat, line[0].card) != (YOU, DOUBLE):
        return False
    return any(
        (step.seat, otherwise) == (YOU, ORLA)
        and step.drawn not in step.before.hand
        and any((each.seat, each.card) == (YOU, step.drawn) for each in line[at + 1 :])
        for at, (step, otherwise) in enumerate(zip(line, line[0].before.drawers(), strict=False))
    )


def lead_up(puzzle: Position) -> Cards | None:
    """Return plays that take a new round to the puzzle's total, or `None` if there are none.

    They use only number cards that the puzzle leaves in the deck, and Orla makes the last of them. The result
    is also `None` if the puzzle has more copies of a card than the deck does.
    """
    rest = list(STANDARD.deck)
    for card in chain(*puzzle.hands, puzzle.pile):
        if card not in rest:
            return None
        rest.remove(card)
    reached: dict[tuple[int, int], Cards] = {(0, YOU): ()}
    for card in reversed(rest):
        if card in NUMBERS:
            for (total, seat), cards in list(reached.items()):
                if total + NUMBERS[card] <= puzzle.total:
                    reached.setdefault((total + NUMBERS[card], 1 - seat), (*cards, card))
    return reached.get((puzzle.total, YOU))
