"""Making puzzles: a position is dealt from a seed, and changed until it is worth solving.

Every day's puzzle comes from here, so what a seed gives must never change.
"""

from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from itertools import count
from math import prod
from struct import unpack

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
from ono99_tui.features.puzzles.ideas import idea_of
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, cards_to_show
from ono99_tui.features.puzzles.referee import lead_up
from ono99_tui.features.puzzles.solver import best_line, winning_cards, wins

Search = Iterator[Position | None]
"""It yields `None` after each position that it tries, so that it can be paused, and at last the puzzle."""

_ANSWERS: tuple[Cards, ...] = (
    *(tuple(map(Card, numbers)) for numbers in ("23", "45", "6789")),
    (DOUBLE,),
    (NINETY_NINE,),
    (HOLD, MINUS_TEN, REVERSE, MINUS_TEN),
)
"""The answer is chosen before the position, from each of these in turn. Left alone, the 99 wins most."""
_SMALL = set(map(Card, "2345"))
_TOTALS = range(77, 93)
"""From lower down, a puzzle has too many lines for a person to follow."""
_LEAST_ODDS = {2: 4, 3: 8, 4: 12, 5: 16, 6: 24}
"""Guessing among the safe cards solves a puzzle at most once in so many tries."""
_WEEK = (2, 3, 3, 4, 4, 5, 6)
_MOST_SHOWN = 12
"""What the smallest window holds."""
_PATIENCE = 100
_UNSOUND, _HOPELESS = 10, 999
"""Flaws. A second answer, or a quicker win, outweighs any dullness."""
_DECK = sorted(STANDARD.deck)
_ORDER = list(Card)


def finish(search: Search) -> Position:
    return next(filter(None, search))


def search_day(day: date) -> Search:
    return search(_WEEK[day.weekday()], "day", day.toordinal())


def search(level: int, seed: int | str, number: int) -> Search:
    """For that puzzle of the seed's series. Each run of six has six different answers."""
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


def _dice(seed: str) -> Iterator[int]:
    """Numbers from hashes, which are the same in every Python. `random`'s shuffles need not be."""
    for block in count():
        yield from unpack(">16H", sha256(f"O'NO 99 puzzle {seed} {block}".encode()).digest())


def _improve(level: int, held: Cards, dice: Iterator[int]) -> Search:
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
        if (now := _flaws(candidate, held[0], most=flaws)) <= flaws:
            deck, puzzle, flaws = changed, candidate, now
        yield None if flaws else puzzle
        if flaws == _HOPELESS:
            return


def _dealt(level: int, total: int, deck: list[Card]) -> Position:
    end = 8
    while end < (needed := 8 + cards_to_show(level, deck[:end].count(DOUBLE))):
        end = needed
    yours, hers = (tuple(sorted(hand, key=_ORDER.index)) for hand in (deck[:4], deck[4:8]))
    return Position(total, (yours, hers), tuple(deck[8:end]), level)


def _is_fair_hand(puzzle: Position, answer: Card) -> bool:
    """Four safe cards that all differ, of which no rule of thumb picks the answer."""
    numbers = sorted(NUMBERS.keys() & puzzle.safe, key=NUMBERS.__getitem__, reverse=True)
    # Whoever has learnt that the highest number is never right tries the 99, or else the next one down.
    next_guess = NINETY_NINE not in puzzle.hand and numbers[1:2] == [answer]
    return (
        len(puzzle.choices) == HAND_SIZE
        and numbers[:1] not in ([], [answer])
        and not (next_guess and answer in _SMALL)
    )


def _flaws(puzzle: Position, answer: Card, most: int) -> int:
    """How far it is from being worth solving. It stops counting past `most`."""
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
    return flaws or _dullness(puzzle)


def _dullness(puzzle: Position) -> int:
    """For a sound puzzle: how many of the things that make it worth the time it lacks."""
    line = list(best_line(puzzle))
    yours, hers = ([step.before for step in line if step.seat == seat] for seat in (YOU, ORLA))
    odds = prod(len(each.choices) for each in yours) // prod(len(winning_cards(each)) for each in yours)
    # A 99 followed by nothing but Holds is the same puzzle each time.
    varied = line[0].card is not NINETY_NINE or any(step.card in (DOUBLE, MINUS_TEN) for step in line)
    standstills = sum(step.after.total == step.before.total for step in line)
    lacks = [
        max(0, standstills - max(3, puzzle.left - 1)),  # trading Holds takes long, and no thought
        odds < _LEAST_ODDS[puzzle.left],
        sum(len(each.choices) > 1 for each in hers) < puzzle.left // 2,
        not varied,
        idea_of(line) is None,
    ]
    return sum(lacks) or lead_up(puzzle) is None
