"""A puzzle's code. It holds the position itself, so it does not depend on how puzzles are made.

The format is fixed for good, and docs/puzzles.md describes it. Another would start with another letter.
"""

import re
from hashlib import sha256
from itertools import combinations_with_replacement
from textwrap import wrap

from ono99_tui.engine.cards import DOUBLE, HAND_SIZE, Card
from ono99_tui.features.puzzles.position import LEVELS, Position, cards_to_show
from ono99_tui.features.puzzles.referee import lead_up
from ono99_tui.features.puzzles.solver import wins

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
    number = 1  # it marks the end of the pile
    for card in reversed(puzzle.pile):
        number = number * len(_CARDS) + _CARDS.index(card)
    for hand in reversed(puzzle.hands):
        number = number * len(_HANDS) + _HANDS.index(hand)
    number = (number * 100 + puzzle.total) * len(LEVELS) + LEVELS.index(puzzle.left)
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits += _DIGITS[digit]
    return "-".join(wrap(_VERSION + digits + _check(digits), 5))


def read_code(text: str) -> Position | None:
    """The puzzle whose code this is, or is in: case, punctuation and other words do not matter."""
    for part in (text, *text.split()):
        code = re.sub("[^0-9A-Z]", "", part.upper()).translate(_LOOK_ALIKES)
        digits = code[1:-_CHECK]
        well_formed = code == _VERSION + digits + _check(digits) and set(digits) <= set(_DIGITS)
        if well_formed and len(code) <= _LONGEST and _can_be_played(puzzle := _position(digits)):
            return puzzle
    return None


def _check(digits: str) -> str:
    return "".join(_DIGITS[byte % 32] for byte in sha256((_VERSION + digits).encode()).digest()[:_CHECK])


def _position(digits: str) -> Position:
    number = sum(_DIGITS.index(digit) * len(_DIGITS) ** place for place, digit in enumerate(digits))
    number, level = divmod(number, len(LEVELS))
    number, total = divmod(number, 100)
    number, yours = divmod(number, len(_HANDS))
    number, hers = divmod(number, len(_HANDS))
    pile = []
    while number > 1:
        number, card = divmod(number, len(_CARDS))
        pile.append(_CARDS[card])
    return Position(total, (_HANDS[yours], _HANDS[hers]), tuple(pile), LEVELS[level])


def _can_be_played(puzzle: Position) -> bool:
    """Anyone can make up a code that passes the check."""
    doubles = (*puzzle.hands[0], *puzzle.hands[1], *puzzle.pile).count(DOUBLE)
    shown = len(puzzle.pile) >= cards_to_show(puzzle.left, doubles)
    return shown and lead_up(puzzle) is not None and wins(puzzle)
