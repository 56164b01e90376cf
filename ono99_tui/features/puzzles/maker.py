"""Makes puzzles from a seed, and turns them into codes that can be shared.

The format of a code must never change, and docs/puzzles.md describes it. A new format would have to start
with another letter.

Every copy of the game makes the puzzle of the day for itself, so what a seed gives must never change either.
"""

import re
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import combinations_with_replacement, count
from math import prod
from struct import unpack
from textwrap import wrap

from ono99_tui.engine.cards import (
    DOUBLE,
    HAND_SIZE,
    HOLD,
    MINUS_TEN,
    NINETY_NINE,
    NUMBERS,
    REVERSE,
    Card,
    Cards,
)
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.solver import (
    ORLA,
    PLAY_COUNTS,
    YOU,
    Idea,
    Position,
    best_line,
    cards_to_show,
    idea_of,
    lead_up,
    winning_cards,
    wins,
)
from ono99_tui.text.dates import playable_day

_VERSION = "P"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_CHECK, _LONGEST = 3, 24
_CARDS = (
    *(Card(str(number)) for number in range(2, 11)),
    *map(Card, ("-10", "hold", "reverse", "double", "99")),
)
_HANDS = list(combinations_with_replacement(_CARDS, HAND_SIZE))


def code_of(puzzle: Position) -> str:
    """Return the code under which the puzzle can be shared. Both of its hands must be sorted."""
    number = 1  # This leading 1 marks the end of the pile.
    for card in reversed(puzzle.pile):
        number = number * len(_CARDS) + _CARDS.index(card)
    for hand in reversed(puzzle.hands):
        number = number * len(_HANDS) + _HANDS.index(hand)
    number = (number * 100 + puzzle.total) * len(PLAY_COUNTS) + PLAY_COUNTS.index(puzzle.left)
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits += _DIGITS[digit]
    return "-".join(wrap(_VERSION + digits + _check(digits), 5))


def read_code(text: str) -> Position | None:
    """Return the puzzle whose code is in `text`, or `None` if it holds no code of a playable puzzle.

    Case, punctuation and other words around the code do not matter.
    """
    for part in (text, *text.split(), *re.findall(r"[\w-]+", text)):
        code = re.sub("[^0-9A-Z]", "", part.upper()).translate(_LOOK_ALIKES)
        digits = code[1:-_CHECK]
        well_formed = code == _VERSION + digits + _check(digits) and set(digits) <= set(_DIGITS)
        if well_formed and len(code) <= _LONGEST and _can_be_played(puzzle := _position(digits)):
            return puzzle
    return None


def read_shared(text: str) -> Position | date | None:
    """Return the puzzle that a friend's message names: by its code, or by the date in a line to share."""
    found = re.search(r"NO 99 \w+ (\d{4}-\d\d-\d\d)", text, re.IGNORECASE)
    return read_code(text) or (playable_day(found[1]) if found else None)


def _check(digits: str) -> str:
    """Return the check digits that end a code with these digits."""
    return "".join(_DIGITS[byte % 32] for byte in sha256((_VERSION + digits).encode()).digest()[:_CHECK])


def _position(digits: str) -> Position:
    """Decode a code's digits, without its version letter and check digits, into a position."""
    number = sum(_DIGITS.index(digit) * len(_DIGITS) ** place for place, digit in enumerate(digits))
    number, level = divmod(number, len(PLAY_COUNTS))
    number, total = divmod(number, 100)
    number, yours = divmod(number, len(_HANDS))
    number, hers = divmod(number, len(_HANDS))
    pile = []
    while number > 1:
        number, card = divmod(number, len(_CARDS))
        pile.append(_CARDS[card])
    return Position(total, (_HANDS[yours], _HANDS[hers]), tuple(pile), PLAY_COUNTS[level])


def _can_be_played(puzzle: Position) -> bool:
    """Return whether the puzzle shows enough of the pile, can be dealt, and can be won.

    The check digits do not prove that, since anyone can make up a code that passes them.
    """
    doubles = (*puzzle.hands[0], *puzzle.hands[1], *puzzle.pile).count(DOUBLE)
    shown = len(puzzle.pile) >= cards_to_show(puzzle.left, doubles)
    return shown and lead_up(puzzle) is not None and wins(puzzle)


