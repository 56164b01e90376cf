"""Encodes the position after a card is played as one row of bytes for the net. It reads only a `View`.

For example, a seat holds 5, 9, Hold and 99 at a total of 90, and considers the 5. The row then describes the
table just after that card. A byte of `ONE` reaches the net as 1.0, and these are some of the parts:

    _KEPT           `ONE` at the places of the 9, the Hold and the 99, which stay in the hand
    _KEPT_SPECIALS  `ONE` at place 2, since the Hold and the 99 are safe even at the limit
    _KEPT_SAFE      `ONE` at place 2 as well, since the 9 does not fit on 95
    _PLAYED         `ONE` at the place of the 5
    _GAP            `ONE` at place 4, which is the room that 95 leaves
    _TURN           `ONE` at place 2, which says that the next seat owes one play

The net turns each card's row into a chance of surviving the round, and the expert plays the best card.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ono99_ai.expert import charm_features
from ono99_ai.expert.net import ONE
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.cards import HOLD, NINETY_NINE, NUMBERS, REVERSE
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.engine.turn import next_seat

_CARDS = tuple(map(Card, "0 1 2 3 4 5 6 7 8 9 10 -10 hold reverse double 99".split()))  # noqa: SIM905
"""These are the cards that the nets were trained on, in input order. `Card` may gain others."""
_KIND = {card: index for index, card in enumerate(_CARDS)}
_KINDS = len(_KIND)
_EXACT_GAPS, _GAP_STEPS = 32, 46
_TIGHTNESS = (0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
"""This grades how much choice a player had, by the room left under the limit. At 5, any number was safe."""
_REMEMBERED, _COUNTED = 3, 12


def _offsets(*sizes: int) -> list[int]:
    return list(accumulate(sizes, initial=0))


# "Tells" are what an opponent's plays give away: which cards they have spent, whether they had to spend the
# special ones, how many cards they have drawn, and their last few plays with the room they had for each.
_SPENT, _SPECIALS_AT, _PLAY_COUNT, _RECENT, _TELLS = _offsets(_KINDS, 6, _COUNTED, _REMEMBERED * (_KINDS + 6))

# Each part of a row starts at one of these offsets. The weights depend on them, so a change needs retraining.
(
    _UNSEEN,  # each kind's share of the cards this seat cannot see
    _KEPT,  # how many of each kind stay in the hand
    _KEPT_SPECIALS,  # how many of those are safe even at the limit
    _KEPT_SAFE,  # and how many at the new total
    _PLAYED,
    _GAP,  # the room to spare: exact when small, in fives when large
    _UNSEEN_SAFE,  # the share of unseen cards that is safe at the new total, and at the limit
    _TURN,  # who plays next, and whether a Double Play is due
    _OWN_PLAYS,
    _PLAYERS,
    _RULES,
    _DRAW_PILE,
    _NEXT_TELLS,
    _PREVIOUS_TELLS,
    WIDTH,
) = _offsets(_KINDS, _KINDS, 4, 4, _KINDS, _GAP_STEPS, 2, 4, _COUNTED, MAX_PLAYERS, 5, 2, _TELLS, _TELLS)

# The nets for twists and pockets have these inputs too, after the others.
(
    _DECK,  # how many of each kind there are
    _AFTER_99,  # the room that a 99 leaves
    _PASSES,  # whether this seat and the next can pass a Double Play on, with a Hold and with a Reverse
    _OWN_POCKETS,  # the pocket cards that this seat is known to hold
    _NEXT_POCKETS,
    _PREVIOUS_POCKETS,
    TWISTED_WIDTH,
) = (WIDTH + offset for offset in _offsets(_KINDS, 1, 4, _KINDS, _KINDS, _KINDS))
CHARMED_WIDTH = TWISTED_WIDTH + charm_features.WIDTH
"""The nets for charms have the inputs of `charm_features` too, after all of these."""


def encode(view: View, cards: Sequence[Card]) -> list[bytes]:
    """Return one row for each card, which describes the position after it. The cards must be safe to play."""
    rules, hand, players = view.rules, view.hand, len(view.tokens)
    known = _known(rules)
    shared, unseen = bytearray(known.row), known.deck[:]
    for seen in hand + view.discards:
        unseen[_KIND[seen]] -= 1
    for seat in range(len(rules.kits)):
        if seat != view.seat and seat not in view.out:
            for seen in rules.pockets_held(seat, view.plays):
                unseen[_KIND[seen]] -= 1
    hidden = sum(unseen) or 1
    shared[_UNSEEN:_KEPT] = [min(255, 8 * ONE * count // hidden) for count in unseen]
    shared[_PLAYERS + view.players_left - 1] = ONE
    shared[_DRAW_PILE] = ONE * view.draw_count // 40
    shared[_DRAW_PILE + 1] = ONE * (len(view.discards) < len(view.plays))  # there has been a reshuffle

    plays, fetched = _plays_by_seat(view)
    shared[_OWN_PLAYS + min(len(plays[view.seat]), _COUNTED - 1)] = ONE
    tells = _tells(plays[next_seat(view.seat, view.direction, players, view.out)])
    if view.players_left > 2:
        behind = _tells(plays[next_seat(view.seat, -view.direction, players, view.out)])
    else:
        behind = bytes(_TELLS)
    shared[_NEXT_TELLS:] = tells + behind
    at_the_limit = known.safe_kinds[0]
    shared[_UNSEEN_SAFE + 1] = 2 * ONE * sum([unseen[kind] for kind in at_the_limit]) // hidden

    twisted = b"" if rules.as_printed else known.twist + _kits(view, view.direction)
    charmed = (
        charm_features.Encoder(view, dict(zip(_CARDS, unseen, strict=True)), fetched)
        if rules.triggers
        else None
    )

    rows = []
    for card in cards:
        row, total, turn = shared[:], view.total_after(card), view.turn_after(card)
        gap = rules.limit - total
        safe = known.safe_kinds[min(gap, 10)]
        kept = [] if rules.is_swap(hand) else [_KIND[each] for each in hand]
        if kept:
            kept.remove(_KIND[card])
        specials = still_safe = 0
        for kind in kept:
            row[_KEPT + kind] += ONE
            specials += kind in at_the_limit
            still_safe += kind in safe
        step = gap if gap < _EXACT_GAPS else _EXACT_GAPS + (gap - _EXACT_GAPS) // 5
        row[_GAP + min(step, _GAP_STEPS - 1)] = ONE
        row[_KEPT_SPECIALS + specials] = row[_KEPT_SAFE + still_safe] = row[_PLAYED + _KIND[card]] = ONE
        row[_UNSEEN_SAFE] = 2 * ONE * sum([unseen[kind] for kind in safe]) // hidden
        row[_TURN + (turn.next_owes - 1 if turn.seat == view.seat else 1 + turn.plays_owed)] = ONE
        if turn.direction != view.direction:
            row[_NEXT_TELLS:] = behind + tells
        if twisted:
            row += twisted if turn.direction == view.direction else known.twist + _kits(view, turn.direction)
        if charmed:
            row += charmed.encode(card, turn)
        rows.append(bytes(row))
    return rows


def as_inputs(rows: Sequence[bytes]) -> NDArray[np.float32]:
    """Return the rows as one matrix of floats for the net."""
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1) * np.float32(1 / ONE)


class _Known(NamedTuple):
    """Holds the inputs and counts that follow from the rules alone, so that they can be cached."""

    row: bytes
    deck: list[int]
    safe_kinds: list[frozenset[int]]
    """These are the kinds of card that are safe, indexed by the room left under the limit, up to 10."""
    twist: bytes


@lru_cache(maxsize=512)
def _known(rules: Rules) -> _Known:
    row = bytearray(WIDTH)
    traits = (rules.has_dead_99, not rules.can_bust, rules.stops_at_zero, rules.has_pass_double)
    row[_RULES:_DRAW_PILE] = [ONE * trait for trait in (*traits, Card.DOUBLE in rules.passes_double)]
    safe = [frozenset(map(_KIND.__getitem__, rules.safe(_CARDS, rules.limit - gap))) for gap in range(11)]
    deck = [rules.deck.count(card) for card in _CARDS]
    twist = [ONE * count // 4 for count in deck] + [ONE * max(0, rules.limit - 99) // 10]
    return _Known(bytes(row), deck, safe, bytes(twist))


def _kits(view: View, direction: int) -> bytes:
    """Return the inputs for passing a Double Play on and for pocket cards, if play goes in this direction."""
    row = bytearray(TWISTED_WIDTH)
    ahead, behind = (next_seat(view.seat, way, len(view.tokens), view.out) for way in (direction, -direction))
    passes = (view.rules.passes_for(view.seat), view.rules.passes_for(ahead))
    row[_PASSES:_OWN_POCKETS] = [ONE * (card in each) for each in passes for card in (HOLD, REVERSE)]
    for start, seat in ((_OWN_POCKETS, view.seat), (_NEXT_POCKETS, ahead), (_PREVIOUS_POCKETS, behind)):
        for card in view.rules.pockets_held(seat, view.plays):
            row[start + _KIND[card]] += ONE
    return bytes(row[_PASSES:])


def _plays_by_seat(view: View) -> tuple[list[list[tuple[Card, int]]], list[int]]:
    """Return each seat's plays in this round, and how many special cards its charms have fetched.

    A play is the card, and the room that was left under the limit.
    """
    rules, total, last, fetched = view.rules, 0, None, [0] * len(view.tokens)
    plays: list[list[tuple[Card, int]]] = [[] for _ in view.tokens]
    for seat, card in view.plays:
        plays[seat].append((card, rules.limit - total))
        if rules.triggers and card in rules.triggers[seat]:
            total, _acts_as, fetches, _fired = rules.effect(seat, total, last, card)
            fetched[seat] += fetches
        elif card is not NINETY_NINE or not rules.swaps_99s:
            total = rules.total_after(total, card)
        last = card
    return plays, fetched


def _tells(plays: list[tuple[Card, int]]) -> bytes:
    """Return the inputs that describe one opponent's plays in this round."""
    tells = bytearray(_TELLS)
    tells[_PLAY_COUNT + min(len(plays), _COUNTED - 1)] = ONE
    for card, gap in plays[-10:]:  # ten times ONE // 2 still fits in a byte
        tells[_SPENT + _KIND[card]] += ONE // 2
        if card not in NUMBERS:
            tells[_SPECIALS_AT + _TIGHTNESS[min(gap, 10)]] += ONE // 2
    for start, (card, gap) in zip(range(_RECENT, _TELLS, _KINDS + 6), reversed(plays), strict=False):
        tells[start + _KIND[card]] = tells[start + _KINDS + _TIGHTNESS[min(gap, 10)]] = ONE
    return bytes(tells)
