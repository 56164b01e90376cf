"""Making puzzles: a position is dealt from a seed, and changed until it is worth solving.

Every day's puzzle comes from here, so a change to what a seed gives is a change to all of those.
"""

from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import count
from struct import unpack

from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.ideas import idea_of
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, cards_to_show, kind
from ono99_tui.features.puzzles.referee import lead_up
from ono99_tui.features.puzzles.solver import best_line, winning_cards, wins

_SMALL, _MIDDLE = tuple(map(Card, "2345")), tuple(map(Card, "6789"))
_ANSWERS: tuple[Cards, ...] = (_SMALL, (DOUBLE,), _MIDDLE, (NINETY_NINE,), (HOLD, MINUS_TEN))
"""The answer is chosen before the position, from each of these in turn. Left alone, the 99 wins most."""
_TOTALS = {2: range(78, 97), 3: range(72, 97), 4: range(74, 97), 5: range(76, 97), 6: range(76, 97)}
"""From lower down, a long puzzle has too many lines for a person to follow."""
_WEEK = (2, 3, 3, 4, 4, 5, 6)
_MOST_SHOWN = 12
"""What the smallest window holds."""
_PATIENCE, _HOPELESS = 120, 99
_ORDER = list(Card)


def of_the_day(day: date) -> Position:
    return make(level_on(day), "day", day.toordinal())


def level_on(day: date) -> int:
    return _WEEK[day.weekday()]


def make(level: int, seed: int | str, number: int = 0) -> Position:
    """That puzzle of the seed's series. Any five in a row have five different answers."""
    run, place = divmod(number, len(_ANSWERS))
    answers = sorted(_ANSWERS, key=lambda cards: next(_dice(f"{seed} {level} {run} {cards[0]}")))[place]
    dice = _dice(f"{seed} {level} {number}")
    while True:
        if puzzle := _improve(level, answers[next(dice) % len(answers)], dice):
            return puzzle


def _dice(seed: str) -> Iterator[int]:
    """Numbers from hashes, which are the same in every Python. `random`'s shuffles need not be."""
    for block in count():
        yield from unpack(">16H", sha256(f"O'NO 99 puzzle {seed} {block}".encode()).digest())


def _improve(level: int, answer: Card, dice: Iterator[int]) -> Position | None:
    """Deal, and then change one card at a time, keeping each change that adds no flaw.

    Few deals are puzzles as they fall, but many are a few cards away from one.
    """
    deck = sorted(STANDARD.deck, key=lambda _card: next(dice))
    deck.insert(0, deck.pop(deck.index(answer)))
    total = _TOTALS[level][next(dice) % len(_TOTALS[level])]
    puzzle = _dealt(level, total, deck)
    if (flaws := _flaws(puzzle, answer, most=_HOPELESS)) == _HOPELESS:
        return None
    for _change in range(_PATIENCE):
        if not flaws and _is_worth_it(puzzle):
            return puzzle
        changed = list(deck)
        shown, other = 1 + next(dice) % (7 + len(puzzle.pile)), 1 + next(dice) % (len(deck) - 1)
        changed[shown], changed[other] = changed[other], changed[shown]
        candidate = _dealt(level, total, changed)
        if (now := _flaws(candidate, answer, most=flaws)) <= flaws:
            deck, puzzle, flaws = changed, candidate, now
    return None


def _dealt(level: int, total: int, deck: list[Card]) -> Position:
    end = 8
    while end < 8 + cards_to_show(level, deck[:end].count(DOUBLE)):
        end += 1
    yours, hers = (tuple(sorted(hand, key=_ORDER.index)) for hand in (deck[:4], deck[4:8]))
    return Position(total, (yours, hers), tuple(deck[8:end]), level)


def rule_of_thumb(position: Position) -> Card | None:
    """The highest number that fits."""
    return max((card for card in position.safe if card in NUMBERS), key=NUMBERS.__getitem__, default=None)


def _flaws(puzzle: Position, answer: Card, most: int) -> int:
    """One for each other card that wins, and two for each play too few. It stops counting past `most`."""
    others = [card for card in puzzle.choices if kind(card) is not answer]
    # A solver learns that the highest number is never right, so a long puzzle needs two other wrong cards.
    enough = len(others) >= (2 if puzzle.left < 4 else 3)
    if not enough or answer not in puzzle.safe or rule_of_thumb(puzzle) in (None, answer):
        return _HOPELESS
    if len(puzzle.pile) > _MOST_SHOWN or not wins(after := puzzle.after(answer)):
        return _HOPELESS
    flaws = 0
    while after.left and flaws <= most and wins(after := after._replace(left=after.left - 1)):
        flaws += 2
    for card in others:
        flaws += flaws <= most and wins(puzzle.after(card))
    return flaws


def _is_worth_it(puzzle: Position) -> bool:
    """It has an idea, Orla has a say, and a longer one can still go wrong after the first card."""
    line = list(best_line(puzzle))
    yours, hers = ([step.before for step in line[1:] if step.seat == seat] for seat in (YOU, ORLA))
    return (
        idea_of(line) is not None
        and any(len(each.choices) > 1 for each in hers)
        and sum(len(winning_cards(each)) < len(each.choices) for each in yours) >= (puzzle.left - 1) // 2
        and lead_up(puzzle) is not None
    )