Search = Iterator[Position | None]
"""A search yields `None` after each position that it tries, so that it can be paused, and then a puzzle."""

_ANSWERS: tuple[Cards, ...] = (
    *(tuple(map(Card, numbers)) for numbers in ("23", "45", "6789")),
    (DOUBLE,),
    (NINETY_NINE,),
    (HOLD, MINUS_TEN, REVERSE, MINUS_TEN),
)
"""The answer, which is the winning first card, is chosen before the position.

It comes from each of these groups in turn, because otherwise the 99 would be the answer most often.
"""
_FOR_IDEAS = {
    Idea.STOLEN_DRAW: (range(4, 7), ("double", "double", "6", "8")),
    Idea.ONE_TOO_MANY: (PLAY_COUNTS, ("double", "99 double", "7 double")),
    Idea.STEP_BACK: (range(3, 7), ("-10",)),
    Idea.PATIENT_99: (range(3, 7), ("3 99", "5 99", "6 99", "8 99")),
    Idea.WAITING: (range(2, 5), ("hold", "reverse")),
    Idea.REBOUND: (range(3, 7), ("4", "6", "8", "99")),
    Idea.SMALL_STEP: (PLAY_COUNTS, ("2", "3", "4", "5", "6", "7")),
    Idea.DRY: (range(3, 7), ("99",)),
}
"""This maps each idea to the levels where it is common, and to cards to hold for it, the answer first."""
_SMALL = set(map(Card, "2345"))
_TOTALS = range(77, 93)
"""A puzzle starts at one of these totals. From a lower one, it has too many lines for a person to follow."""
_LEAST_ODDS = {2: 4, 3: 8, 4: 12, 5: 16, 6: 24}
"""This maps each level to its least odds: guessing may solve a puzzle at most once in that many tries."""
_WEEK = (2, 3, 3, 4, 4, 5, 6)
"""These are the levels of the puzzle of the day, from Monday to Sunday."""
_MOST_SHOWN = 12
"""The smallest window can show this many cards of the pile."""
_PATIENCE = 100
"""A search makes this many changes to one deal before it starts on a new one."""
_UNSOUND, _HOPELESS = 10, 999
"""These are scores for `_flaws`. A second answer, or a quicker win, outweighs any dullness."""
_DECK = sorted(STANDARD.deck)
_ORDER = list(Card)


def finish(search: Search) -> Position:
    """Run a search without pausing, and return its puzzle."""
    return next(filter(None, search))


def level_on(day: date) -> int:
    """Return how many plays the puzzle of that day takes."""
    return _WEEK[day.weekday()]


def search_day(day: date) -> Search:
    """Return the search for the puzzle of that day."""
    return search(level_on(day), "day", day.toordinal())


def search(level: int, seed: int | str, number: int) -> Search:
    """Search for puzzle `number` in the series that this seed gives at this level.

    Each run of six puzzles has six different answers.
    """
    run, place = divmod(number, len(_ANSWERS))
    answers = sorted(_ANSWERS, key=lambda cards: next(_dice(f"{seed} {level} {run} {cards[0]}")))[place]
    dice = _dice(f"{seed} {level} {number}")
    # Without decoys, a 99 in the hand of a short puzzle would nearly always be its answer.
    decoy = (
        (NINETY_NINE,)
        if next(dice) % 2 and (DOUBLE in answers or (level > 2 and _SMALL & {*answers}))
        else ()
    )
    while True:
        yield from _improve(level, (answers[next(dice) % len(answers)], *decoy), dice)


def search_idea(idea: Idea, level: int, seed: int | str) -> Search:
    """Search for a puzzle whose solution has this idea, at the nearest level where that is common."""
    dice, (levels, hands) = _dice(f"{seed} {idea.name}"), _FOR_IDEAS[idea]
    while True:
        held = tuple(map(Card, hands[next(dice) % len(hands)].split()))
        yield from _improve(min(max(level, levels[0]), levels[-1]), held, dice, idea)


def _dice(seed: str) -> Iterator[int]:
    """Yield an endless series of pseudo-random 16-bit numbers for a seed.

    They come from hashes, which are the same in every Python, whereas `random`'s shuffles need not be.
    """
    for block in count():
        yield from unpack(">16H", sha256(f"O'NO 99 puzzle {seed} {block}".encode()).digest())


