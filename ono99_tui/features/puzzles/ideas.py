"""The idea behind a solution. Each is named only if the plays bear it out."""

from collections.abc import Sequence
from enum import Enum

from ono99_tui.engine.cards import DOUBLE, MINUS_TEN, NINETY_NINE, NUMBERS, Card
from ono99_tui.features.puzzles.position import ORLA, YOU, Step
from ono99_tui.text import N_


class Idea(Enum):
    STOLEN_DRAW = N_("The stolen draw: a Double Play gave you a card that was going to Orla.")
    ONE_TOO_MANY = N_("One too many: Orla had to play two cards, and could play only one.")
    STEP_BACK = N_("The step back: you went down first, to win later.")
    PATIENT_99 = N_("The patient 99: too soon it fails, so you kept it for the right moment.")
    WAITING = N_("The waiting move: you left the total alone, and let Orla move it.")
    REBOUND = N_("The rebound: Orla took ten off, and you had the card to climb back.")
    SMALL_STEP = N_("The small step: a lower number wins where the highest does not.")
    DRY = N_("Running dry: Orla had to spend her special cards until none was left.")


def idea_of(line: Sequence[Step]) -> Idea | None:
    """`line` is a whole solution, up to and with Orla's bust."""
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
        Idea.REBOUND: (line[-3].seat, line[-3].card, line[-2].seat) == (ORLA, MINUS_TEN, YOU)
        and line[-2].after.total > line[-2].before.total,
        Idea.SMALL_STEP: first in NUMBERS and NUMBERS[first] < max(numbers),
        Idea.DRY: bool(spent),
    }
    return next((idea for idea, holds in facts.items() if holds), None)


def _steals(line: Sequence[Step]) -> bool:
    """Whether it opens with the player's Double Play, who then draws a card of Orla's and needs it."""
    if (line[0].seat, line[0].card) != (YOU, DOUBLE):
        return False
    return any(
        (step.seat, otherwise) == (YOU, ORLA)
        and step.drawn not in step.before.hand
        and any((each.seat, each.card) == (YOU, step.drawn) for each in line[at + 1 :])
        for at, (step, otherwise) in enumerate(zip(line, line[0].before.drawers(), strict=False))
    )
