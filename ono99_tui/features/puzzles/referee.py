"""A puzzle as a real game: the host deals it, and rules on every play that the player is shown."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain

from ono99_tui.engine.cards import NUMBERS, Card, Cards
from ono99_tui.engine.events import Event, RoundEnded, WentOut, Won
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, Step
from ono99_tui.table.games import Games, Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Happened, Link, PlayCard

RULES = STANDARD.with_house_rules(tokens=0)
SEATS = take_seats([PERSON, "cast:orla"])
Events = tuple[Event, ...]


def lead_up(puzzle: Position) -> Cards | None:
    """Plays that reach the total with the rest of the deck, and end on Orla's. `None` if none do."""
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


async def rule_on(games: Games, puzzle: Position, steps: Sequence[Step]) -> list[Events]:
    """What the host tells: first all that leads to the puzzle, and then each step, up to a bust.

    The link holds both seats, so it sees both hands. The game is never saved.
    """
    opening = lead_up(puzzle) or ()
    plays = [(move % 2, 0) for move in range(len(opening))] + [(step.seat, step.slot) for step in steps]
    setup = Setup(RULES, take_seats([PERSON, PERSON]))
    with closing(games.start_scripted(setup, " ".join(_deck_top(puzzle, opening)), ())) as link:
        told = [await _events(link)]
        for move, (seat, slot) in enumerate(plays):
            link.send(PlayCard(seat, move, slot))
            told.append(await _events(link))
    return [tuple(chain(*told[: len(opening) + 1])), *told[len(opening) + 1 :]]


async def _events(link: Link) -> Events:
    update = await link.receive()
    assert isinstance(update, Happened), update
    return tuple(event for event in update.events if not isinstance(event, WentOut | RoundEnded | Won))


def _deck_top(puzzle: Position, opening: Cards) -> list[Card]:
    """The opening passes through each hand's first slot, and leaves the puzzle's card there."""
    (yours, *your_draws), (hers, *her_draws) = (
        (*opening[seat::2], puzzle.hands[seat][0]) for seat in (YOU, ORLA)
    )
    draws = chain(*zip(your_draws, her_draws, strict=True))
    return [yours, *puzzle.hands[YOU][1:], hers, *puzzle.hands[ORLA][1:], *draws, *puzzle.pile]
