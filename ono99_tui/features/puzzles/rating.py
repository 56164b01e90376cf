"""Works out how hard a puzzle is, and how a person's rating moves. Both are on one Elo scale."""

from collections.abc import Iterable
from math import log2

from ono99_tui.features.puzzles.solver import PLAY_COUNTS, YOU, Position, is_over, wins

FIRST_RATING = 900
_LOWEST, _HIGHEST = 500, 2400
EASIEST, HARDEST = 650, 1850
"""Few puzzles lie outside these difficulties, so none is looked for there."""
NOTCH = 200
"""Easier and Harder change the wanted difficulty by this much."""
_PER_DOUBLING = 160
"""A puzzle is this much harder if it has twice as many positions to look at."""
_TYPICAL = dict(zip(PLAY_COUNTS, (770, 980, 1160, 1320, 1520), strict=True))
"""This maps a number of plays to the mean difficulty of such puzzles."""
_MARGIN = 150
"""Someone solves 70% of the puzzles that lie this far below their rating."""
_NEWCOMER_PUZZLES, _NEWCOMER_PACE, _PACE = 10, 64, 32
"""The pace is Elo's K factor. It is doubled for a person's first ten puzzles."""


def difficulty(puzzle: Position) -> int:
    """Return how hard a puzzle is, from how many positions it takes to be sure about each first card."""
    return round(_PER_DOUBLING * log2(sum(_proof_size(puzzle.after(card)) for card in puzzle.choices)))


def _proof_size(position: Position) -> int:
    """Count the positions that show who wins: one good card for the winner, and every reply to it."""
    if is_over(position) or not position.safe:
        return 1
    won, replies = wins(position), [position.after(card) for card in position.choices]
    if won is (position.turn.seat == YOU):
        return 1 + _proof_size(next(each for each in replies if wins(each) is won))
    return 1 + sum(map(_proof_size, replies))


def plays_for(difficulty: int) -> int:
    """Return the number of plays at which puzzles of this difficulty are most common."""
    return min(PLAY_COUNTS, key=lambda plays: abs(_TYPICAL[plays] - difficulty))


def difficulty_for(rating: int, notches: int = 0) -> int:
    """Return the difficulty that suits a rating, or the one that is this many notches harder."""
    return min(max(rating - _MARGIN + NOTCH * notches, EASIEST), HARDEST)


def rating_after(results: Iterable[tuple[int, bool]]) -> int:
    """Return the rating after these puzzles, each given as its difficulty and whether it was solved."""
    rating = float(FIRST_RATING)
    for number, (hardness, solved) in enumerate(results):
        expected = 1 / (1 + 10 ** ((hardness - rating) / 400))
        pace = _NEWCOMER_PACE if number < _NEWCOMER_PUZZLES else _PACE
        rating = min(max(rating + pace * (solved - expected), _LOWEST), _HIGHEST)
    return round(rating)