def _improve(level: int, held: Cards, dice: Iterator[int], idea: Idea | None = None) -> Search:
    """Deal, and then change one card at a time, keeping each change that adds no flaw.

    Few deals are puzzles as they fall, but many are a few cards away from one. The `held` cards stay in
    the hand, and the first of them is the answer.
    """
    deck = sorted(_DECK, key=lambda _card: next(dice))
    for card in held:
        deck.remove(card)
    total = _TOTALS[next(dice) % len(_TOTALS)]
    puzzle, flaws = _dealt(level, total, [*held, *deck]), _HOPELESS
    for _change in range(_PATIENCE):
        changed = list(deck)
        shown, other = next(dice) % (7 - len(held) + len(puzzle.pile)), next(dice) % len(deck)
        changed[shown], changed[other] = changed[other], changed[shown]
        candidate = _dealt(level, total, [*held, *changed])
        if (now := _flaws(candidate, held[0], idea, most=flaws)) <= flaws:
            deck, puzzle, flaws = changed, candidate, now
        yield None if flaws else puzzle
        if flaws == _HOPELESS:
            return


def _dealt(level: int, total: int, deck: list[Card]) -> Position:
    """Deal both hands from the top of `deck`, and as much of the pile as can matter at this level."""
    end = 8
    while end < (needed := 8 + cards_to_show(level, deck[:end].count(DOUBLE))):
        end = needed
    yours, hers = (tuple(sorted(hand, key=_ORDER.index)) for hand in (deck[:4], deck[4:8]))
    return Position(total, (yours, hers), tuple(deck[8:end]), level)


def _is_fair_hand(puzzle: Position, answer: Card) -> bool:
    """Return whether the hand has four different safe cards, and no rule of thumb picks the answer."""
    numbers = sorted(NUMBERS.keys() & puzzle.safe, key=NUMBERS.__getitem__, reverse=True)
    # Whoever has learnt that the highest number is never right tries the 99, or else the next one down.
    next_guess = NINETY_NINE not in puzzle.hand and numbers[1:2] == [answer]
    return (
        len(puzzle.choices) == HAND_SIZE
        and numbers[:1] not in ([], [answer])
        and not (next_guess and answer in _SMALL)
    )


def _flaws(puzzle: Position, answer: Card, idea: Idea | None, most: int) -> int:
    """Return a score for how far the position is from a good puzzle with this answer, where 0 is good.

    To save time, it stops counting once the score is past `most`.
    """
    if len(puzzle.pile) > _MOST_SHOWN or not _is_fair_hand(puzzle, answer):
        return _HOPELESS
    after, flaws = puzzle.after(answer), 0
    if not wins(after):
        return _HOPELESS
    for left in reversed(range(after.left)):
        if flaws > most or not wins(after._replace(left=left)):
            break
        flaws += 2 * _UNSOUND
    for card in puzzle.hand:
        flaws += _UNSOUND * (card is not answer and flaws <= most and wins(puzzle.after(card)))
    return flaws or _dullness(puzzle, idea)


def _dullness(puzzle: Position, idea: Idea | None) -> int:
    """Return a score for what makes a sound puzzle dull, or 0 if it is worth solving.

    A sound puzzle has exactly one answer and no quicker win. One that cannot be dealt, or that lacks
    the wanted `idea`, also scores above 0.
    """
    line = list(best_line(puzzle))
    yours, hers = ([step.before for step in line if step.seat == seat] for seat in (YOU, ORLA))
    odds = prod(len(each.choices) for each in yours) // prod(len(winning_cards(each)) for each in yours)
    # A 99 followed by nothing but Holds is the same puzzle each time.
    varied = line[0].card is not NINETY_NINE or any(step.card in (DOUBLE, MINUS_TEN) for step in line)
    standstills = sum(step.after.total == step.before.total for step in line)
    lacks = [
        max(0, standstills - max(3, puzzle.left - 1)),  # Trading Holds takes long, and needs no thought.
        odds < _LEAST_ODDS[puzzle.left],
        sum(len(each.choices) > 1 for each in hers) < puzzle.left // 2,
        not varied,
        idea_of(line) not in ([idea] if idea else list(Idea)),
    ]
    return sum(lacks) or lead_up(puzzle) is None
