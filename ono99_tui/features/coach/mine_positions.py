"""Finds the positions for `ono99-tui lessons`. docs/coach.md says how to run it.

The coach proposes positions from simulated first rounds. Each is then played out many times to check it.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import permutations
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.engine.cards import DOUBLE, HAND_SIZE, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.coach.hints import (
    MISTAKE,
    Lesson,
    alike,
    lesson_for,
    lifelines,
    rank,
    runner_up,
)
from ono99_tui.features.coach.practice import FILE, opening
from ono99_tui.host.bots import Bot, load

DEALS, MORE_DEALS = range(1, 24_001), range(24_001, 64_001)
"""These are the deal numbers to search.

`MORE_DEALS` is searched only for "stay low", whose card is rarely far ahead of every other.
"""
MOST_PLAYS = 30
"""A position comes after at most this many plays."""
LOW = 70
""""Numbers first" and "the early 99" are practised below this total, where players get them wrong."""
TRUE, LOOKALIKES = 8, 2
"""Each lesson gets this many positions in which it holds, and this many in which it only seems to."""
PROMISING = 0.07
"""This is the smallest lead, in the coach's estimate, that makes a position worth playing out."""
TRIAL, FEWEST, MOST = 80, 150, 900
"""These are sample counts: for the trial that sizes the proof, and the fewest and most for the proof."""
Z = 1.96
"""This is the z-score of a 95% confidence interval."""


@cache
def _expert() -> Bot:
    return load("expert")(Random(0))


class Candidate(NamedTuple):
    """A `Candidate` is a position that the coach proposes for a lesson, before it has been played out."""

    lead: float
    """This is the coach's estimate of the survival chance that the best card gains over the runner-up."""
    players: int
    deal: int
    slots: str
    """These are the plays that lead to the position, as `opening` takes them."""
    view: View
    best: Card


Candidates = dict[tuple[Lesson, bool], list[Candidate]]
"""The lists are keyed by lesson, and by whether their positions are lookalikes of that lesson."""


def choices(deals: range) -> Iterator[tuple[int, str, View]]:
    """Yield each turn on which seat 0 has a choice of safe cards, early in a first round among `hard` bots.

    Each item holds the deal number, the slots that were played before the turn, and the view.
    """
    bot = load("hard")(Random(0))
    for deal in deals:
        game, slots = Game(STANDARD, 2 + deal % 3, Shuffler(deal)), ""
        while game.round == 1 and game.move <= MOST_PLAYS:
            view = game.view(game.turn.seat)
            if view.seat == 0 and len(set(view.safe)) > 1:
                yield deal, slots, view
            card = bot.choose(view)
            slots += str(view.hand.index(card))
            game.play(view.move, card)


def propose(found: Candidates, deals: range, wanted: set[Lesson]) -> None:
    """Add to `found` the positions in these deals where a `wanted` lesson gives the best card a clear lead.

    Each position is also added as a lookalike of the lessons that it could be mistaken for.
    """
    for deal, slots, view in choices(deals):
        if not any(lesson_for(view, *pair) in wanted for pair in permutations(set(view.safe), 2)):
            continue
        ranking = rank(view)
        best, rival = ranking.best, runner_up(view, ranking)
        lesson = lesson_for(view, best, rival) if rival else None
        if rival and lesson and lesson in wanted and ranking.loss(rival) >= PROMISING:
            candidate = Candidate(ranking.loss(rival), view.players_left, deal, slots, view, best)
            if view.total < LOW or lesson not in (Lesson.NUMBERS_FIRST, Lesson.EARLY_99):
                found[lesson, False].append(candidate)
            for other in mistaken_for(view, best, lesson):
                found[other, True].append(candidate)


def candidates() -> Candidates:
    found: Candidates = defaultdict(list)
    propose(found, DEALS, set(Lesson))
    propose(found, MORE_DEALS, {Lesson.STAY_LOW})
    return found


def mistaken_for(view: View, best: Card, lesson: Lesson) -> list[Lesson]:
    """Return the other lessons that a hasty player would see here. In each, one condition fails."""
    wrong = set(view.safe) - alike(view, best)
    near = view.rules.is_near(view.total)
    looks = {
        Lesson.NUMBERS_FIRST: best not in NUMBERS and not wrong.isdisjoint(NUMBERS),
        Lesson.MAKE_ROOM: MINUS_TEN in wrong and near != (view.plays_owed == 2),
        Lesson.DOUBLE_TROUBLE: DOUBLE in wrong and not near,
        Lesson.SQUEEZE: lesson is Lesson.STAY_LOW,
        Lesson.EARLY_99: NINETY_NINE in wrong and not near and lifelines(view) <= 2,
        Lesson.BUY_TIME: MINUS_TEN in wrong and view.hand.count(MINUS_TEN) > 1 and best in NUMBERS,
        Lesson.STAY_LOW: lesson is Lesson.SQUEEZE,
        Lesson.SEND_IT_BACK: REVERSE in wrong and near and view.players_left == 2,
    }
    return [other for other, so in looks.items() if so]


