"""Plays a try at a puzzle on the ordinary host, so that the engine checks all that the player sees."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain

from ono99_tui.engine.cards import Card, Cards
from ono99_tui.engine.events import Event, RoundEnded, WentOut, Won
from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.solver import ORLA, YOU, Position, Step, lead_up
from ono99_tui.host.games import Games, Setup
from ono99_tui.host.link import Happened, Link, PlayCard
from ono99_tui.host.seating import take_seats

RULES = STANDARD.with_house_rules(tokens=0)
SEATS = take_seats([PERSON, "cast:orla"])
Events = tuple[Event, ...]


async def play_on_host(games: Games, puzzle: Position, steps: Sequence[Step]) -> list[Events]:
    """Play the puzzle and its `steps` on the host, so that the engine checks them, and return the events.

    The first item holds all the events that lead to the puzzle. Each later item holds those of one step, up
    to a bust. The link holds both seats, so it sees both hands. The game is never saved.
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
    """Receive the link's next events, without those that follow a bust and end the round or the game."""
    update = await link.receive()
    assert isinstance(update, Happened), update
    return tuple(event for event in update.events if not isinstance(event, WentOut | RoundEnded | Won))


def _deck_top(puzzle: Position, opening: Cards) -> list[Card]:
    """Return the cards to put on top of the deck, so that playing `opening` leads to the puzzle.

    Each play of the opening comes from a hand's first slot, and the last draw leaves the puzzle's card there.
    """
    (yours, *your_draws), (hers, *her_draws) = (
        (*opening[seat::2], puzzle.hands[seat][0]) for seat in (YOU, ORLA)
    )
    draws = chain(*zip(your_draws, her_draws, strict=True))
    return [yours, *puzzle.hands[YOU][1:], hers, *puzzle.hands[ORLA][1:], *draws, *puzzle.pile]