def survives(start: Game, card: Card, sample: str) -> bool:
    """Return whether seat 0 survives the round if it plays `card`, and the expert then plays every seat.

    The hidden cards are dealt afresh with `sample` as the seed, so one sample gives every card the same deal.
    """
    game = copy(start)
    hidden = sorted([*start.draw_pile, *(each for hand in start.hands[1:] for each in hand)])
    Random(sample).shuffle(hidden)
    game.hands = [start.hands[0], *(tuple(hidden.pop() for _ in range(HAND_SIZE)) for _ in start.hands[1:])]
    game.draw_pile, game.plays, game.shuffler = hidden, list(start.plays), Shuffler(sample)
    game.play(game.move, card)
    while (view := game.view(game.turn.seat)).safe:
        game.play(view.move, _expert().choose(view))
    return view.seat != 0


def leads(candidate: Candidate, name: str, samples: int) -> list[tuple[float, float]]:
    """Measure the best card's lead over each different safe card, by playing the round out `samples` times.

    Return each lead as its mean and the standard deviation of one sample. `name` is part of each sample's
    seed.
    """
    game = opening(candidate.players, candidate.deal, candidate.slots).game()

    def outcomes(card: Card) -> list[bool]:
        return [survives(game, card, f"{name} {candidate.deal} {number}") for number in range(samples)]

    best = outcomes(candidate.best)
    rivals = sorted(set(candidate.view.safe) - alike(candidate.view, candidate.best))
    gaps = [[ours - theirs for ours, theirs in zip(best, outcomes(card), strict=True)] for card in rivals]
    return [(fmean(each), stdev(each)) for each in gaps]


def proven_lead(candidate: Candidate) -> float:
    """Return the low end of the 95% interval for the best card's smallest lead.

    Return 0 if a short trial shows that the lead is too small to prove. The proof has fresh samples, so a
    lucky trial cannot bias it.
    """
    lead, spread = min(leads(candidate, "trial", TRIAL))
    if lead <= MISTAKE or (needed := (1.5 * Z * spread / (lead - MISTAKE)) ** 2) > MOST:
        return 0
    samples = max(FEWEST, round(needed))
    return min(lead - Z * spread / sqrt(samples) for lead, spread in leads(candidate, "proof", samples))


def proven(found: list[Candidate], count: int, used: set[int]) -> Iterator[tuple[Candidate, float]]:
    """Yield up to `count` candidates that pass the proof, each with its proven lead.

    The largest estimated leads come first, and the hands, totals and table sizes are kept varied. Deals in
    `used` are skipped, and each chosen deal is added to it.
    """
    hands: set[tuple[Card, ...]] = set()
    tables: Counter[tuple[int, int]] = Counter()
    for each in sorted(found, key=lambda each: each.lead, reverse=True):
        hand, table = tuple(sorted(each.view.hand)), (each.players, each.view.total)
        if each.deal in used or hand in hands or tables[table] > count // 4:
            continue
        if (lead := proven_lead(each)) >= MISTAKE:
            used.add(each.deal)
            hands.add(hand)
            tables[table] += 1
            yield each, lead
            if len(hands) == count:
                return


def mine(found: Candidates) -> Iterator[str]:
    """Yield the lines of `positions.txt`, with each lesson's lookalikes mixed in among its true positions.

    A deal can serve twice: once for its own lesson, and once as another's lookalike.
    """
    taught: set[int] = set()
    lent: set[int] = set()
    for lesson in Lesson:
        rows = [("true", *each) for each in proven(found[lesson, False], TRUE, taught)]
        rng = Random(lesson)
        for each in proven(found[lesson, True], LOOKALIKES, lent):
            rows.insert(rng.randint(2, len(rows)), ("lookalike", *each))
        for kind, (_, players, deal, slots, _, best), lead in rows:
            yield f"{lesson} {kind} {players} {deal} {best} {100 * lead:.1f} {slots}".rstrip()


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # More threads only slow the small net down.
    lines = ["# Made by mine_positions.py: lesson, kind, players, deal, best card, proven lead, slots played"]
    for line in mine(candidates()):
        print(line, flush=True)
        lines.append(line)
    FILE.write_text("\n".join(lines) + "\n", encoding="ascii")
